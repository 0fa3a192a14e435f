"""The weapon and the targets that an action names."""

from contextlib import AbstractContextManager
from dataclasses import replace

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.options import chosen
from rules.engine.state.in_hand import AttackInHand
from rules.engine.values.entries import named
from rules.engine.values.text import Refusal, Text, _, secret
from rules.pegasus.actions import Attack, PsychicAttack
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Fight, Fighter

NO_TARGET = _("Choose a target.")


def weapon(actor: Fighter, action: Attack) -> Weapon:
    if found := named(actor.sheet.weapons, action.weapon):
        return found
    if action.weapon is None:
        raise Refusal(_("{who} has no weapon.", who=actor))
    raise Refusal(_("{who} has no weapon named “{name}”.", who=actor, name=action.weapon))


def skill_title(actor: Fighter, name: str) -> Text:
    return secret(name, "abilities", actor, otherwise=_("a skill"))


def targets(fight: Fight, action: Attack | PsychicAttack) -> list[Fighter]:
    chosen = [action.target, *(action.targets if isinstance(action, Attack) else ())]
    return [fight[who] for who in dict.fromkeys(chosen) if who]


def is_target(fighter: Fighter) -> bool:
    """The unconscious can still be attacked."""
    return not fighter.gone and fighter.status.state in {"active", "unconscious", "yielded"}


def attack_of(actor: Fighter, action: Attack | PsychicAttack, aimed_at: list[Fighter]) -> AttackInHand:
    """What abilities know of an attack. What is thrown once for several targets has no one opponent."""
    name = weapon(actor, action).name if isinstance(action, Attack) else ""
    return AttackInHand(actor, aimed_at[0] if len(aimed_at) == 1 else None, name, chosen(action.using))


def facing(fight: Fight, target: Fighter) -> AbstractContextManager[None]:
    """Narrows the attack in hand, if there is one, to one of its targets."""
    attack = fight.record.attack
    return in_hand(fight, attack and replace(attack, target=target))
