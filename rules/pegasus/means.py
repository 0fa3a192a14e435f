"""The weapon and the targets that an action names."""

from rules.engine.text import Refusal, _
from rules.pegasus.actions import Attack, PsychicAttack
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Fight, Fighter


def weapon(actor: Fighter, action: Attack) -> Weapon:
    for each in actor.sheet.weapons:
        if action.weapon in {None, each.name}:
            return each
    if action.weapon is None:
        raise Refusal(_("{who} has no weapon.", who=actor))
    raise Refusal(_("{who} has no weapon named “{name}”.", who=actor, name=action.weapon))


def targets(fight: Fight, action: Attack | PsychicAttack) -> list[Fighter]:
    named = [action.target, *(action.targets if isinstance(action, Attack) else ())]
    if not any(named):
        raise Refusal(_("Choose a target."))
    return [fight[who] for who in dict.fromkeys(named) if who]


def is_target(fighter: Fighter) -> bool:
    """The unconscious can still be attacked."""
    return not fighter.gone and fighter.status.state in {"active", "unconscious"}
