"""Numbers and words as people type them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import QueryDict

from rules.engine.values.schema import MAX_NUMBER
from rules.engine.values.text import Refusal, _

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,12}(?:\.[0-9]{0,6})?|\.[0-9]{1,6})")


@contextmanager
def beside(field: str) -> Iterator[None]:
    """Show any refusal next to this field."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise


def words(data: QueryDict, name: str, longest: int) -> str:
    typed = str(data.get(name, "")).replace("\0", "").replace("\r\n", "\n").strip()
    if len(typed) > longest:
        raise Refusal(
            _("That is {length} characters, and the most is {most}.", length=len(typed), most=longest), name
        )
    return typed


def number(data: QueryDict, name: str, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> float | None:
    """`None` if the field is empty."""
    typed = re.sub(r"\s", "", words(data, name, 40)).replace("−", "-").replace(",", ".").removeprefix("=")
    if not typed:
        return None
    if not _NUMBER.fullmatch(typed):
        raise Refusal(_("“{typed}” is not a number.", typed=words(data, name, 40)), name)
    if not low <= (value := float(typed)) <= high:
        raise Refusal(_("Give a number from {low} to {high}.", low=low, high=high), name)
    return int(value) if value.is_integer() else value


def integer(data: QueryDict, name: str, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> int | None:
    value = number(data, name, low, high)
    if isinstance(value, float):
        raise Refusal(_("Give a whole number."), name)
    return value


def required_integer(data: QueryDict, name: str, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> int:
    value = integer(data, name, low, high)
    if value is None:
        raise Refusal(_("Give a whole number."), name)
    return value


def changed(data: QueryDict, name: str, current: int) -> int:
    """`12` sets a value, `-7` and `+3` change it, and `=-7` sets it below zero."""
    value = integer(data, name)
    if value is None:
        return current
    relative = words(data, name, 40).startswith(("+", "-", "−"))
    return _bounded(current + value if relative else value)


def damaged(data: QueryDict, name: str, life: int) -> int:
    """`7` and `-7` both take seven off, and `+3` heals."""
    value = integer(data, name) or 0
    heals = words(data, name, 40).startswith("+")
    return _bounded(life + value if heals else life - abs(value))


def _bounded(value: int) -> int:
    return max(-MAX_NUMBER, min(MAX_NUMBER, value))
