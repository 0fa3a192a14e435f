"""What an ended fight comes to: who did what, and what is left to share out."""

from collections import Counter
from dataclasses import dataclass, field, replace

import msgspec

from encounters.models import Encounter, LogEntry
from encounters.store.steps.entries import StoredEntry
from rules.engine.gear import Thing
from rules.engine.play import handing
from rules.engine.state.fight import AnyFight


@dataclass
class Tally:
    """By fighter id."""

    dealt: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    felled: Counter[str] = field(default_factory=Counter)


def tally(encounter: Encounter, fight: AnyFight) -> Tally:
    """Life lost, as the log has it. An enemy is felled by whoever hurt it last."""
    found, last_hurt_by = Tally(), dict[str, str]()
    entries = encounter.entries.filter(kind=LogEntry.Kind.CARD, undone=False, round__gt=0)
    details = entries.order_by("number").values_list("detail", flat=True)
    for card in (card for each in details for card in msgspec.json.decode(each, type=StoredEntry).cards):
        for change in card.changes:
            lost, victim = change.before - change.gauge.value, fight.fighters.get(change.who)
            if victim and change.gauge.name == "hp" and lost > 0:
                found.taken[victim.id] += lost
                last_hurt_by[victim.id] = ""
                if (actor := fight.fighters.get(card.actor)) and actor.side != victim.side:
                    found.dealt[actor.id] += lost
                    last_hurt_by[victim.id] = actor.id
    fallen = (each for each in handing.overcome(fight) if each.status.state not in {"fled", "yielded"})
    found.felled.update(last_hurt_by.get(each.id, "") for each in fallen)
    return found


def awarded(encounter: Encounter) -> Counter[str]:
    totals = Counter[str]()
    for what, amount in encounter.awards.values_list("what", "amount"):
        totals[what] += amount
    return totals


def loot_left(fight: AnyFight, given: Counter[str]) -> list[Thing]:
    things = (replace(each, quantity=each.quantity - given[each.key]) for each in handing.loot(fight))
    return [each for each in things if each.quantity > 0]
