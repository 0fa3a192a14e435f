"""Shots and throws. A weapon holds how many are carried, and a status or a start how many are left."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from rules.engine.state.fighter import AnyFighter
from rules.engine.values.cards import Card
from rules.engine.values.text import Label, Text, _, secret


class Counted(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def ammunition(self) -> int | None: ...


def limits(sheet: Any) -> dict[str, int]:
    """For each weapon that has one. Weapons that share a name share their ammunition."""
    counts = Counter[str]()
    for weapon in getattr(sheet, "weapons", ()):
        if weapon.ammunition is not None:
            counts[weapon.name] += weapon.ammunition
    return dict(counts)


def carried(sheet: Any, left: Mapping[str, int]) -> dict[str, int]:
    """What passes between a start and a status: as with a pool, nothing for a weapon that is full."""
    most = limits(sheet) if left else {}
    return {name: count for name, count in left.items() if count < most.get(name, 0)}


def restocked(left: Mapping[str, int], before: Any, after: Any) -> dict[str, int]:
    """A count that is changed on the sheet is what its owner now carries."""
    was, now = limits(before), limits(after)
    return {name: count for name, count in left.items() if was.get(name) == now.get(name)}


def remaining(fighter: AnyFighter) -> dict[str, int]:
    return limits(fighter.sheet) | carried(fighter.sheet, fighter.status.ammunition)


def left_in(fighter: AnyFighter, weapon: Counted) -> int | None:
    """Nothing for a weapon with no limit."""
    return None if weapon.ammunition is None else remaining(fighter).get(weapon.name)


def lacks(fighter: AnyFighter, weapon: Counted, shots: int = 1) -> Text | None:
    """It gives no count, so that an objection that the GM has overruled stays the same one."""
    if (left := left_in(fighter, weapon)) is None or left >= shots:
        return None
    reason = _("Not enough ammunition: {weapon}.", weapon=weapon.name)
    return secret(reason, "abilities", fighter, otherwise=_("Not enough ammunition."))


def lacks_any(fighter: AnyFighter, shots: Iterable[tuple[Counted, int]]) -> Text | None:
    """For an action that may use one weapon several times."""
    needed = Counter[str]()
    for weapon, count in shots:
        needed[weapon.name] += count * (weapon.ammunition is not None)
        if reason := lacks(fighter, weapon, needed[weapon.name]):
            return reason
    return None


def spend(card: Card, fighter: AnyFighter, weapon: Counted, shots: int = 1) -> None:
    if (left := left_in(fighter, weapon)) is not None:
        left = max(0, left - shots)
        fighter.status.ammunition = fighter.status.ammunition | {weapon.name: left}
        card.note(_("{weapon}: {n} left.", weapon=weapon.name, n=left), of=fighter)


def with_count(title: Label, fighter: AnyFighter, weapon: Counted) -> Label:
    """A weapon's name on its tile."""
    left = left_in(fighter, weapon)
    return title if left is None else _("{weapon} ({n})", weapon=title, n=left)
