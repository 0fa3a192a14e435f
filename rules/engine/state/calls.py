"""The checks that the GM has asked for, and their results so far."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rules.engine.values.text import Label

Audience: TypeAlias = Literal["open", "blind", "secret"]
"""Players roll a blind check, but only the GM sees it. Of a secret one they learn nothing."""


class Result(Struct, frozen=True, omit_defaults=True):
    total: int
    base: int = 0
    """The score that was checked."""
    bonus: int = 0
    """The sum of all that was added to the dice."""
    success: bool | None = None
    """`None` where there was nothing to reach."""


class Call(Struct, omit_defaults=True):
    number: int
    trait: str
    label: Label
    who: list[str]
    audience: Audience = "open"
    difficulty: int | None = None
    opponent: str = ""
    opposing_trait: str = ""
    opposing_label: Label = ""
    results: dict[str, Result] = {}

    @property
    def rollers(self) -> list[str]:
        """The opponent comes first, so that each result can be judged as it falls."""
        return [self.opponent, *self.who] if self.opponent else self.who

    def asks_of(self, who: str) -> tuple[str, Label]:
        return (
            (self.opposing_trait, self.opposing_label) if who == self.opponent else (self.trait, self.label)
        )
