"""The fields that every game's sheet has for what a character carries, and has earned."""

from typing import Annotated

from msgspec import Meta

from rules.engine.values.schema import Count, Name, Record, label
from rules.engine.values.text import _

MAX_POSSESSIONS = 100
MAX_POSSESSION_NOTE_LENGTH = 200


class Possession(Record, frozen=True):
    """An item that the rules do not play."""

    name: Annotated[Name, label("Name")]
    quantity: Annotated[Count, label("Quantity")] = 1
    note: Annotated[str, Meta(max_length=MAX_POSSESSION_NOTE_LENGTH), label("Note")] = ""


Possessions = Annotated[list[Possession], Meta(max_length=MAX_POSSESSIONS), label("Possessions")]
Experience = Annotated[Count, label("Experience")]
Ammunition = Annotated[
    Count | None, label("Ammunition", hint=_("Shots or throws carried. Empty: no limit"), folded=True)
]
AmmunitionLeft = Annotated[
    dict[Name, Count],
    label("Ammunition left", hint=_("By weapon. One not listed has all of it"), folded=True),
]
