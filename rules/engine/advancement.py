"""A printed figure replaces its formula. When what it rests on changes, it moves by the same difference."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

SheetT = TypeVar("SheetT")
KeyT = TypeVar("KeyT", bound=Hashable)


def owed(
    before: SheetT,
    after: SheetT,
    totals: Callable[[SheetT], Mapping[KeyT, int]],
    unprinted: Callable[[SheetT], SheetT],
) -> dict[KeyT, int]:
    """What each total would have gained with nothing printed, less what it has gained as it is."""
    was, now, would_have_been, would_be = map(totals, (before, after, unprinted(before), unprinted(after)))
    shared = was.keys() & now.keys()
    return {key: would_be[key] - would_have_been[key] - (now[key] - was[key]) for key in shared}


def moved(was: int | None, now: int | None, by: int) -> int | None:
    """A figure that was itself retyped stands as typed."""
    return now + by if now is not None and now == was else now
