"""The clock and the order of play, for a game to drive from its own agenda."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, Effect
from rules.engine.values.phrases import round_name
from rules.engine.values.text import _


class Slot(Struct, omit_defaults=True):
    """A place in the order of play. Whoever holds the first that is not done is acting."""

    who: str
    score: int | None = None
    """Public, like a roll's total. Leave it out where it would give away a number of the sheet."""
    done: bool = False
    private_score: int | None = None
    """Shown only to those who know the fighter's numbers."""


T = TypeVar("T")
SlotT = TypeVar("SlotT", bound=Slot)


def next_slot(slots: Sequence[SlotT]) -> SlotT | None:
    return next((slot for slot in slots if not slot.done), None)


def slot_of(slots: Sequence[SlotT], fighter: AnyFighter) -> SlotT | None:
    """A fighter's first slot, done or not."""
    return next((slot for slot in slots if slot.who == fighter.id), None)


def tied_groups(entrants: Iterable[T], key: Callable[[T], tuple[int, ...]]) -> list[list[T]]:
    """Groups of equal rank, highest first. Each group keeps the order given."""
    return [list(level) for _key, level in groupby(sorted(entrants, key=key, reverse=True), key)]


def begin_round(fight: AnyFight) -> None:
    """Call it in a step that asks nothing: screens show the state from before the open step."""
    fight.round += 1
    fight.counts.clear()
    fight.card("clock", round_name(fight.round)).opens_round = True


def announce(fight: AnyFight, order: Iterable[AnyFighter]) -> None:
    """Record the round's order, as a fight script reports it."""
    fight.record.announced = [fighter.id for fighter in order]


def begin_turn(fight: AnyFight, fighter: AnyFighter) -> None:
    _expire(fight, lambda effect: effect.owner == fighter.id)


def end_round(fight: AnyFight) -> None:
    """The last thing that a step does in a round: a fight script stops here."""
    _expire(fight, lambda _effect: True)
    fight.rounds_done = fight.round


def renew_effect(fight: AnyFight, effect: Effect) -> None:
    """Start an effect that does not stack with itself."""
    fight.effects[:] = [each for each in fight.effects if (each.on, each.name) != (effect.on, effect.name)]
    fight.effects.append(effect)


def _expire(fight: AnyFight, is_due: Callable[[Effect], bool]) -> None:
    for effect in list(fight.effects):
        if effect.last_round is not None and effect.last_round <= fight.round and is_due(effect):
            fight.effects.remove(effect)
            bearer = fight[effect.on]
            card = fight.card("clock", _("{effect} wears off {who}", effect=effect.name, who=bearer), bearer)
            card.secret = effect.secret
