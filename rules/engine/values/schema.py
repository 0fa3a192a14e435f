"""The vocabulary of sheets. Forms are generated from these annotations, so a game needs no view code."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.engine.values.text import Label, Text

MAX_NUMBER = 9_999_999
MAX_NAME_LENGTH = 80

Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
MAX_NAMED_ABILITIES = 200
AbilityNames = Annotated[list[Name], Meta(max_length=MAX_NAMED_ABILITIES)]


@dataclass(frozen=True)
class Notation:
    """A value that is typed or pasted as text, such as a table. `read` raises `Refusal`."""

    read: Callable[[str], Any]
    write: Callable[[Any], str]
    multiline: bool = False
    worded: "Callable[[Callable[[Label], str]], Notation] | None" = None
    """Gives the same notation in a reader's language, for one that is made of words."""


def label(
    title: str,
    *,
    hint: Text | None = None,
    choices: Mapping[str, Text] | None = None,
    notation: Notation | None = None,
    folded: bool = False,
    names_abilities: bool = False,
    after: str = "",
) -> Meta:
    """Put a field in forms. `choices` names the values of a `Literal`; `folded` tucks it under "More".

    `after` names the earlier field that it is shown behind. A stored sheet's key depends on the order of
    the class's own fields, so those stay where they are.
    """
    extra = {"hint": hint, "choices": choices, "notation": notation, "folded": folded}
    return Meta(title=title, extra=extra | {"names_abilities": names_abilities, "after": after})


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Anything that a user writes: a sheet, a weapon, an action. `__post_init__` may raise `Refusal`."""
