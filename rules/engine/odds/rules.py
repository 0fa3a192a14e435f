"""What a game tells the odds and the simulator. With this default, it can be simulated and shows no odds."""

from typing import Any

from rules.engine.odds.attack import Attack
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.steps.driver import by_default
from rules.engine.steps.prompts import Question
from rules.engine.values.text import Refusal, Text, _


class OddsRules:
    policy: Text = _("Everyone does what the table proposes by default, until one side is left.")
    ignores: Text = _("Every choice that is not the default.")
    fatal_states = frozenset({"dead"})
    """Empty if the policy never kills."""

    def plain_attack(self, fight: AnyFight, attacker: AnyFighter, target: AnyFighter) -> Attack:
        """With the first weapon, and nothing else declared."""
        raise Refusal(_("This game has no exact odds."))

    def declared(self, fight: AnyFight, attacker: AnyFighter, answer: Any) -> Attack | None:
        """The first attack in the answer to a question, on its first target, if there is one."""
        return None

    def answer(self, question: Question[Any]) -> Any:
        """The simulator's policy."""
        return by_default(question)


def plain_attack(rules: OddsRules, fight: AnyFight, attacker: str, target: str) -> Attack:
    """Between two fighters whom a user has named."""
    for name in (attacker, target):
        if name not in fight.fighters:
            raise Refusal(_("“{name}” is not among {names}.", name=name, names=list(fight.fighters)))
    if attacker == target:
        raise Refusal(_("The attacker and the target must be two fighters."))
    if not fight[attacker].active:
        raise Refusal(_("{who} is in no state to attack.", who=fight[attacker]))
    return rules.plain_attack(fight, fight[attacker], fight[target])
