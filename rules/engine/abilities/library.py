"""A table's own abilities, as a fight holds them. Like a sheet, they are stored once and found by content."""

from collections.abc import Iterable, Mapping

from rules.engine.abilities.definitions import Ability
from rules.engine.state.fighter import SheetVersion
from rules.engine.values.schema import Record


class Library(Record, frozen=True):
    """Its module is part of its stored key, so it must never move."""

    library: list[Ability]


def version_of(abilities: Iterable[Ability]) -> SheetVersion | None:
    listed = list(abilities)
    return SheetVersion(Library(listed)) if listed else None


def abilities_in(version: SheetVersion | None) -> list[Ability]:
    return list(version.sheet.library) if version else []


def is_library(stored: bytes | memoryview) -> bool:
    """Any other stored version is a sheet."""
    return bytes(stored).startswith(b'{"library":')


def over(catalogue: Mapping[str, Ability], version: SheetVersion) -> Mapping[str, Ability]:
    """The built-in abilities, replaced or joined by the table's. It is the same mapping each time."""
    if (kept := version.abilities) is None or kept[0] is not catalogue:
        kept = version.abilities = (
            catalogue,
            {**catalogue, **{each.id: each for each in abilities_in(version)}},
        )
    known: Mapping[str, Ability] = kept[1]
    return known
