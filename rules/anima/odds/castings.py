"""The odds of a casting on its first target. A power's are those of each grade, by its chance."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.anima import equipment
from rules.anima.actions import Cast, Casting, UsePower
from rules.anima.combat import casting, checks
from rules.anima.combat.blow import attack_check
from rules.anima.odds import convolved
from rules.anima.spells import Outcome as Grade
from rules.anima.spells import Power, Spell
from rules.anima.state import Fight
from rules.engine.abilities.modifiers import in_hand
from rules.engine.odds import distributions
from rules.engine.odds.attack import MAX_PLAYS, Attack, Odds, Outcome, Verdicts
from rules.engine.steps.prompts import Flow
from rules.engine.values.text import Text, _


@dataclass(frozen=True)
class CastingAttack(Attack):
    action: Casting
    earlier_actions: int = 0

    def play(self, fight: Fight) -> Flow[bool]:
        convolved.open_round(fight, [self.attacker, self.target])
        return casting.cast(
            fight, fight[self.attacker], self.action, [fight[self.target]], self.earlier_actions
        )

    def lands(self, verdicts: Verdicts) -> bool:
        return bool(verdicts.get("hit"))

    def _grades(self, fight: Fight) -> list[tuple[Grade | None, float]]:
        caster, action = fight[self.attacker], self.action
        castable = equipment.castable(caster, action)
        if isinstance(castable, Spell) and isinstance(action, Cast):
            return [(castable.by_grade[action.grade], 1.0)]
        assert isinstance(castable, Power)
        assert isinstance(action, UsePower)
        return convolved.grades(checks.potential_check(fight, caster, castable, action.boost), castable)

    def odds(self, fight: Fight, max_plays: int = MAX_PLAYS) -> Odds:
        copy = self.copy_fight(fight)
        convolved.open_round(copy, [self.target])
        caster, target = copy[self.attacker], copy[self.target]
        outcomes: list[tuple[Outcome, float]] = []
        for grade, chance in self._grades(copy):
            if grade is None or target.status.state == "dead":
                outcomes.append((Outcome(False, 0, not target.active), chance))
            else:
                blow = casting.blow_of(copy, caster, self.action, grade, target, self.earlier_actions)
                with in_hand(copy, blow.in_hand):
                    outcomes += convolved.outcomes(copy, blow, chance)
        return Odds.of(outcomes)

    def attacker_figures(self, fight: Fight) -> Iterator[Text]:
        if isinstance(self.action, UsePower):
            works = sum(chance for grade, chance in self._grades(fight) if grade)
            yield _("The power works {n} times in 100", n=round(100 * works))
        caster, target = fight[self.attacker], fight[self.target]
        blow = casting.blow_of(fight, caster, self.action, Grade(), target, self.earlier_actions)
        rolled = distributions.totals(attack_check(fight, blow))
        yield _(
            "The attack reaches {even} half the time, and {lucky} one time in ten",
            even=distributions.quantile(rolled, 0.5),
            lucky=distributions.quantile(rolled, 0.9),
        )
