"""What the triggers of abilities add to a hit. Their dice are few, so they are replayed."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.anima.combat import wounds
from rules.anima.combat.blow import Blow
from rules.anima.state import Fight
from rules.engine.abilities.common import after_damage
from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import abilities_of
from rules.engine.odds.attack import Attack, Outcome, Verdicts
from rules.engine.state.in_hand import AttackInHand
from rules.engine.steps.prompts import Flow

MAX_PLAYS_A_HIT = 200


@dataclass(frozen=True)
class _Landed(Attack):
    attack: AttackInHand
    hit: Outcome

    def play(self, fight: Fight) -> Flow[None]:
        attacker, target = fight[self.attacker], fight[self.target]
        fell = target.active and self.hit.takes_out
        target.status.hp -= self.hit.damage
        if fell:
            target.status.state = "unconscious"
        wounds.update_state(target.sheet, target.status)
        with in_hand(fight, AttackInHand(attacker, target, self.attack.weapon, self.attack.using)):
            yield from after_damage(fight, attacker, target, hurt=True, fell=fell)

    def lands(self, verdicts: Verdicts) -> bool:
        return True

    def dealt(self, fight: Fight, verdicts: Verdicts) -> int:
        return self.hit.damage


def with_triggers(fight: Fight, blow: Blow, hit: Outcome) -> Iterator[tuple[Outcome, float]]:
    """Exact for the damage and for taking out, each on its own, which is all that the odds show."""
    events = (abilities_of(fight, each).triggers for each in (blow.attacker, blow.target))
    if not hit.damage or all(each.keys().isdisjoint({"hits", "hurt", "fells"}) for each in events):
        yield hit, 1.0
        return
    odds = _Landed(blow.attacker.id, blow.target.id, blow.in_hand, hit).odds(fight, MAX_PLAYS_A_HIT)
    for damage, chance in odds.damage.items():
        yield Outcome(True, damage, True), chance * odds.takes_out
        yield Outcome(True, damage, False), chance * (1 - odds.takes_out)
