"""The slots of a round: their order, which are simultaneous, waiting, and who has the initiative."""

from itertools import groupby

from rules.pegasus import totals
from rules.pegasus.actions import Plan
from rules.pegasus.state import Fight, Fighter, Slot


def order_slots(fight: Fight) -> list[Slot]:
    """Psychic attacks first, then by Speed and reflex. Those still level keep their joining order."""

    def rank(slot: Slot) -> tuple[bool, int, int]:
        return slot.psychic, slot.private_score or 0, fight[slot.who].sheet.reflex

    slots = [slot for who, plan in fight.agenda.plans.items() for slot in _slots(fight, fight[who], plan)]
    slots.sort(key=rank, reverse=True)
    for beat, (_rank, level) in enumerate(groupby(slots, rank), 1):
        for slot in level:
            slot.beat = beat
    return slots


def _slots(fight: Fight, fighter: Fighter, plan: Plan) -> list[Slot]:
    speed = totals.speed(fight, fighter)
    return [
        Slot(
            fighter.id,
            private_score=speed + penalty,
            number=number,
            penalty=penalty,
            psychic=plan.psychic_attack,
        )
        for number, penalty in enumerate(plan.penalties)
    ]


def place_latecomer(fight: Fight, fighter: Fighter) -> None:
    """One action, at its Speed, but never ahead of what is being played."""
    slots, (slot,) = fight.agenda.slots, _slots(fight, fighter, Plan())
    place = _end_of(slots, playing[0]) if (playing := under_way(slots)) else len(slots)
    while place < len(slots) and (
        slots[place].psychic or (slots[place].private_score or 0) >= (slot.private_score or 0)
    ):
        place += 1
    slots.insert(place, slot)


def under_way(slots: list[Slot]) -> list[Slot]:
    """The next slot, with those that are simultaneous with it."""
    for place, slot in enumerate(slots):
        if not slot.done:
            return [each for each in slots[place : _end_of(slots, slot)] if not each.done]
    return []


def upcoming(fight: Fight, fighter: Fighter) -> Slot | None:
    return next((slot for slot in fight.agenda.slots if slot.who == fighter.id and not slot.done), None)


def is_simultaneous(fight: Fight, slot: Slot) -> bool:
    """With someone in sight: a tie with the hidden would give them away."""
    others = (fight[each.who] for each in fight.agenda.slots if each.beat == slot.beat and each is not slot)
    return bool(slot.beat) and any(other.active and not other.hidden for other in others)


def _place_of(slots: list[Slot], slot: Slot) -> int:
    return next(place for place, each in enumerate(slots) if each is slot)


def _end_of(slots: list[Slot], slot: Slot) -> int:
    """The first place that is strictly later than a slot."""
    end = _place_of(slots, slot) + 1
    while slot.beat and end < len(slots) and slots[end].beat == slot.beat:
        end += 1
    return end


def later(slots: list[Slot], slot: Slot) -> list[Slot]:
    return [each for each in slots[_end_of(slots, slot) :] if not each.done]


def can_wait_for(fight: Fight, slot: Slot) -> list[Fighter]:
    others = dict.fromkeys(each.who for each in later(fight.agenda.slots, slot) if each.who != slot.who)
    return [fight[who] for who in others]


def outpaced(fight: Fight, slot: Slot) -> set[str]:
    """Those whom a slot has the initiative over: it comes strictly before their first."""
    slots = fight.agenda.slots
    end = _end_of(slots, slot)
    no_later = {each.who for place, each in enumerate(slots) if place < end or each.done or each.psychic}
    return {
        each.id for each in fight.present if each.id not in no_later or each.status.state == "unconscious"
    }


def wait(slots: list[Slot], slot: Slot, awaited: str) -> None:
    """Move a slot to just after someone's next, with any of its owner's slots that it passes behind it."""
    start = _place_of(slots, slot)
    end = _end_of(slots, next(each for each in later(slots, slot) if each.who == awaited))
    passed = slots[start:end]
    own = [each for each in passed if each.who == slot.who]
    slots[start:end] = [each for each in passed if each.who != slot.who] + own
    slot.waiting_for = awaited
    for each in own:
        each.beat = 0


def can_step_in(slots: list[Slot], slot: Slot) -> bool:
    playing = under_way(slots)
    return bool(slot.waiting_for) and not slot.done and _place_of(slots, slot) > _end_of(slots, playing[0])


def step_in(slots: list[Slot], slot: Slot) -> None:
    """Re-enter between slots: after the one under way, whose dice may be thrown already."""
    del slots[_place_of(slots, slot)]
    playing = under_way(slots)[0]
    slots.insert(_end_of(slots, playing), slot)
    slot.waiting_for = playing.who
