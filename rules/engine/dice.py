"""Handfuls of dice, the formulas on sheets, and faces typed from a real table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from rules.engine.text import Refusal, _, _n

MOST_DICE = 1000
MOST_SIDES = 1_000_000

Roller: TypeAlias = Callable[[int], int]
"""Throws one die of so many sides. Whoever drives the rules brings it."""


@dataclass(frozen=True, slots=True)
class Dice:
    """`count` dice of `sides`, and one more for as long as `again` says so of the faces thrown."""

    count: int
    sides: int
    again: Callable[[Sequence[int]], bool] | None = None

    @property
    def mean(self) -> float:
        """Without the dice that `again` adds."""
        return self.count * (self.sides + 1) / 2

    def wants_more(self, faces: Sequence[int]) -> bool:
        if len(faces) < self.count:
            return True
        return self.again is not None and len(faces) < MOST_DICE and self.again(faces)

    def used(self, faces: Sequence[int]) -> list[int]:
        """As many of `faces` as this throw calls for."""
        taken = list(faces[: self.count])
        while len(taken) < len(faces) and self.wants_more(taken):
            taken.append(faces[len(taken)])
        return taken

    def throw(self, roller: Roller, faces: Sequence[int] = ()) -> list[int]:
        thrown = list(faces)
        while self.wants_more(thrown):
            thrown.append(roller(self.sides))
        return thrown

    def read(self, typed: str, faces: Sequence[int] = ()) -> list[int]:
        """Add typed faces, such as "94 + 37", to those already thrown. The result may still want more."""
        words = re.split(r"[\s,;+]+", typed.strip())
        if not all(re.fullmatch(r"[0-9]{1,7}", word) for word in words):
            raise Refusal(_("Type the number on each die, such as 4 or 4 + 2."))
        thrown = [*faces, *(self._face(int(word)) for word in words)]
        if len(needed := self.used(thrown)) < len(thrown):
            raise Refusal(_n("This roll takes {n} die.", "This roll takes {n} dice.", len(needed)))
        return thrown

    def _face(self, number: int) -> int:
        # Ten-sided dice print their highest face as 0, and a pair of them as 00.
        if number == 0 and self.sides in {10, 100}:
            return self.sides
        if not 1 <= number <= self.sides:
            raise Refusal(_("A d{sides} shows 1 to {sides}, not {number}.", sides=self.sides, number=number))
        return number

    def __str__(self) -> str:
        return f"{self.count if self.count != 1 else ''}d{self.sides}"


D10, D20, D100 = Dice(1, 10), Dice(1, 20), Dice(1, 100)
NO_DICE = Dice(0, 1)

_FORMULA = re.compile(r"(?:([0-9]{0,4})d([0-9]{1,7})([+-][0-9]{1,7})?)|([0-9]{1,7})")


@lru_cache(maxsize=1024)
def read_formula(formula: str) -> tuple[Dice, int]:
    """The dice and the constant of "2d8+1". A bare number has no dice."""
    match = _FORMULA.fullmatch(re.sub(r"\s", "", formula).lower().replace("−", "-"))
    if match and match[4]:
        return NO_DICE, int(match[4])
    if match:
        dice = Dice(int(match[1] or 1), int(match[2]))
        if 1 <= dice.count <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES:
            return dice, int(match[3] or 0)
    raise Refusal(_("“{formula}” is not a dice formula such as 2d8+1.", formula=formula))


def check_formula(formula: str, field: str) -> None:
    """Refuse a sheet's formula that cannot be read, at its field."""
    try:
        read_formula(formula)
    except Refusal as refusal:
        raise Refusal(refusal.reason, field) from None
