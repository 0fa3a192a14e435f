"""A conditional modifier, as an ability or an effect holds it. See docs/abilities-engine.md."""

from typing import TypeAlias

from rules.engine.values.fields import Json
from rules.engine.values.schema import Record

Amount: TypeAlias = int | str | list[int]
"""A number, the name of one of the game's quantities, or a number for each tier of a check."""

Condition: TypeAlias = str | dict[str, Json]
"""One of the game's conditions: `"wounded"`, or with its argument `{"weapon": "axe"}`."""


class Bonus(Record, frozen=True):
    to: str
    """A statistic."""
    add: Amount
    when: list[Condition] = []
    type: str = ""
    """Of the bonuses of a type that does not add up, the best counts."""
    times: int = 1
    whom: str = "self"
    """Or "opponent": it changes the statistic of the other party to the attack in hand."""
