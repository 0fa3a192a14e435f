"""Handfuls of dice, the formulas on sheets, and faces typed from a real table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

from rules.engine.values.text import Refusal, _, _n

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_FORMULA_LENGTH = 60
MAX_MULTIPLIER = 1000
MAX_CONSTANT = 9_999_999

Roller: TypeAlias = Callable[[int], int]
"""Throws one die of so many sides. Whoever drives the rules brings it."""


@dataclass(frozen=True, slots=True)
class Dice:
    """`count` dice of `sides`, and one more for as long as `again` says so of the faces thrown."""

    count: int
    sides: int
    again: Callable[[Sequence[int]], bool] | None = None
    times: int = 1
    """What each face is multiplied by: 2 in 5d10×2, and −1 for dice that are taken off."""
    plus: tuple["Dice", ...] = ()
    """The other dice of a sum, thrown after these."""

    @property
    def handfuls(self) -> tuple["Dice", ...]:
        return (replace(self, plus=()), *self.plus) if self.plus else (self,)

    @property
    def plain(self) -> bool:
        return self.times == 1 and not self.plus

    @property
    def number(self) -> int:
        """How many are thrown in all, without those that `again` adds."""
        return self.count + sum(each.count for each in self.plus)

    @property
    def mean(self) -> float:
        """Without the dice that `again` adds."""
        return sum(each.times * each.count * (each.sides + 1) / 2 for each in self.handfuls)

    @property
    def highest(self) -> int:
        return sum(each.count * max(each.times, each.times * each.sides) for each in self.handfuls)

    def at(self, place: int) -> "Dice":
        """The handful that the die in this place belongs to."""
        handful = self
        for following in self.plus:
            if place < handful.count:
                break
            place, handful = place - handful.count, following
        return handful

    def worth(self, faces: Sequence[int]) -> Sequence[int]:
        """What each face adds to the total."""
        return faces if self.plain else [face * self.at(place).times for place, face in enumerate(faces)]

    def wants_more(self, faces: Sequence[int]) -> bool:
        if len(faces) < self.count or (self.plus and len(faces) < self.number):
            return True
        return self.again is not None and len(faces) < MAX_DICE and self.again(faces)

    def used(self, faces: Sequence[int]) -> list[int]:
        """As many of `faces` as this throw calls for."""
        taken = list(faces[: self.count])
        while len(taken) < len(faces) and self.wants_more(taken):
            taken.append(faces[len(taken)])
        return taken

    def throw(self, roller: Roller, faces: Sequence[int] = ()) -> list[int]:
        thrown = list(faces)
        while self.wants_more(thrown):
            thrown.append(roller(self.at(len(thrown)).sides))
        return thrown

    def read(self, typed: str, faces: Sequence[int] = ()) -> list[int]:
        """Add typed faces, such as "94 + 37", to those already thrown. The result may still want more."""
        words = re.split(r"[\s,;+]+", typed.strip())
        if not all(re.fullmatch(r"[0-9]{1,7}", word) for word in words):
            raise Refusal(_("Type the number on each die, such as 4 or 4 + 2."))
        thrown = [*faces, *(self.at(place)._face(int(word)) for place, word in enumerate(words, len(faces)))]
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
        return f"d{self.sides}" if self.plain and self.count == 1 else write_formula(self)


D10, D20, D100 = Dice(1, 10), Dice(1, 20), Dice(1, 100)
NO_DICE = Dice(0, 1)

_SPELLINGS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("×*", "x"))
_BRACKETED = re.compile(r"\((.+)\)(?:x([0-9]{1,4}))?")
_TERM = re.compile(r"([+-])(?:([0-9]{0,4})d([0-9]{1,7})|([0-9]{1,7}))(?:x([0-9]{1,4}))?")


@lru_cache(maxsize=1024)
def read_formula(formula: str) -> tuple[Dice, int]:
    """The dice and the constant of "2d6+1d4+4" or "(5d10+1)x2". A bare number has no dice."""
    text = re.sub(r"\s", "", formula).lower().translate(_SPELLINGS)
    handfuls, constant = _terms(text) if len(text) <= MAX_FORMULA_LENGTH else (None, 0)
    if (
        handfuls is None
        or abs(constant) > MAX_CONSTANT
        or sum(each.count for each in handfuls) > MAX_DICE
        or not all(each.count and 1 <= each.sides <= MAX_SIDES for each in handfuls)
        or not all(1 <= abs(each.times) <= MAX_MULTIPLIER for each in handfuls)
    ):
        raise Refusal(_("“{formula}” is not a dice formula such as 2d8+1.", formula=formula))
    return replace(handfuls[0], plus=tuple(handfuls[1:])) if handfuls else NO_DICE, constant


def _terms(text: str) -> tuple[list[Dice] | None, int]:
    handfuls, constant, rest = list[Dice](), 0, f"+{text}"
    if bracketed := _BRACKETED.match(text):
        inside, constant = _terms(bracketed[1])
        if inside is None:
            return None, 0
        handfuls, constant = _multiplied(inside, constant, int(bracketed[2] or 1))
        rest = text[bracketed.end() :]
    while term := _TERM.match(rest):
        sign, times, rest = int(f"{term[1]}1"), int(term[5] or 1), rest[term.end() :]
        if term[3]:
            handfuls.append(Dice(int(term[2] or 1), int(term[3]), times=sign * times))
        else:
            # Stat blocks print (4d10+3)x2 as 4d10+3x2, and nobody writes 6 as 3x2.
            handfuls, constant = _multiplied(handfuls, constant + sign * int(term[4]), times)
    return None if rest else handfuls, constant


def _multiplied(handfuls: list[Dice], constant: int, times: int) -> tuple[list[Dice], int]:
    return [replace(each, times=each.times * times) for each in handfuls], constant * times


def write_formula(dice: Dice, constant: int = 0) -> str:
    terms = [
        f"{each.count if each.times > 0 else -each.count:+}d{each.sides}"
        + (f"×{abs(each.times)}" if abs(each.times) > 1 else "")
        for each in dice.handfuls
        if each.count
    ]
    if constant or not terms:
        terms.append(f"{constant:+}")
    return "".join(terms).removeprefix("+").replace("-", "−")


def check_formula(formula: str, field: str) -> None:
    """Refuse a sheet's formula that cannot be read, at its field."""
    try:
        read_formula(formula)
    except Refusal as refusal:
        raise Refusal(refusal.reason, field) from None
