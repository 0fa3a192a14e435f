"""Anima's odds, and how its fights are simulated."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.anima import actions, equipment, totals
from rules.anima.board import measure
from rules.anima.choices import proposals
from rules.anima.combat.attack import exchange
from rules.anima.combat.blow import Blow, attack_check
from rules.anima.odds.castings import CastingAttack
from rules.anima.odds.convolved import convolve, open_round
from rules.anima.state import Fight, Fighter
from rules.anima.supernatural import upkeep
from rules.anima.turn import obstacle
from rules.engine.abilities.modifiers import in_hand
from rules.engine.odds import distributions
from rules.engine.odds.attack import MAX_PLAYS, Attack, Odds, Verdicts
from rules.engine.odds.rules import OddsRules
from rules.engine.steps.prompts import Flow, Question
from rules.engine.values.cards import sum_of
from rules.engine.values.text import Text, _


@dataclass(frozen=True)
class Exchange(Attack):
    action: actions.Attack
    earlier_actions: int = 0
    first: bool = True
    turn: Sequence[actions.Action] = ()
    """The whole declaration, for its techniques."""

    def _open(self, copy: Fight) -> None:
        upkeep.open_round(copy, {self.attacker: [*self.turn]} if self.turn else {})
        open_round(copy, [self.target])

    def blow(self, fight: Fight) -> Blow:
        attacker, target = fight[self.attacker], fight[self.target]
        weapon = equipment.weapon(attacker, self.action.weapon)
        return Blow(attacker, target, weapon, self.action, self.earlier_actions, self.first)

    def play(self, fight: Fight) -> Flow[None]:
        self._open(fight)
        if not obstacle(fight, blow := self.blow(fight)):
            yield from exchange(fight, blow)

    def lands(self, verdicts: Verdicts) -> bool:
        return bool(verdicts.get("hit"))

    def odds(self, fight: Fight, max_plays: int = MAX_PLAYS) -> Odds:
        self._open(copy := self.copy_fight(fight))
        if obstacle(copy, blow := self.blow(copy)):
            return super().odds(fight, max_plays)
        with in_hand(copy, blow.in_hand):
            return convolve(copy, blow)

    def attacker_figures(self, fight: Fight) -> Iterator[Text]:
        if upkeep.is_concerned(fight[self.attacker], self.turn):
            fight = upkeep.forecast(fight, fight[self.attacker], self.turn)[0]
        if obstacle(fight, blow := self.blow(fight)):
            return
        rolled = distributions.totals(attack_check(fight, blow))
        yield _(
            "The attack reaches {even} half the time, and {lucky} one time in ten",
            even=distributions.quantile(rolled, 0.5),
            lucky=distributions.quantile(rolled, 0.9),
        )
        if not self.action.manoeuvre:
            with in_hand(fight, blow.in_hand):
                parts = totals.damage_now(fight, blow.attacker, blow.weapon)
            yield _("Base damage {n}", n=max(0, sum_of(parts)))


class AnimaOddsRules(OddsRules):
    policy = _(
        "Each round, everyone declares one attack with their first weapon. Each side spreads its attacks "
        "over the enemies who are standing. Everyone takes their best defence, and "
        "counter-attacks whenever they can. A critical on a vital part kills. "
        "Whoever has a spell or a power that beats their weapon uses it while their pools last, or "
        "accumulates for it. Shields are raised in reply, and Ki goes to attack techniques."
    )
    ignores = _(
        "Additional attacks, fatigue points, aimed attacks, manoeuvres, breakage, "
        "distance without a map, areas, free psychic points, effects on allies, "
        "and deaths after the fight for want of care."
    )

    def plain_attack(self, fight: Fight, attacker: Fighter, target: Fighter) -> Attack:
        turn = proposals.casting(fight, attacker, target) if attacker.sheet.gifted else None
        if turn and isinstance(turn[0], actions.Casting):
            return CastingAttack(attacker.id, target.id, turn[0])
        attack = proposals.plain_attack(target, equipment.in_hand(attacker))
        return Exchange(attacker.id, target.id, attack)

    def declared(self, fight: Fight, attacker: Fighter, answer: Any) -> Attack | None:
        slot = next((each for each in fight.agenda.slots if each.who == attacker.id and not each.done), None)
        played, blows = ((slot.turn or [])[: slot.played], slot.blows) if slot else ([], 0)
        for place, action in enumerate(answer if isinstance(answer, list) else ()):
            if isinstance(action, actions.Casting) and equipment.is_attack(attacker.sheet, action):
                earlier = equipment.actions_in(attacker.sheet, played + answer[:place])
                return (
                    CastingAttack(attacker.id, action.listed[0], action, earlier) if action.listed else None
                )
            if isinstance(action, actions.Attack):
                earlier, targets = (
                    equipment.actions_in(attacker.sheet, played + answer[:place]),
                    action.targets,
                )
                volleys, next_target = divmod(0 if place else blows, len(targets))
                aimed = measure.aimed(fight, attacker, action, fight[targets[next_target]], answer[:place])
                return Exchange(
                    attacker.id, targets[next_target], aimed, earlier, not volleys, played + answer
                )
        return None

    def answer(self, question: Question[Any]) -> Any:
        return True if question.kind == "counter" else super().answer(question)
