"""What castings and techniques leave in force. Their bonuses and states are the engine's effects."""

from msgspec.structs import replace

from rules.anima.sheet import Sheet
from rules.anima.spells import NO_BONUSES, Bonuses, Castable, Outcome, Power, PowerGrade, Spell, SpellGrade
from rules.anima.state import Fight, Fighter, InForce
from rules.engine.abilities.rules import title
from rules.engine.state.fighter import END_OF_FIGHT, PARTY, Effect
from rules.engine.values.bonuses import Bonus, Condition
from rules.engine.values.cards import Card
from rules.engine.values.entries import named
from rules.engine.values.text import Text, _

_DAILY = "daily"
_UNNAMED = {"magic": _("a spell"), "psychic": _("a psychic power"), "ki": _("a Ki technique")}


def name_of(owner: Fighter, name: str, source: str) -> Text:
    return title(name, owner, _UNNAMED[source])


def _is_open_book(fighter: Fighter) -> bool:
    return fighter.side == PARTY or fighter.player


def private_card(fight: Fight, fighter: Fighter, headline: Text) -> Card:
    """Bookkeeping, of which players see none for an enemy."""
    card = fight.card("spark", headline, fighter)
    card.secret = fighter.side != PARTY
    return card


def natural_grade(sheet: Sheet, power: Power) -> PowerGrade | None:
    return power.working(sheet.psychic_potential + power.potential)


def can_keep(fighter: Fighter, castable: Castable, grade: Outcome) -> bool:
    if isinstance(castable, Spell):
        return isinstance(grade, SpellGrade) and grade.maintenance > 0
    filled = sum(each.kept and each.source == "psychic" for each in fighter.status.in_force)
    has_slot = filled < fighter.sheet.innate_slots
    return castable.maintained and has_slot and natural_grade(fighter.sheet, castable) is not None


def is_daily(owner: Fighter, held: InForce) -> bool:
    return held.kept and (spell := named(owner.sheet.spells, held.name)) is not None and spell.daily


def drop_orphans(fight: Fight) -> None:
    """A daily spell comes from an earlier fight, and its caster may be absent or have let it lapse."""
    for effect in [each for each in fight.effects if each.until == _DAILY]:
        caster = fight.fighters.get(effect.by)
        if caster is None or not named(caster.status.in_force, effect.ability):
            fight.effects.remove(effect)


def bonuses(given: Bonuses, *, first_only: bool = False) -> list[Bonus]:
    attack: list[Condition] = ["first_attack"] if first_only else []
    defence: list[Condition] = ["first_defence"] if first_only else []
    every = [
        Bonus("martial_attack", given.attack, attack),
        Bonus("martial_damage", given.damage, attack),
        Bonus("parry", given.defence, defence),
        Bonus("dodge", given.defence, defence),
        Bonus("initiative", given.initiative),
    ]
    return [each for each in every if each.add]


def affect(
    fight: Fight, owner: Fighter, held: InForce, target: Fighter, given: Bonuses, state: str | None = None
) -> None:
    if held not in owner.status.in_force:
        owner.status.in_force.append(held)
    # A kept power may gain a bonus at its natural grade, so it needs its effect even with none now.
    marks = held.kept and (held.source == "psychic" or target is not owner)
    if given == NO_BONUSES and not state and not marks and (held.last_round or 0) <= fight.round:
        return
    effect = Effect(
        target.id,
        name_of(owner, held.name, held.source),
        last_round=held.last_round,
        secret=not (_is_open_book(owner) or _is_open_book(target)),
        ability=held.name,
        bonuses=bonuses(given, first_only=held.source == "ki"),
        by=owner.id,
        until=_DAILY if is_daily(owner, held) else END_OF_FIGHT,
        state=state or "",
    )
    if effect not in fight.effects:
        fight.effects.append(effect)


def effects_of(fight: Fight, owner: Fighter, name: str) -> list[Effect]:
    return [each for each in fight.effects if each.by == owner.id and each.ability == name]


def change_bonuses(fight: Fight, owner: Fighter, name: str, given: Bonuses) -> None:
    own = effects_of(fight, owner, name)
    fight.effects[:] = [replace(e, bonuses=bonuses(given)) if e in own else e for e in fight.effects]


def end(fight: Fight, owner: Fighter, name: str) -> None:
    if held := named(owner.status.in_force, name):
        owner.status.in_force.remove(held)
        own = effects_of(fight, owner, name)
        fight.effects[:] = [each for each in fight.effects if each not in own]


def shields(fighter: Fighter) -> list[InForce]:
    return [each for each in fighter.status.in_force if each.shield is not None]


def collapse(fight: Fight, fighter: Fighter) -> None:
    """Whoever is out of the fight holds nothing more, but for the daily spells of one who walked out."""
    if fighter.active:
        return
    status = fighter.status
    for held in list(status.in_force):
        if not (status.has_left and is_daily(fighter, held)):
            end(fight, fighter, held.name)
    status.zeon_stored = status.zeon_at_hand = status.concentration = 0
    status.ki_stored, status.ki_at_hand, status.plan = {}, {}, []
