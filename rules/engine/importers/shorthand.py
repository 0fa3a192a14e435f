"""How GMs write a game's tables, beside the labels of its sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rules.engine.importers.reader import Draft
from rules.engine.values.text import Label, Text, _

SCORE = "score"
"""A weapon's attack figure, where the sheet keeps it elsewhere. `finish` moves it there."""
FIRED, THROWN = _("a weapon that is fired"), _("a weapon that is thrown")


@dataclass(frozen=True)
class Shorthand:
    """Fields are named by their dotted path."""

    attack: str = ""
    """The field of a weapon that a column "Attack" fills."""
    damage: str = "damage"
    figure: Callable[[str], str | None] = lambda _header: None
    """The field that any other header names."""
    cells: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    """For some fields, what turns a cell as it is printed into a plain one."""
    finish: Callable[[Draft], None] = lambda _draft: None
    """Completes a row, with a warning for each guess."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Headers, in the singular and without accents, that name a field whatever the labels say."""


def guessed(name: str, value: Label) -> Text:
    return _("{name}: from its name, it is taken as {value}.", name=name, value=value)
