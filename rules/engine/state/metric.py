"""How a game counts cells. This default measures as the crow flies."""

from collections.abc import Sequence
from math import hypot

from rules.engine.state.fighter import AnyFighter
from rules.engine.state.terrain import MAX_CELLS
from rules.engine.values.geometry import Cell, Space, diagonals


class Metric:
    diagonal: float = 2**0.5
    """What a diagonal step costs, in cells."""
    metres: float | None = None
    """The side of a cell, if the rules set it."""

    def span(self, fighter: AnyFighter) -> int:
        """How many cells wide its token is."""
        return 1

    def dark_sight(self, fighter: AnyFighter) -> float:
        """How many cells far its sheet lets it see in the dark."""
        return min(getattr(fighter.sheet, "dark_sight", 0), MAX_CELLS)

    def apart(self, one: Space, other: Space) -> float:
        """In cells."""
        return hypot(*one.gap(other))

    def walked(self, route: Sequence[Cell]) -> float:
        """In cells."""
        return len(route) - 1 + diagonals(route) * (self.diagonal - 1)
