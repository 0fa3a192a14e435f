"""What a game's readers are made of. A reader turns another tool's format into drafts of sheets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from rules.engine.abilities.definitions import Ability
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, Text, _

MAX_SHEETS = 5000


@dataclass
class Draft:
    """A character as it was read, before its sheet is checked."""

    name: str
    sheet: dict[str, Json] = field(default_factory=dict)
    """As in a fight script."""
    warnings: list[Text] = field(default_factory=list)
    """One for each guess or gap."""
    start: dict[str, Json] = field(default_factory=dict)
    player: bool | None = None
    """Unknown unless the source says."""
    portrait: str = ""
    """A picture in base64, bare or as a `data:` address."""
    abilities: list[Ability] = field(default_factory=list)
    """The definitions of a GM's own abilities that its sheet names."""
    source: str = ""
    """The text that it was read from."""

    def warn(self, warning: Text) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)


@dataclass(frozen=True)
class Reader:
    """`read` gives nothing for a format that is not its own, and raises `Refusal` for a faulty one."""

    name: Text
    read: Callable[[Any], Iterable[Draft]]
    json: bool = False
    """It is given each object of a JSON document, instead of a text."""


@dataclass(frozen=True)
class ItemReader:
    """Reads loose items, such as spells, to add to a character.

    `read` is given each object of a JSON document. Its draft's sheet holds only lists of named entries.
    """

    name: Text
    read: Callable[[Json], Draft | None]


def check_count(sheets: int) -> None:
    if sheets > MAX_SHEETS:
        raise Refusal(_("One import holds at most {n} sheets. Split this one.", n=MAX_SHEETS))
