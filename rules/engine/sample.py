"""The ready fight that each game offers to a new GM."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.engine.values.fields import Json
from rules.engine.values.text import Label, Text


@dataclass(frozen=True)
class SampleCharacter:
    name: Label
    sheet: dict[str, Json]
    """As in a fight script. A `Text` anywhere in it is put in the GM's language."""
    player: bool = False
    copies: int = 1
    """How many are in the sample fight. With 0 it only waits in the campaign."""
    start: dict[str, Json] = field(default_factory=dict)


@dataclass(frozen=True)
class Sample:
    name: Text
    summary: Text
    characters: Sequence[SampleCharacter]


def in_words(value: Json, say: Callable[[Text], str]) -> Json:
    """A sample's name or sheet with each message replaced by its words."""
    if isinstance(value, dict):
        return {in_words(key, say): in_words(item, say) for key, item in value.items()}
    if isinstance(value, list):
        return [in_words(item, say) for item in value]
    return say(value) if isinstance(value, Text) else value
