"""Why a declaration is illegal. The reasons are public, so they quote no sheet."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.anima import equipment, tables
from rules.anima.actions import Action, Attack, Casting, Disengage, MakeCheck, Move, Other, TotalDefence, Turn
from rules.anima.board import measure
from rules.anima.choices import casting_legality
from rules.anima.combat.blow import Blow
from rules.anima.combat.traits import CHECKS
from rules.anima.sheet import Sheet, Weapon
from rules.anima.state import Fight, Fighter
from rules.anima.supernatural import pools, upkeep
from rules.engine.abilities.options import option_objections
from rules.engine.board.measure import map_objections
from rules.engine.state import ammunition
from rules.engine.steps.rounds import slot_of
from rules.engine.values.phrases import out_of_sight
from rules.engine.values.text import Refusal, Text, _

REPEATED = _("No action can be taken twice in a round.")


def objections(fight: Fight, fighter: Fighter, played: Sequence[Action], turn: Turn) -> Iterator[Text]:
    turn, on_the_map = measure.as_measured(fight, fighter, turn)
    sheet, whole = fighter.sheet, [*played, *turn]
    yield from _repeats(sheet, whole)
    if equipment.actions_in(sheet, whole) > equipment.actions_allowed(sheet, fight.options.edition):
        yield _("That is more actions than Agility + Dexterity allows in a round.")
    opened = fighter
    if upkeep.is_concerned(fighter, whole) or any(isinstance(each, Casting) for each in turn):
        _copy, opened, techniques_paid = upkeep.forecast(fight, fighter, whole)
        yield from casting_legality.objections(opened, whole, turn)
        if not techniques_paid:
            yield pools.TOO_LITTLE_KI
    for action in turn:
        if isinstance(action, Casting):
            yield from _casting(fight, fighter, action, defending=TotalDefence() in whole)
        elif isinstance(action, Attack):
            yield from _attack(fight, opened, action)
            if TotalDefence() in whole:
                yield equipment.DEFENDING
        elif isinstance(action, Disengage):
            yield from _target(fight, fighter, action.target)
        elif isinstance(action, Move) and action.distance > tables.full_move(sheet.agility):
            yield _("That is farther than Agility allows in a round.")
        elif isinstance(action, MakeCheck):
            CHECKS.check(fight, fighter, action.skill)
        elif isinstance(action, Other) and not action.name.strip():
            raise Refusal(_("Say what the other action is."))
    fatigue = sum(action.fatigue for action in turn if isinstance(action, Attack | Disengage | Casting))
    fatigue += 0 if fighter.status.opened else pools.gathering_fatigue(turn)
    if fatigue and (reason := too_tiring(fighter, fatigue)):
        yield reason
    yield from on_the_map


def too_tiring(fighter: Fighter, points: int) -> Text | None:
    if points + fighter.status.spent > tables.FATIGUE_A_ROUND:
        return _("At most two fatigue points can be spent in a round.")
    return _("Not enough fatigue points are left.") if points > fighter.status.fatigue else None


def too_many_attacks(fight: Fight, fighter: Fighter, weapon: Weapon, attacks: int) -> Text | None:
    allowed = equipment.attacks_allowed(fighter.sheet, fight.options.edition, weapon)
    if attacks <= allowed + equipment.extra_attacks(fighter, weapon):
        return None
    if weapon.projected:
        return _("A spell or a psychic power allows no extra attack.")
    if fight.options.edition == "text":
        return _("The attack score allows one extra attack for each 100 points or part of them.")
    return _("The attack score allows one extra attack for each full 100 points.")


def against_lost_weapon(fighter: Fighter, weapon: Weapon) -> Text | None:
    if weapon.name in fighter.status.lost_weapons:
        return _("Broken or knocked away: {weapon}.", weapon=weapon.title)
    return None


def _repeats(sheet: Sheet, turn: Turn) -> Iterator[Text]:
    if sum(equipment.is_attack(sheet, action) for action in turn) > 1:
        yield _("A round allows one attack action: a blow, a shot and a spell all count as it.")
    # The free quarter can be split around other actions.
    moves = [action.distance for action in turn if isinstance(action, Move)]
    if len(moves) > 1 and sum(moves) > tables.free_move(sheet.agility):
        yield REPEATED
    names = [
        _kind(action)
        for action in turn
        if not isinstance(action, Attack | Move | Casting) and equipment.is_active_action(sheet, action)
    ]
    if len(set(names)) < len(names):
        yield REPEATED


def _kind(action: Action) -> object:
    """Checks of different skills are different actions."""
    if isinstance(action, MakeCheck):
        return MakeCheck, action.skill.casefold()
    return action.name if isinstance(action, Other) else type(action)


def _attack(fight: Fight, fighter: Fighter, attack: Attack) -> Iterator[Text]:
    weapon = equipment.weapon(fighter, attack.weapon)
    for target in attack.targets:
        yield from _target(fight, fighter, target)
        if not attack.finish:
            yield from filter(None, [fallen(fight[target])])
    if attack.weapon is None and equipment.first_weapon(fighter) is None:
        yield _("{who} has no weapon left.", who=fighter)
    reasons = (
        equipment.cannot_attack(fighter),
        against_lost_weapon(fighter, weapon),
        too_many_attacks(fight, fighter, weapon, attack.attacks),
        _lacks_shots(fight, fighter, weapon, attack),
    )
    yield from filter(None, reasons)
    if attack.using and not ((slot := slot_of(fight.agenda.slots, fighter)) and slot.paid):
        yield from option_objections(fight, [Blow(fighter, fight[attack.target], weapon, attack).in_hand])
    if weapon.melee and len(attack.targets) > 1:
        yield _("A volley needs a ranged attack.")
    if not weapon.melee and attack.distance > weapon.range:
        yield measure.PAST_RANGE


def _lacks_shots(fight: Fight, fighter: Fighter, weapon: Weapon, attack: Attack) -> Text | None:
    """An attack action needs a shot for each of its rolls. Once it has begun, it needs the next."""
    if weapon.ammunition is None:
        return None
    slot = slot_of(fight.agenda.slots, fighter)
    has_begun = slot is not None and not slot.done and slot.blows > 0
    return ammunition.lacks(fighter, weapon, 1 if has_begun else attack.attacks * len(attack.targets))


def _casting(fight: Fight, fighter: Fighter, action: Casting, *, defending: bool) -> Iterator[Text]:
    hostile = equipment.castable(fighter, action).hostile
    if hostile and not action.listed:
        raise Refusal(_("Choose an opponent."))
    for target in action.listed:
        if hostile or target != fighter.id:
            yield from _target(fight, fighter, target)
        if hostile and not action.finish:
            yield from filter(None, [fallen(fight[target])])
    if hostile:
        yield from filter(None, [equipment.DEFENDING if defending else equipment.cannot_attack(fighter)])


def out_of_reach(fight: Fight, fighter: Fighter, action: Casting, target: Fighter) -> Iterator[Text]:
    """What hides one of a casting's targets from its caster."""
    if target is not fighter:
        yield from _target(fight, fighter, target.id)
        yield from map_objections(fight, fighter, replace(action, target=target.id, targets=[]))


def fallen(target: Fighter) -> Text | None:
    if target.status.state in {"dead", "fled"}:
        return _("{who} is no longer in the fight.", who=target)
    if target.status.state == "yielded":
        return _("{who} has yielded: that takes “Strike even the fallen”, under More options.", who=target)
    if target.status.state == "unconscious":
        return _("{who} is down: that takes “Strike even the fallen”, under More options.", who=target)
    return None


def _target(fight: Fight, fighter: Fighter, target_id: str) -> Iterator[Text]:
    if not target_id or target_id == fighter.id:
        raise Refusal(_("Choose an opponent."))
    if fighter.player and fight[target_id].hidden:
        yield out_of_sight(fight[target_id])
    if fight[target_id].gone:
        yield _("{who} is no longer in the fight.", who=fight[target_id])
