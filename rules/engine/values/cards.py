"""What happened, as the GM's card and the log show it.

Every detail says whose number it gives away, in `of`: a fighter's id, `EVERYONE` or `GM_ONLY`.
Players learn a fighter's numbers only if it is on their side.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct

from rules.engine.values.text import Label, Mentionable, Text, _, name_of

EVERYONE = "*"
GM_ONLY = "-"

Owner: TypeAlias = Mentionable | str


def owner_id(owner: Owner) -> str:
    return owner if isinstance(owner, str) else owner.mention.id


class Modifier(Struct, frozen=True, omit_defaults=True):
    """One named part of a total. It is the roller's own number unless `of` says otherwise."""

    label: Label
    value: int
    of: str = ""
    ability: str = ""
    """The id of the ability that it comes from, which finds its rule."""
    outdone: int = 0
    """What it would be worth, were there no better bonus of its type. Its value is then 0."""

    @property
    def name(self) -> str:
        return self.ability or name_of(self.label)


def sum_of(parts: Iterable[Modifier]) -> int:
    return sum(part.value for part in parts)


def working(parts: Sequence[Modifier]) -> Label:
    """A sum in words, such as "5 + 2 staff". The first part is the base, and needs no name."""
    if not (named := [part for part in parts[1:] if part.value]):
        return ""
    terms = [_("{value:±} {label}", value=part.value, label=part.label) for part in named]
    return _("{base} {terms:spaced}", base=parts[0].value, terms=terms)


class Roll(Struct, omit_defaults=True):
    """Dice and modifiers that make a total."""

    key: str
    purpose: str
    who: str
    label: Text
    modifiers: list[Modifier]
    total: int
    faces: list[int] = []
    sides: int = 0
    typed: bool = False
    against: list[str] = []
    caption: Label = ""
    minor: bool = False
    fixed: bool = False
    """A score that is not rolled, such as a defence. Its total is as private as its parts."""
    under: int | None = None
    """A percentage that the die must not pass. The total is then the margin."""
    struck: list[Modifier] = []
    remark: Text | None = None
    """Explains a total that is not the plain sum. Seen by those who see the modifiers."""
    handfuls: list[tuple[int, int, int]] = []
    """The count, sides and multiplier of each part of 2d6+1d4 or 5d10×2. Plain dice have none."""

    @property
    def bonus(self) -> int:
        return sum_of(self.modifiers)

    @property
    def face(self) -> int:
        return self.faces[0]


class Figure(Struct, frozen=True, omit_defaults=True):
    """A link in a chain of working, or a derived figure of a sheet."""

    label: Label
    value: int | str | Text
    working: Label = ""
    of: str = GM_ONLY


class Note(Struct, frozen=True, omit_defaults=True):
    text: Label
    of: str = GM_ONLY


class Gauge(Struct, frozen=True):
    """A pool that rises and falls. `name` is its field in the fighter's status."""

    name: str
    label: Text
    value: int
    maximum: int


class Change(Struct, frozen=True):
    who: str
    before: int
    gauge: Gauge


class Card(Struct, omit_defaults=True):
    """One entry of the log. Its headline and outcome are public, so they hold no one's private numbers."""

    icon: str
    headline: Text
    actor: str = ""
    targets: list[str] = []
    outcome: Text | None = None
    rolls: list[Roll] = []
    figures: list[Figure] = []
    notes: list[Note] = []
    changes: list[Change] = []
    secret: bool = False
    opens_round: bool = False

    def conclude(self, headline: Text, outcome: Text, icon: str = "") -> None:
        """Replace "Phil attacks the rat" by "Phil hits the rat for 4", and give the card its large word."""
        self.headline, self.outcome, self.icon = headline, outcome, icon or self.icon

    def figure(
        self, label: Label, value: int | str | Text, working: Label = "", *, of: Owner = GM_ONLY
    ) -> None:
        self.figures.append(Figure(label, value, working, owner_id(of)))

    def note(self, text: Label, *, of: Owner = GM_ONLY) -> None:
        self.notes.append(Note(text, owner_id(of)))
