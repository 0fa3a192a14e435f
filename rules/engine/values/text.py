"""Messages kept as a key and its values, so that each reader gets their own language and their own names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal, Protocol, TypeAlias

from msgspec import Struct


class Who(Struct, frozen=True, tag="who", tag_field="is"):
    """A fighter inside a message. Its name is looked up for each reader, who may get a mask instead."""

    id: str


Fact: TypeAlias = Literal["numbers", "rolls", "abilities"]
"""What words can give away about a fighter. Its own side knows all three; other players know:

- its `numbers`, never;
- its `rolls`, and whatever a total can be read off, unless the enemies' rolls are secret;
- the names of its `abilities` (techniques, spells, items, weapons), unless it is hidden, masked or fogged.
"""


class Secrecy(Struct, frozen=True, omit_defaults=True):
    of: str
    fact: Fact
    otherwise: Text | None = None


class Text(Struct, frozen=True, omit_defaults=True, tag="text", tag_field="is"):
    """A catalogue key with `{name}` placeholders.

    `{name:+}` prints a number as "+2" and `{name:±}` as "+ 2". A list reads "a, b and c", or with
    `{name:spaced}` "a b c".
    """

    key: str
    values: dict[str, int | float | str | Who | Text | list[int | str | Who | Text]] = {}
    plural: str = ""
    secrecy: Secrecy | None = None

    def __hash__(self) -> int:
        return hash(self.key)


class Mentionable(Protocol):
    @property
    def mention(self) -> Who: ...


Label: TypeAlias = Text | str
"""A message, or a user's own words, which are never translated."""

Value: TypeAlias = float | str | Text | Mentionable | Sequence[int | str | Text | Mentionable]


VERBATIM = "{words}"
_STORED_AS_THEY_ARE = frozenset({int, float, str, Text})


def _(key: str, /, **values: Value) -> Text:
    return _text(key, "", values) if values else Text(key)


def _n(singular: str, plural: str, /, n: int, **values: Value) -> Text:
    return _text(singular, plural, {"n": n, **values})


def secret(words: Label, fact: Fact, *of: Mentionable, otherwise: Text | None = None) -> Text:
    """Words for those who know `fact` of each fighter. Others read `otherwise`, or nothing.

    With no `otherwise`, a note, a figure or an intent that holds these words is left out whole.
    """
    text = words if isinstance(words, Text) else Text(VERBATIM, {"words": words})
    for fighter in of:
        if text.secrecy:
            text = Text(VERBATIM, {"words": text})
        text = Text(text.key, text.values, text.plural, Secrecy(fighter.mention.id, fact, otherwise))
    return text


def name_of(label: Label) -> str:
    """A user's words, or a message's key: the same in every language."""
    if isinstance(label, str):
        return label
    words = label.values.get("words") if label.key == VERBATIM else None
    return name_of(words) if isinstance(words, str | Text) else label.key


def _text(key: str, plural: str, values: dict[str, Any]) -> Text:
    for name, value in values.items():
        if type(value) not in _STORED_AS_THEY_ARE:
            values[name] = _stored(value)
    return Text(key, values, plural)


def _stored(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return [_stored(item) for item in value]
    return getattr(value, "mention", value)


def mentions(label: object) -> Iterator[str]:
    """The id of every fighter that a message names, however deep."""
    if isinstance(label, Who):
        yield label.id
    elif isinstance(label, Text):
        for value in label.values.values():
            yield from mentions(value)
        if label.secrecy:
            yield label.secrecy.of
            yield from mentions(label.secrecy.otherwise)
    elif isinstance(label, list):
        for item in label:
            yield from mentions(item)


class Refusal(Exception):
    """Something that cannot be done, with the reason to give whoever asked."""

    def __init__(self, reason: Text, field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field


class Objection(Refusal):
    """Something that the rules forbid but could play out, so the GM may allow it."""
