"""Default actions and preselected targets. Each is checked by `legality`, so that it is always legal."""

from rules.engine.board.orders import as_ordered, ordered_target
from rules.engine.state import ammunition
from rules.engine.values.cards import sum_of
from rules.engine.values.dice import read_formula
from rules.engine.values.fields import Json
from rules.pegasus import totals
from rules.pegasus.actions import PsychicAttack
from rules.pegasus.choices import scripted
from rules.pegasus.choices.legality import against_aim
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Fight, Fighter, Slot


def likely_target(fight: Fight, actor: Fighter) -> Fighter | None:
    """On a map, the nearest enemy in sight. A mind needs the same sight as a weapon."""
    if (board := fight.board) is None or board.space(actor) is None:
        return ordered_target(fight, actor)
    seen = fight.sides().facing(actor.side)
    in_sight = [each for each in seen if not any(against_aim(fight, actor, PsychicAttack(target=each.id)))]
    ranked = as_ordered(fight, actor, board.by_distance(actor, in_sight))
    return next((each for each in [*ranked, *in_sight] if each in in_sight), None)


def default(fight: Fight, slot: Slot) -> Json:
    actor = fight[slot.who]
    target = likely_target(fight, actor)
    weapons = [each for each in actor.sheet.weapons if not ammunition.lacks(actor, each)]
    if target and slot.psychic:
        return {"do": "psychic_attack", "target": target.id}
    if not target or not weapons:
        return scripted.PASS
    # A player's default is shown to the player, so it must not be chosen by the enemy's protection.
    weapon = next((each for each in weapons if actor.player or _can_hurt(each, target)), weapons[0])
    aim: Json = {"targets": [target.id]} if weapon.area else {"target": target.id}
    return {"do": "attack", "weapon": weapon.name} | aim


def _can_hurt(weapon: Weapon, target: Fighter) -> bool:
    dice, constant = read_formula(weapon.damage)
    return dice.highest + constant > sum_of(totals.protections(target.sheet, weapon.type))
