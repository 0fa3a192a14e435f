"""What msgspec finds wrong with a value, in our own words: its messages are English, and for programmers."""

import re
from typing import Any, TypeVar

import msgspec

from rules.engine.values.text import Refusal, Text, _
from rules.engine.values.words import tidy

T = TypeVar("T")

NOT_TEXT = _("it holds a character that is not text.")
"""JSON can spell a null, or half of a surrogate pair."""

_KINDS = {
    "int": _("a whole number"),
    "float": _("a number"),
    "str": _("text"),
    "bool": _("true or false"),
    "array": _("a list"),
    "object": _("a table of fields"),
    "datetime": _("a date"),
    "date": _("a date"),
    "null": _("nothing"),
}
_PLACE = re.compile(r" - at (?:`key` in )?`\$([^`]*)`$")


def convert(value: Any, shape: type[T], *, strict: bool = True) -> T:
    try:
        return msgspec.convert(value, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise Refusal(explain(error)) from None
    except UnicodeEncodeError:
        raise Refusal(NOT_TEXT) from None


def explain(error: msgspec.DecodeError, *, skip: int = 0) -> Text:
    """A sentence to follow a colon. `skip` leaves out the first steps of the path to the faulty value."""
    message, *path = _PLACE.split(str(error))
    # People count from 1.
    steps = [name or str(int(index) + 1) for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", "".join(path))]
    place = ".".join(steps[skip:])
    return _("in “{place}”, {fault}", place=place, fault=_fault(message)) if place else _fault(message)


def _fault(message: str) -> Text:
    if found := re.fullmatch(r"(?s)Object (missing required|contains unknown) field `(.*)`", message):
        if found[1] == "missing required":
            return _("“{field}” is missing.", field=tidy(found[2]))
        return _("there is no field “{field}”.", field=tidy(found[2]))
    if found := re.fullmatch(r"(?s)Invalid (?:enum )?value (['\"]?)(.*)\1", message):
        return _("“{value}” is not one of the choices.", value=tidy(found[2]))
    if found := re.fullmatch(r"Expected `(?:int|float)` ([<>]=?) (\S+)", message):
        return _bound(found[1], found[2].removesuffix(".0"))
    if found := re.match(
        r"Expected `(\w+)` of (?:at (least|most) )?length (?:([<>])= )?(\d+)( to)?", message
    ):
        return _length(found[1], found[3] or {"least": ">", "most": "<"}.get(found[2], ""), int(found[4]))
    if found := re.fullmatch(r"Expected `([\w |]+)`(?:, got `(\w+)`)?", message):
        wanted = [_KINDS[kind] for kind in found[1].split(" | ") if kind in _KINDS and kind != "null"]
        if wanted and (given := _KINDS.get(found[2])):
            return _("{wanted} is expected, not {given}.", wanted=_either(wanted), given=given)
        if wanted:
            return _("{wanted} is expected.", wanted=_either(wanted))
    if "out of range" in message:
        return _("the number is too large.")
    if "with a timezone" in message:
        return _("the date has no time zone.")
    return _("the value cannot be read.")


def _either(kinds: list[Text]) -> Text:
    return _("{one} or {other}", one=kinds[0], other=_either(kinds[1:])) if kinds[1:] else kinds[0]


def _bound(sign: str, limit: str) -> Text:
    return {
        ">=": _("the number must be at least {limit}.", limit=limit),
        "<=": _("the number must be at most {limit}.", limit=limit),
        ">": _("the number must be more than {limit}.", limit=limit),
        "<": _("the number must be less than {limit}.", limit=limit),
    }[sign]


def _length(kind: str, sign: str, limit: int) -> Text:
    if sign == ">" and limit == 1:
        return _("it cannot be empty.")
    if kind == "str" and sign == "<":
        return _("the text is longer than {limit} characters.", limit=limit)
    if sign == ">":
        return _("its length must be at least {limit}.", limit=limit)
    if sign == "<":
        return _("its length must be at most {limit}.", limit=limit)
    return _("its length must be {limit}.", limit=limit)
