"""How a game counts cells. This default measures as the crow flies."""

from collections.abc import Sequence
from math import hypot
from typing import Annotated, TypeAlias

from msgspec import Meta

from rules.engine.state.fighter import AnyFighter
from rules.engine.state.terrain import MAX_CELLS
from rules.engine.values.geometry import Cell, Space, diagonals
from rules.engine.values.schema import label
from rules.engine.values.text import _

DarkSight: TypeAlias = Annotated[
    int, Meta(ge=0, le=MAX_CELLS), label("Dark sight", hint=_("In cells of the map"), folded=True)
]


class Metric:
    diagonal: float = 2**0.5
    """What a diagonal step costs, in cells."""
    metres: float | None = None
    """The side of a cell, if the rules set it."""

    def span(self, fighter: AnyFighter) -> int:
        """How many cells wide its token is."""
        return 1

    def dark_sight(self, fighter: AnyFighter) -> float:
        """In cells. A game gives it by a sheet's field of this name."""
        return getattr(fighter.sheet, "dark_sight", 0)

    def apart(self, one: Space, other: Space) -> float:
        """In cells."""
        return hypot(*one.gap(other))

    def walked(self, route: Sequence[Cell]) -> float:
        """In cells."""
        return len(route) - 1 + diagonals(route) * (self.diagonal - 1)
