"""What a fighter has to act with: weapons, actions, attacks and fatigue points."""

from collections.abc import Sequence
from typing import cast

from rules.anima import tables
from rules.anima.actions import Action, Attack, Cast, Casting, Move, Other, Prepare, Standing, UsePower
from rules.anima.sheet import FISTS, Sheet, Weapon, weapon_title
from rules.anima.spells import Castable
from rules.anima.state import Fight, Fighter
from rules.anima.terms import GRADES, Edition, Situation
from rules.engine.state import ammunition
from rules.engine.values.entries import named
from rules.engine.values.text import Refusal, Text, _, secret

SURPRISED = _("Whoever is surprised cannot attack.")
DEFENDING = _("Whoever is in total defence cannot attack.")


def held(fighter: Fighter) -> list[Weapon]:
    return [weapon for weapon in fighter.sheet.weapons if weapon.name not in fighter.status.lost_weapons]


def first_weapon(fighter: Fighter) -> Weapon | None:
    return next(iter(held(fighter)), None)


def at_hand(fighter: Fighter, *, loaded: bool = True) -> list[Weapon]:
    """The weapons that it can attack with, or else all that it holds. The one that it last used is first."""
    usable = (each for each in held(fighter) if not (loaded and ammunition.lacks(fighter, each)))
    return sorted(usable, key=lambda each: each.name != fighter.status.in_hand)


def in_hand(fighter: Fighter) -> Weapon:
    return next(iter(at_hand(fighter)), FISTS)


def name_of(fighter: Fighter, name: str) -> Text:
    """A weapon of its own, as others may hear of it."""
    return secret(weapon_title(name), "abilities", fighter, otherwise=_("a weapon"))


def usual_distance(used: Weapon) -> float:
    return 0 if used.melee else max(0, min(tables.USUAL_SHOT, used.range, used.effective_range))


def weapon(fighter: Fighter, name: str | None) -> Weapon:
    """The weapon of that name, lost or not, or else the first. Everyone has fists to fall back on."""
    if name is None:
        return first_weapon(fighter) or FISTS
    if found := named([*fighter.sheet.weapons, FISTS], name):
        return found
    raise Refusal(_("{who} has no weapon named “{name}”.", who=fighter, name=name))


def situations(fighter: Fighter) -> list[Situation]:
    status = fighter.status
    every = dict.fromkeys(status.situations + status.passing)
    if "from_behind" in status.passing:
        every.pop("flanked", None)
    return list(every)


def with_states(fight: Fight, fighter: Fighter, own: list[Situation]) -> list[Situation]:
    """Its `own` situations, and the states that castings inflict on it. Of a family, the worst counts."""
    inflicted = [cast("Situation", e.state) for e in fight.effects if e.state and e.on == fighter.id]
    if not inflicted and len(own) < 2:
        return own
    every = list(dict.fromkeys(own + inflicted))
    for family in tables.FAMILIES:
        # Degrees of blindness or paralysis that were all set by hand add up, as the GM has set them.
        if family is tables.PAINS or any(each in family for each in inflicted):
            lesser = [each for each in family if each in every][:-1]
            every = [each for each in every if each not in lesser]
    return every


def situations_now(fight: Fight, fighter: Fighter) -> list[Situation]:
    return with_states(fight, fighter, situations(fighter))


def _castable(sheet: Sheet, action: Casting | Prepare) -> Castable | None:
    return (
        named(sheet.powers, action.power)
        if isinstance(action, UsePower)
        else named(sheet.spells, action.spell)
    )


def castable(fighter: Fighter, action: Casting | Prepare) -> Castable:
    if (found := _castable(fighter.sheet, action)) is None:
        name = action.power if isinstance(action, UsePower) else action.spell
        raise Refusal(_("{who} does not know “{name}”.", who=fighter, name=name))
    if isinstance(action, Cast | Prepare) and list(GRADES).index(action.grade) >= len(found.grades):
        raise Refusal(_("“{name}” has no such grade.", name=found.name))
    return found


def is_attack(sheet: Sheet, action: Action) -> bool:
    """Whether it is the round's attack action."""
    if isinstance(action, Casting):
        return (found := _castable(sheet, action)) is not None and found.hostile
    return isinstance(action, Attack)


def extra_attacks(fighter: Fighter, used: Weapon) -> int:
    """Those that its techniques give."""
    running = [each.name for each in fighter.status.in_force]
    if used.projected or not running:
        return 0
    return sum(each.extra_attacks for each in fighter.sheet.techniques if each.name in running)


def members(fighter: Fighter) -> int:
    """Those left in a mass."""
    sheet = fighter.sheet
    return max(0, -(-sheet.members * fighter.status.hp // sheet.hp)) if sheet.is_mass else 0


def cannot_attack(fighter: Fighter) -> Text | None:
    holding = situations(fighter)
    if "surprised" in holding:
        return SURPRISED
    return DEFENDING if "total_defence" in holding else None


def is_active_action(sheet: Sheet, action: Action) -> bool:
    """Whether it is an active action: a short move and a passive action are not."""
    if isinstance(action, Move):
        return action.distance > tables.free_move(sheet.agility)
    if isinstance(action, Casting):
        return (found := _castable(sheet, action)) is None or found.takes_an_action
    return not (isinstance(action, Standing) or (isinstance(action, Other) and action.passive))


def actions_in(sheet: Sheet, turn: Sequence[Action]) -> int:
    return sum(is_active_action(sheet, action) for action in turn)


def actions_allowed(sheet: Sheet, edition: Edition) -> int:
    return tables.actions_allowed(edition, sheet.agility + sheet.dexterity)


def attacks_allowed(sheet: Sheet, edition: Edition, used: Weapon) -> int:
    return 1 if used.projected else tables.attacks_allowed(edition, sheet.attack)


def is_long_shot(used: Weapon, action: Attack) -> bool:
    return not used.melee and action.distance > used.effective_range


def is_harmless(edition: Edition, used: Weapon, action: Attack) -> bool:
    # A shot past its maximum range is one that the GM has allowed, so it is played.
    return edition == "text" and is_long_shot(used, action) and action.distance <= used.range


def spare_fatigue(fighter: Fighter) -> int:
    return max(0, min(fighter.status.fatigue, tables.FATIGUE_A_ROUND - fighter.status.spent))


def affordable(fighter: Fighter, declared: int) -> int:
    """Fatigue points as declared, unless a defence has since used up the round's share."""
    return min(declared, spare_fatigue(fighter)) if fighter.status.spent else declared


def spend_fatigue(fighter: Fighter, points: int) -> None:
    fighter.status.spent += points
    fighter.status.fatigue = max(0, fighter.status.fatigue - points)


def recover(fighter: Fighter, name: str) -> None:
    """Put a lost weapon back in hand."""
    status = fighter.status
    status.lost_weapons = [each for each in status.lost_weapons if each != name]
    status.dropped = [each for each in status.dropped if each != name]
