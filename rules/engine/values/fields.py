"""The kinds of field that a prompt's form is made of.

A form reads to the same JSON that a fight script would give as the answer. A field that reads to
nothing is left out, so the answer's own default applies.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, TypeAlias

from rules.engine.values.text import Label, Mentionable, Text

Json: TypeAlias = Any


@dataclass(slots=True)
class Field:
    name: str
    """Its key in the table around it. A nameless field that reads to a table is merged into that one."""
    label: Label
    _: KW_ONLY
    hint: Label = ""
    gm: bool = False
    """The GM's call: not shown to a player, and refused from a player's seat."""
    folded: bool = False
    """Tucked under "More"."""
    against: Sequence[str] | None = None
    """Offered to a player only while every fighter chosen in the `Targets` beside it has one of these ids."""
    reword: Callable[[Json], Json] | None = None
    """Puts an answer in this form's own keys before it is drawn, where a script says the same otherwise."""


@dataclass
class LazyFields(Sequence[Field]):
    """The fields of a rare option, made only if it is opened. There is at least one."""

    make: Callable[[], Sequence[Field]]

    @cached_property
    def _made(self) -> Sequence[Field]:
        return self.make()

    def __getitem__(self, place: Any) -> Any:
        return self._made[place]

    def __len__(self) -> int:
        return len(self._made)

    def __bool__(self) -> bool:
        return True


@dataclass(slots=True)
class Option:
    value: Json
    label: Label
    _: KW_ONLY
    icon: str = ""
    hint: Label = ""
    cost: Label = ""
    barred: Text | None = None
    """Why the rules forbid it now. Only the GM is offered it."""
    fields: Sequence[Field] = ()
    """Shown once it is chosen, and merged into `value`, which must then be a table."""


@dataclass(slots=True)
class Tiles(Field):
    """One of several options, at first the first that is not barred. `compact` draws them as chips."""

    options: Sequence[Option]
    compact: bool = False


@dataclass(slots=True)
class Chips(Field):
    """Any number of options, read as a list."""

    options: Sequence[Option]


@dataclass(slots=True)
class Counts(Field):
    """How many of each option, read as a list with repeats."""

    options: Sequence[Option]
    most: int


@dataclass(slots=True)
class Targets(Field):
    """A fighter's id, or with `many` a list of them. A viewer is offered only those they can see."""

    fighters: Sequence[Mentionable]
    many: bool = False
    optional: bool = False
    proposed: Sequence[Mentionable] | None = None
    """Those who may be preselected, best first, where that is not all of `fighters`."""


@dataclass(slots=True)
class Spots(Field):
    """Picked on the map for a fighter: the cells of a move's waypoints, or with `point` one grid point."""

    of: Mentionable
    point: bool = False


@dataclass(slots=True)
class Stepper(Field):
    low: int = -9999
    high: int = 9999
    initial: int = 0
    step: int = 1
    decimal: bool = False


@dataclass(slots=True)
class Flag(Field):
    """True when ticked."""


@dataclass(slots=True)
class Words(Field):
    longest: int = 200


@dataclass(slots=True)
class Group(Field):
    """Fields side by side, read as a table."""

    fields: Sequence[Field]


@dataclass(slots=True)
class Actions(Field):
    """A list with one entry for each slot whose chosen option is not `None`."""

    slots: Sequence[Tiles]
