"""Everything that people and dice have put into a step, keyed by meaning so that it survives a rerun."""

from typing import TypeAlias

from msgspec import Struct

from rules.engine.values.cards import Modifier
from rules.engine.values.fields import Json


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    pass


class Answer(_Entry, frozen=True, tag="Answer"):
    value: Json
    step: int
    narration: str = ""
    author: str = ""
    overruled: bool = False
    """The GM allowed it over the rules' objection."""
    late: bool = False
    """The default, given to someone who had not answered by the reveal."""
    sealed: bool = False


class SentBack(_Entry, frozen=True, tag="SentBack"):
    note: str
    earlier: Answer | None = None


class Faces(_Entry, frozen=True, tag="Faces"):
    faces: list[int]
    typed: bool = False


class Adjustment(_Entry, frozen=True, tag="Adjustment"):
    """The modifiers that the GM added to a roll, and the names of those struck out."""

    added: list[Modifier] = []
    struck: list[str] = []


class Override(_Entry, frozen=True, tag="Override"):
    value: bool | int


class Revealed(_Entry, frozen=True, tag="Revealed"):
    pass


Entry: TypeAlias = Answer | SentBack | Faces | Adjustment | Override | Revealed
Ledger: TypeAlias = dict[str, Entry]
