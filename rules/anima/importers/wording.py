"""The figures in the text of a grade. The packs' own fields have gaps and false readings."""

import re
from html import unescape

from rules.anima.spells import MAX_TEXT_LENGTH
from rules.engine.values.schema import MAX_NUMBER
from rules.engine.values.words import fold

MAX_RADIUS = 1_000_000

_N = r"(?<![0-9])(?P<n>[0-9]{1,3}(?:\.[0-9]{3}){1,3}(?![0-9])|[0-9]{1,12})"
_UNIT = r"(?P<unit>kilometros?|kilometers?|kilometres?|metros?|meters?|metres?)"
_DAMAGE = [rf"\b(?:dano|damage|degats)(?: de)?(?: base)?(?: de| of)? ?:? ?{_N}"]
_SHIELD = [
    rf"{_N} (?:puntos de (?:resistencia|dano)|pv|(?:life|resistance) points|points de (?:vie|resistance))"
]
_AREA = [
    rf"{_N} {_UNIT} (?:de radio|de rayon|(?:in )?radius)",
    rf"(?:radio de|area de|rayon de|radius of) {_N} {_UNIT}",
]
_FATIGUE = [rf"\b(?:fatiga|fatigue) ?:? ?{_N}"]

_CODES = {
    "physical": ("RF", "PhR", "RPhy"),
    "disease": ("RE", "DR", "RMal"),
    "poison": ("RV", "VR", "RPoi"),
    "magic": ("RM", "MR", "RMys"),
    "psychic": ("RP", "PsR", "RPsy"),
}
_RESISTANCES = {code: name for name, codes in _CODES.items() for code in codes}
_CODE = rf"\b(?:{'|'.join(_RESISTANCES)})\b"
_EITHER = rf"(?P<codes>{_CODE}(?: (?i:o|u|or|ou) {_CODE}){{0,4}})"
_CHECKS = [rf"{_EITHER} (?i:de |contra |of )?{_N}", rf"{_N} {_EITHER}"]


def plain(markup: str) -> str:
    text = unescape(re.sub(r"<[^<>]{0,500}>", " ", markup))
    return " ".join(text.split())[:MAX_TEXT_LENGTH]


def _first(patterns: list[str], text: str) -> re.Match[str] | None:
    found = filter(None, (re.search(pattern, fold(text)) for pattern in patterns))
    return min(found, key=re.Match.start, default=None)


def _number(found: re.Match[str] | None) -> int:
    return min(MAX_NUMBER, int(found["n"].replace(".", ""))) if found else 0


def whole(text: str) -> int:
    """A field's figure. One that holds none, such as "No", is 0."""
    return _number(re.match(_N, text))


def damage(text: str) -> int:
    return _number(_first(_DAMAGE, text))


def shield(text: str) -> int:
    return _number(_first(_SHIELD, text))


def fatigue(text: str) -> int:
    return _number(_first(_FATIGUE, text))


def area(text: str) -> int:
    found = _first(_AREA, text)
    return min(MAX_RADIUS, _number(found) * (1000 if found and found["unit"].startswith("kilo") else 1))


def resistance(text: str) -> tuple[int, list[str]]:
    """The difficulty, and the resistances allowed. Case matters: "RE" is a code, and "re" is not."""
    found = next(filter(None, (re.search(pattern, text) for pattern in _CHECKS)), None)
    codes = re.findall(_CODE, found["codes"]) if found else []
    return _number(found), list(dict.fromkeys(_RESISTANCES[code] for code in codes))
