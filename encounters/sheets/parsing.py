"""Typed text to numbers and words, within the bounds of their type."""

import re

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from msgspec import inspect

_WHOLE = re.compile(r"[+-]?[0-9]{1,30}")
_DECIMAL = re.compile(r"[+-]?([0-9]{1,30}\.?[0-9]*|\.[0-9]+)(e-[0-9]{1,3})?")
_AS_ASCII = str.maketrans("−–,", "--.")


class Mistake(Exception):
    """What is wrong with a field, in the reader's language."""


def read_number(text: str, kind: inspect.IntType | inspect.FloatType) -> float:
    digits = "".join(text.split()).translate(_AS_ASCII)
    number: float
    if isinstance(kind, inspect.IntType):
        if not _WHOLE.fullmatch(digits):
            raise Mistake(_("Type a whole number."))
        number = int(digits)
    else:
        if not _DECIMAL.fullmatch(digits):
            raise Mistake(_("Type a number, such as 1.5."))
        number = float(digits)
    _check_bounds(number, kind)
    return number


def _check_bounds(number: float, kind: inspect.IntType | inspect.FloatType) -> None:
    if kind.ge is not None and number < kind.ge:
        raise Mistake(_("At least %(n)s.") % {"n": write_number(kind.ge)})
    if kind.le is not None and number > kind.le:
        raise Mistake(_("At most %(n)s.") % {"n": write_number(kind.le)})
    if kind.gt is not None and number <= kind.gt:
        raise Mistake(_("More than %(n)s.") % {"n": write_number(kind.gt)})
    if kind.lt is not None and number >= kind.lt:
        raise Mistake(_("Less than %(n)s.") % {"n": write_number(kind.lt)})
    if kind.multiple_of and number % kind.multiple_of:
        raise Mistake(_("A multiple of %(n)s.") % {"n": write_number(kind.multiple_of)})


def write_number(number: float) -> str:
    return str(number).removesuffix(".0").replace(".", get_format("DECIMAL_SEPARATOR"))


def read_words(text: str, kind: inspect.StrType) -> str:
    if kind.max_length is not None and len(text) > kind.max_length:
        lengths = {"most": kind.max_length, "n": len(text)}
        raise Mistake(_("At most %(most)s characters; this has %(n)s.") % lengths)
    if kind.min_length is not None and len(text) < kind.min_length:
        raise Mistake(_("At least %(n)s characters.") % {"n": kind.min_length})
    return text
