"""The dice expressions of `/roll`, such as `4d6kh3 + 2 # strength`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from rules.engine.values.dice import MAX_DICE, MAX_SIDES, Dice, Roller
from rules.engine.values.text import Refusal, _

MAX_EXPRESSION_LENGTH = 200
MAX_DEPTH = 30
MAX_TOTAL = 10**15

_NUMBER = re.compile(r"[0-9]+")
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)(!?)(?:(kh|kl|dh|dl)([0-9]*))?(!?)")
_WORD = re.compile(r"[^\W\d_]+")


class Handful(Struct, frozen=True):
    notation: str
    sides: int
    faces: list[int]
    dropped: list[int]
    """Positions in `faces`."""

    @property
    def total(self) -> int:
        return sum(self.faces) - sum(self.faces[position] for position in self.dropped)


class FreeRoll(Struct, frozen=True):
    expression: str
    comment: str
    handfuls: list[Handful]
    total: int


def evaluate(typed: str, roller: Roller, words: Mapping[str, Dice] | None = None) -> FreeRoll:
    """Roll an expression. `words` are a game's own dice, such as an open d100. Division rounds down."""
    if len(typed) > MAX_EXPRESSION_LENGTH:
        raise Refusal(_("A roll is at most {n} characters long.", n=MAX_EXPRESSION_LENGTH))
    expression, _hash, comment = typed.partition("#")
    reader = _Reader(expression.lower().replace("−", "-").replace("×", "*"), roller, words or {})
    total = reader.sum()
    if reader.rest.strip():
        raise reader.unreadable()
    if abs(total) > MAX_TOTAL:
        raise Refusal(_("That total is too large."))
    return FreeRoll(expression.strip(), comment.strip(), reader.handfuls, total)


@dataclass
class _Reader:
    rest: str
    roller: Roller
    words: Mapping[str, Dice]
    handfuls: list[Handful] = field(default_factory=list)
    thrown: int = 0
    depth: int = 0

    def sum(self) -> int:
        total = self.product()
        while sign := self.symbol("+-"):
            total += self.product() if sign == "+" else -self.product()
        return total

    def product(self) -> int:
        total = self.signed()
        while operator := self.symbol("*/"):
            operand = self.signed()
            if operator == "/" and operand == 0:
                raise Refusal(_("That roll divides by zero."))
            total = total * operand if operator == "*" else total // operand
        return total

    def signed(self) -> int:
        factor = 1
        while sign := self.symbol("+-"):
            factor *= 1 if sign == "+" else -1
        return factor * self.term()

    def term(self) -> int:
        if self.symbol("("):
            return self.bracket()
        if match := self.take(_DICE):
            return self.dice(match)
        if match := self.take(_NUMBER):
            return int(match[0])
        if (match := _WORD.match(self.rest)) and match[0] in self.words:
            self.take(_WORD)
            dice = self.words[match[0]]
            return self.keep(Handful(match[0], dice.sides, dice.throw(self.die), []))
        raise self.unreadable()

    def bracket(self) -> int:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(_("That roll has too many brackets."))
        total = self.sum()
        if not self.symbol(")"):
            raise Refusal(_("A bracket is not closed."))
        self.depth -= 1
        return total

    def dice(self, match: re.Match[str]) -> int:
        count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
        explodes = bool(match[3] or match[6])
        if not 1 <= sides <= MAX_SIDES:
            raise Refusal(_("A die has 1 to {n} sides.", n=MAX_SIDES))
        if explodes and sides == 1:
            raise Refusal(_("A one-sided die would explode for ever."))
        faces: list[int] = []
        while len(faces) < count:
            faces.append(self.die(sides))
            count += explodes and faces[-1] == sides
        return self.keep(Handful(match[0], sides, faces, _dropped(faces, match[4], int(match[5] or 1))))

    def die(self, sides: int) -> int:
        self.thrown += 1
        if self.thrown > MAX_DICE:
            raise Refusal(_("A roll throws at most {n} dice.", n=MAX_DICE))
        return self.roller(sides)

    def keep(self, handful: Handful) -> int:
        self.handfuls.append(handful)
        return handful.total

    def symbol(self, among: str) -> str:
        self.rest = self.rest.lstrip()
        if not self.rest or self.rest[0] not in among:
            return ""
        symbol, self.rest = self.rest[0], self.rest[1:]
        return symbol

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.rest):
            self.rest = self.rest[match.end() :]
        return match

    def unreadable(self) -> Refusal:
        if not self.rest.strip():
            return Refusal(_("The roll stops short. Try something like 2d6+3."))
        return Refusal(
            _("The roll cannot be read from “{rest}”. Try something like 2d6+3.", rest=self.rest.strip())
        )


def _dropped(faces: list[int], rule: str | None, number: int) -> list[int]:
    if rule is None:
        return []
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=rule.endswith("h"))
    return sorted(ranked[number:] if rule.startswith("k") else ranked[:number])
