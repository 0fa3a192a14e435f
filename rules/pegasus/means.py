"""The weapon and the targets that an action names."""

from rules.engine.entries import named
from rules.engine.text import Refusal, _
from rules.pegasus.actions import Attack, PsychicAttack
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Fight, Fighter


def weapon(actor: Fighter, action: Attack) -> Weapon:
    if found := named(actor.sheet.weapons, action.weapon):
        return found
    if action.weapon is None:
        raise Refusal(_("{who} has no weapon.", who=actor))
    raise Refusal(_("{who} has no weapon named “{name}”.", who=actor, name=action.weapon))


def targets(fight: Fight, action: Attack | PsychicAttack) -> list[Fighter]:
    chosen = [action.target, *(action.targets if isinstance(action, Attack) else ())]
    if not any(chosen):
        raise Refusal(_("Choose a target."))
    return [fight[who] for who in dict.fromkeys(chosen) if who]


def is_target(fighter: Fighter) -> bool:
    """The unconscious can still be attacked."""
    return not fighter.gone and fighter.status.state in {"active", "unconscious"}
