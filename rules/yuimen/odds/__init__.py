"""Yuimen's odds, and how its fights are simulated."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.engine.abilities.modifiers import in_hand
from rules.engine.odds.attack import Attack, Verdicts
from rules.engine.odds.rules import OddsRules
from rules.engine.steps.prompts import Flow
from rules.engine.values.cards import GM_ONLY
from rules.engine.values.text import Text, _
from rules.yuimen import actions, equipment
from rules.yuimen.combat import attack
from rules.yuimen.state import Fight, Fighter
from rules.yuimen.tables import SUCCESS

# The text calls a round a "tour": listing the simulator's words here gives them this game's French.
_ROUNDS = _("Rounds: {mean} on average"), _("Undecided after {n} rounds")


@dataclass(frozen=True)
class Strike(Attack):
    action: actions.Strike

    def play(self, fight: Fight) -> Flow[None]:
        return attack.strike(fight, fight[self.attacker], self.action)

    def lands(self, verdicts: Verdicts) -> bool:
        return bool(verdicts.get("success"))

    def attacker_figures(self, fight: Fight) -> Iterator[Text]:
        actor, power = fight[self.attacker], equipment.power(fight[self.attacker], self.action)
        with in_hand(fight, equipment.attack_of(fight, actor, self.action)):
            check = attack.success_check(fight, actor, fight[self.target], self.action)
            parts = attack.damage_parts(fight, actor, self.action)
        bonus = sum(part.value for part in check.modifiers if part.of not in {self.target, GM_ONLY})
        yield _("Needs {n} on the die, plus the target’s dodge and level", n=SUCCESS - bonus)
        if power is None or power.damage is not None:
            strength = sum(part.value for part in parts if part.of != self.target)
            yield _("Deals {n}, less its Endurance", n=strength)


class YuimenOddsRules(OddsRules):
    policy = _(
        "Each round, everyone makes one attack with their first weapon. Each side spreads its attacks "
        "over the enemies who are standing. At 0 hit points a fighter is out, since death is the GM’s call."
    )
    ignores = _("Spells, techniques, potions, second weapons, flight, yielding and what criticals do.")
    fatal_states = frozenset()

    def plain_attack(self, fight: Fight, attacker: Fighter, target: Fighter) -> Attack:
        return Strike(attacker.id, target.id, actions.Attack(target=target.id))

    def declared(self, fight: Fight, attacker: Fighter, answer: Any) -> Attack | None:
        for action in answer if isinstance(answer, list) else ():
            if isinstance(action, actions.Strike) and equipment.is_hostile(attacker, action):
                return Strike(attacker.id, equipment.target(fight, attacker, action).id, action)
        return None
