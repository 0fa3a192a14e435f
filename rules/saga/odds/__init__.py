"""Saga's odds, and how its fights are simulated."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from operator import add
from typing import Any

from msgspec.structs import replace

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import abilities_of
from rules.engine.board.measure import measured
from rules.engine.odds.attack import Attack, Outcome, Verdicts
from rules.engine.odds.distributions import CombineFaces
from rules.engine.odds.rules import OddsRules
from rules.engine.steps.prompts import Flow, Throw
from rules.engine.steps.rounds import slot_of
from rules.engine.values.cards import Roll
from rules.engine.values.text import Text, _
from rules.saga import actions, equipment, skills, totals
from rules.saga.combat import attack, damage
from rules.saga.combat.area import area_attack
from rules.saga.combat.powers import Casting, use_power
from rules.saga.state import Fight, Fighter


@dataclass(frozen=True)
class Shot(Attack):
    action: actions.Strike | actions.AreaAttack | actions.UsePower
    line: int | None = None
    """Of the sheet's full attack."""

    def play(self, fight: Fight) -> Flow[Any]:
        actor = fight[self.attacker]
        if isinstance(self.action, actions.Strike):
            return attack.strike(fight, actor, self.action, self.line, alone=True)
        if isinstance(self.action, actions.AreaAttack):
            return area_attack(fight, actor, self.action, only=self.target)
        is_hurled = Casting.of(fight, actor, self.action).activity.against == "hurl"
        return use_power(
            fight,
            actor,
            self.action if is_hurled else replace(self.action, targets=[self.target]),
            alone=True,
        )

    def changes(self) -> set[str]:
        return {
            *super().changes(),
            *(self.action.targets if isinstance(self.action, actions.UsePower) else ()),
        }

    def outcome(self, before: Fight, after: Fight) -> Outcome:
        """A power that is turned back hurts its user, which is not what was asked."""
        about_target = f":{self.target}"
        verdicts = after.record.verdicts
        verdicts[:] = [each for each in verdicts if each.key.rpartition(":")[0].endswith(about_target)]
        return super().outcome(before, after)

    def lands(self, verdicts: Verdicts) -> bool:
        return bool(
            (verdicts.get("hit") and not verdicts.get("negated") and verdicts.get("grapple", True))
            or verdicts.get("aids")
        )

    def dealt(self, fight: Fight, verdicts: Verdicts) -> int:
        through, actor = verdicts.get("damage", 0), fight[self.attacker]
        if isinstance(self.action, actions.UsePower):
            return through
        weapon = equipment.wielded(actor, self.action, self.line)
        return damage.hit_points(through, equipment.damage_kind(actor, weapon))

    def merge_key(self, fight: Fight, roll: Roll) -> Hashable:
        if isinstance(self.action, actions.Strike) and roll.purpose == "use_the_force":
            # A natural 20 only returns the suite, later.
            return None
        if isinstance(self.action, actions.Strike) and roll.purpose == "attack":
            # Only a reaction looks at the total of an attack that has hit.
            reacts = "struck" in abilities_of(fight, fight[self.target]).triggers
            return roll.face == attack.NATURAL_HIT, roll.total if reacts else None
        return tuple(roll.faces)

    def state_key(self, copy: Fight, throw: Throw) -> Hashable:
        """Rerolls and reactions make many paths to one throw. A table's own abilities may read anything."""
        rolls = [each for card in copy.record.cards for each in card.rolls if not each.fixed]
        if copy.library or throw.purpose == "check" or any(each.purpose == "check" for each in rolls):
            return None
        rolls = [each for each in rolls if each.remark is not skills.REROLLED]
        if isinstance(self.action, actions.UsePower):
            if throw.purpose == "damage":
                return ()
            # A Rebuke that falls short is as good as any other that does.
            least = next((each.total for each in rolls if each.purpose != "force_point"), 0)
            return tuple(
                each.total if each.who == self.attacker or each.total >= least else None for each in rolls
            )
        has_hit = throw.purpose == "damage" or any(each.purpose == "damage" for each in rolls)
        if isinstance(self.action, actions.Strike) and has_hit:
            return tuple(
                each.total if each.purpose == "damage" else each.face == attack.NATURAL_HIT
                for each in rolls
                if each.purpose in {"attack", "damage"}
            )
        return tuple(
            each.total if each.purpose == "force_point" else self.merge_key(copy, each) for each in rolls
        )

    def combine_faces(self, throw: Throw) -> CombineFaces:
        return max if throw.purpose == "force_point" else add

    def attacker_figures(self, fight: Fight) -> Iterator[Text]:
        if isinstance(self.action, actions.UsePower):
            return
        actor = fight[self.attacker]
        with in_hand(fight, equipment.in_hand(fight, actor, self.action, self.line)):
            dice, parts, _remarks = equipment.damage_now(fight, actor)
        bonus = totals.known_to(actor, parts)
        yield _("Damage averages {n}, before any protection", n=dice.mean + bonus)


class SagaOddsRules(OddsRules):
    policy = _(
        "Each turn, everyone uses a Force power that hurts or a bonus for their side, or else "
        "attacks at point blank with their most damaging weapon and the option that pays best. "
        "Each side spreads its attacks over the enemies who are standing. Reactions and rerolls "
        "are used when they can help, and a Force Point whenever it saves a life."
    )
    ignores = _(
        "Cover, range without a map, flanking, charges, a sheet’s own full attacks and powers, blasts that "
        "catch more than one target, healing, second winds, Force Points on rolls, and attacks on"
        " the fallen."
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
                going_on = turn and turn.volley and turn.line < len(equipment.volley(attacker, turn.volley))
                return Shot(attacker.id, answer.target, answer, turn.line if turn and going_on else 0)
            case actions.Strike():
                return Shot(attacker.id, answer.target, answer)
            case actions.AreaAttack():
                caught = [fight[who] for who in measured(fight, attacker, answer).targets]
                caught.sort(key=lambda each: (each.hidden, each.side == attacker.side, not each.active))
                return Shot(attacker.id, caught[0].id, answer) if caught else None
            case actions.UsePower(targets=[first, *_others]) if Casting.of(fight, attacker, answer).harms:
                return Shot(attacker.id, first, answer)
        return None
