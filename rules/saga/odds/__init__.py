"""Saga's odds, and how its fights are simulated."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from operator import add
from typing import Any

from msgspec.structs import replace

from rules.engine.board.measure import measured
from rules.engine.odds.attack import Attack, Verdicts
from rules.engine.odds.distributions import CombineFaces
from rules.engine.odds.rules import OddsRules
from rules.engine.steps.prompts import Flow, Throw
from rules.engine.steps.rounds import slot_of
from rules.engine.values.cards import Roll, sum_of
from rules.engine.values.text import Text, _
from rules.saga import actions, equipment
from rules.saga.combat import attack, damage
from rules.saga.combat.area import area_attack
from rules.saga.state import Fight, Fighter
from rules.saga.turn import perform


@dataclass(frozen=True)
class Shot(Attack):
    action: actions.Strike | actions.AreaAttack | actions.UsePower
    line: int | None = None
    """Of the sheet's full attack."""

    def play(self, fight: Fight) -> Flow[None]:
        if isinstance(self.action, actions.Strike):
            return attack.strike(fight, fight[self.attacker], self.action, self.line)
        if isinstance(self.action, actions.AreaAttack):
            return area_attack(fight, fight[self.attacker], self.action, only=self.target)
        return perform(fight, fight[self.attacker], replace(self.action, targets=[self.target]))

    def lands(self, verdicts: Verdicts) -> bool:
        return bool(verdicts.get("hit") and not verdicts.get("negated"))

    def dealt(self, fight: Fight, verdicts: Verdicts) -> int:
        through, actor = verdicts.get("damage", 0), fight[self.attacker]
        if isinstance(self.action, actions.UsePower):
            return through
        weapon = equipment.wielded(actor, self.action, self.line)
        return damage.hit_points(through, equipment.damage_kind(actor, weapon))

    def merge_key(self, fight: Fight, roll: Roll) -> Hashable:
        if isinstance(self.action, actions.Strike) and roll.purpose == "use_the_force":
            return None
        if isinstance(self.action, actions.Strike) and roll.purpose == "attack":
            # Only Block and Deflect look at the total of an attack that has hit.
            return roll.face == attack.NATURAL_HIT, roll.total if fight[self.target].sheet.talents else None
        return tuple(roll.faces)

    def combine_faces(self, throw: Throw) -> CombineFaces:
        return max if throw.purpose == "force_point" else add

    def attacker_figures(self, fight: Fight) -> Iterator[Text]:
        if isinstance(self.action, actions.UsePower):
            return
        actor = fight[self.attacker]
        weapon = equipment.wielded(actor, self.action, self.line)
        dice, parts = equipment.damage_formula(actor.sheet, fight.options, weapon)
        bonus = sum_of(parts + fight.modifiers(actor, "damage"))
        yield _("Damage averages {n}, before any protection", n=dice.mean + bonus)


class SagaOddsRules(OddsRules):
    policy = _(
        "Each turn, everyone makes one attack with their most damaging weapon, at point blank. Each side "
        "spreads its attacks over the enemies who are standing. Whoever can Block or Deflect tries to "
        "if the die allows it, and a Force Point is spent whenever it saves a life."
    )
    ignores = _(
        "Cover, range, flanking, charges, full attacks, blasts that catch more than one target, "
        "Force powers, second winds, Force Points on rolls, and attacks on the fallen."
    )
    fatal_states = frozenset({"dead", "destroyed"})

    def plain_attack(self, fight: Fight, attacker: Fighter, target: Fighter) -> Attack:
        if equipment.weapon(attacker, None).spreads:
            return Shot(attacker.id, target.id, actions.AreaAttack(targets=[target.id]))
        return Shot(attacker.id, target.id, actions.Attack(target=target.id))

    def declared(self, fight: Fight, attacker: Fighter, answer: Any) -> Attack | None:
        match answer:
            case actions.FullAttack():
                slot = slot_of(fight.agenda.slots, attacker)
                turn = slot.turn if slot and not slot.done else None
                going_on = turn and turn.volley and turn.line < len(attacker.sheet.lines(turn.volley.routine))
                return Shot(attacker.id, answer.target, answer, turn.line if turn and going_on else 0)
            case actions.Strike():
                return Shot(attacker.id, answer.target, answer)
            case actions.AreaAttack():
                caught = [fight[who] for who in measured(fight, attacker, answer).targets]
                caught.sort(key=lambda each: (each.hidden, each.side == attacker.side, not each.active))
                return Shot(attacker.id, caught[0].id, answer) if caught else None
            case actions.UsePower(targets=[first, *_others]) if equipment.power(
                attacker, answer.power
            ).damage:
                return Shot(attacker.id, first, answer)
        return None
