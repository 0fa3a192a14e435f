"""The lists on a sheet whose entries an action picks by name: weapons, spells, potions."""

from collections import Counter
from collections.abc import Iterable
from typing import Protocol, TypeVar

from rules.engine.values.text import Refusal, _


class Named(Protocol):
    @property
    def name(self) -> str: ...


NamedT = TypeVar("NamedT", bound=Named)


def named(entries: Iterable[NamedT], name: str | None) -> NamedT | None:
    """The entry of that name or, with no name, the first."""
    return next((entry for entry in entries if name is None or entry.name == name), None)


def duplicate_name(entries: Iterable[Named]) -> str | None:
    """A name that two entries share, so that no action could tell them apart."""
    counts = Counter(entry.name for entry in entries)
    return next((name for name, count in counts.items() if count > 1), None)


def refuse_duplicates(entries: Iterable[Named], field: str) -> None:
    if name := duplicate_name(entries):
        raise Refusal(_("Two entries are named “{name}”.", name=name), field)
