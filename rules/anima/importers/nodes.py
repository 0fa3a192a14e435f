"""A walk through JSON in which anything may be missing, null or of the wrong type."""

from dataclasses import dataclass
from functools import cached_property

from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _
from rules.engine.values.words import fold, read_whole, tidy

_NOTHING = {"", "-", "x"}


@dataclass(frozen=True)
class Node:
    value: Json
    path: str = ""

    @cached_property
    def _members(self) -> dict[str, Json]:
        members = self.value if isinstance(self.value, dict) else {}
        return {fold(name).strip(): member for name, member in members.items()}

    def __getitem__(self, path: str) -> "Node":
        name, _dot, rest = path.partition(".")
        return self.member(name)[rest] if rest else self.member(name)

    def member(self, name: str) -> "Node":
        """For a name that may hold a dot."""
        return Node(self._members.get(fold(name)), f"{self.path}.{name}".lstrip("."))

    def __bool__(self) -> bool:
        return self.value is not None

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def entries(self) -> list["Node"]:
        values = list(self.value.values()) if self.is_table else self.value
        values = values if isinstance(values, list) else []
        return [
            Node(each, f"{self.path}.{place}") for place, each in enumerate(values) if isinstance(each, dict)
        ]

    @property
    def _leaf(self) -> Json:
        """Foundry wraps a figure in `value`, and one that it derives others from in `base` too."""
        if not self.is_table:
            return self.value
        base = self["base"]._leaf
        return self["value"]._leaf if base is None else base

    @property
    def text(self) -> str:
        leaf = self._leaf
        return str(leaf).strip() if isinstance(leaf, str | int | float) else ""

    @property
    def word(self) -> str:
        return fold(self.text)

    @property
    def flag(self) -> bool:
        return self.word in {"true", "si", "yes", "1"}

    @property
    def number(self) -> int | None:
        """Raises `Refusal` for anything but a whole number or a blank."""
        try:
            if isinstance(self._leaf, list):
                raise Refusal(_("A list is not a number."))
            return None if self.word in _NOTHING else read_whole(self.text)
        except Refusal as refusal:
            raise Refusal(_("{place}: {reason}", place=tidy(self.path, 120), reason=refusal.reason)) from None

    @property
    def score(self) -> int | None:
        """A Foundry figure, with its `special`."""
        base = self.number
        return None if base is None else base + (self["special"].number or 0)

    @property
    def grade(self) -> int:
        """How many full steps of 5 a Foundry item's quality holds."""
        return int((self["quality"].number or 0) / 5)
