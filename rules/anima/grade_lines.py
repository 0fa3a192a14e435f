"""Grades as they are typed on a sheet, one a line: "Zeon 40, Intelligence 6, damage 60 | free text"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import msgspec

from rules.anima.terms import STATES
from rules.engine.values.fields import Json
from rules.engine.values.schema import Notation
from rules.engine.values.text import Label, Refusal, Text, _, name_of
from rules.engine.values.validation import convert
from rules.engine.values.words import fold, key, tidy

SPELL_FIGURES = {"cost": _("Zeon"), "intelligence": _("Intelligence"), "maintenance": _("maintenance")}
POWER_FIGURES = {"difficulty": _("difficulty"), "fatigue": _("fatigue")}

_OUTCOME = {
    "damage": _("damage"),
    "shield": _("shield"),
    "area": _("radius"),
    "resistance": _("resistance"),
    "rounds": _("rounds"),
}
_BONUSES = {
    "attack": _("attack"),
    "defence": _("defence"),
    "damage": _("damage bonus"),
    "initiative": _("initiative"),
}
_AGAINST = {
    "physical": _("physical"),
    "disease": _("disease"),
    "poison": _("poison"),
    "magic": _("magic"),
    "psychic": _("psychic"),
}
_NUMBER = r"[+-]?[0-9]{1,12}(?:\.[0-9]{1,20})?"
_NEW_LINE = "¶"
_MAX_LINES = 100


@dataclass(frozen=True)
class _Lines:
    shape: type
    figures: dict[str, Text]
    say: Callable[[Label], str]

    def write(self, grades: Sequence[Any]) -> str:
        return "\n".join(map(self._line, msgspec.to_builtins(grades)))

    def _line(self, grade: dict[str, Json]) -> str:
        say, grade = self.say, {next(iter(self.figures)): 0} | grade
        figures = self.figures | _OUTCOME
        parts = [
            f"{say(word)} {grade[name]}".removesuffix(".0") for name, word in figures.items() if name in grade
        ]
        parts += [say(_AGAINST[each]) for each in grade.get("against", ())]
        parts += [say(STATES[grade["state"]]).lower()] if "state" in grade else []
        parts += [f"{say(_BONUSES[name])} {value:+}" for name, value in grade.get("bonus", {}).items()]
        text = _NEW_LINE.join(grade.get("text", "").splitlines())
        return ", ".join(parts) + (f" | {text}" if text else "")

    def read(self, text: str) -> list[Any]:
        lines = [line for line in text.splitlines() if line.strip()]
        if len(lines) > _MAX_LINES:
            raise Refusal(_("That is too many grades."))
        return list(map(self._grade, lines))

    @cached_property
    def _words(self) -> dict[str, tuple[str, str]]:
        """Each word, in the reader's language and in English, with its place in a grade."""
        places = {"": self.figures | _OUTCOME, "bonus": _BONUSES, "against": _AGAINST, "state": STATES}
        return {
            key(spelling): (place, name)
            for place, words in places.items()
            for name, word in words.items()
            for spelling in (name_of(word), self.say(word))
        }

    def _grade(self, line: str) -> Any:
        figures, _bar, text = line.partition("|")
        grade: dict[str, Json] = {"text": text.strip().replace(_NEW_LINE, "\n")}
        for piece in _pieces(figures):
            number = re.search(_NUMBER, piece)
            place, name = self._meaning(key(re.sub(_NUMBER, " ", piece)))
            if not name or len(re.findall(_NUMBER, piece)) != (place in {"", "bonus"}):
                known = [*self.figures.values(), *_OUTCOME.values(), *_BONUSES.values()]
                raise Refusal(
                    _(
                        "“{text}” is not understood. Give a number after one of: {words}.",
                        text=tidy(piece),
                        words=known,
                    )
                )
            value = number and (float(number[0]) if "." in number[0] else int(number[0]))
            if place == "against":
                grade["against"] = [*grade.get("against", ()), name]
            elif place == "state":
                grade["state"] = name
            else:
                (grade.setdefault(place, {}) if place else grade)[name] = value
        return convert(grade, self.shape)

    def _meaning(self, word: str) -> tuple[str, str]:
        """The first letters of a word will do, as in "int 6". The word listed first wins."""
        starting = (found for each, found in self._words.items() if len(word) > 2 and each.startswith(word))
        return self._words.get(word) or next(starting, ("", ""))


def _pieces(figures: str) -> Iterator[str]:
    """Commas may be left out, as in "Zeon 40 damage 60". Between digits, one is a decimal comma."""
    for piece in re.split(r"[,;]", re.sub(r"(?<=[0-9]),(?=[0-9])", ".", fold(figures))):
        several = len(re.findall(_NUMBER, piece)) > 1
        yield from filter(str.strip, re.split(r"(?<=[0-9])\s+(?![0-9])", piece) if several else [piece])


def notation(shape: type, figures: dict[str, Text], say: Callable[[Label], str] = name_of) -> Notation:
    lines = _Lines(shape, figures, say)
    return Notation(lines.read, lines.write, multiline=True, worded=partial(notation, shape, figures))
