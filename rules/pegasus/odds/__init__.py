"""Pégasus's odds, and how its fights are simulated."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.engine.abilities.modifiers import in_hand
from rules.engine.odds.attack import Attack, Verdicts
from rules.engine.odds.rules import OddsRules
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rounds import next_slot
from rules.engine.values.cards import Roll, sum_of
from rules.engine.values.dice import read_formula
from rules.engine.values.text import Text, _
from rules.pegasus import actions, equipment
from rules.pegasus.combat.attack import strike
from rules.pegasus.combat.damage import land_all
from rules.pegasus.combat.psychic import psychic_attack
from rules.pegasus.state import Aftermath, Fight, Fighter, Slot


@dataclass(frozen=True)
class Shot(Attack):
    action: actions.Attack | actions.PsychicAttack
    slot: Slot

    def play(self, fight: Fight) -> Flow[None]:
        after: Aftermath = []
        if isinstance(self.action, actions.Attack):
            yield from strike(fight, self.slot, self.action, [fight[self.target]], after)
        else:
            yield from psychic_attack(fight, fight[self.attacker], self.action, fight[self.target], after)
        yield from land_all(after)

    def lands(self, verdicts: Verdicts) -> bool:
        return "damage" in verdicts

    def merge_key(self, fight: Fight, roll: Roll) -> Hashable:
        # A margin only gives a quality to the roller's next roll, which is no part of this attack.
        return roll.total if roll.under is None else None

    def attacker_figures(self, fight: Fight) -> Iterator[Text]:
        if isinstance(self.action, actions.Attack):
            actor = fight[self.attacker]
            dice, constant = read_formula(equipment.weapon(actor, self.action).damage)
            with in_hand(fight, equipment.attack_of(actor, self.action, [fight[self.target]])):
                bonus = constant + sum_of(
                    part for part in fight.modifiers(actor, "damage") if part.of != self.target
                )
            yield _("A hit deals {n} on average, less protection", n=dice.mean + bonus)


class PegasusOddsRules(OddsRules):
    policy = _(
        "Each round, everyone takes one action: an attack with the first weapon that can hurt the target, "
        "or a psychic attack for a psychic with no weapon. Each side spreads its attacks over the enemies "
        "who are standing. Everyone dodges, or defends their mind, whenever it has a chance."
    )
    ignores = _(
        "Wagers, multiple actions, waiting, studying the ground, flight, hazards, and blasts that catch "
        "more than one target."
    )
    fatal_states = frozenset()

    def plain_attack(self, fight: Fight, attacker: Fighter, target: Fighter) -> Attack:
        return Shot(attacker.id, target.id, actions.Attack(target=target.id), Slot(attacker.id))

    def declared(self, fight: Fight, attacker: Fighter, answer: Any) -> Attack | None:
        action = actions.deliberate(answer) if isinstance(answer, list) else None
        if not isinstance(action, actions.Attack | actions.PsychicAttack):
            return None
        if not (targets := equipment.targets(fight, action)):
            return None
        slot = next_slot([each for each in fight.agenda.slots if each.who == attacker.id])
        return Shot(attacker.id, targets[0].id, action, slot or Slot(attacker.id))
