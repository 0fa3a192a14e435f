"""How a game counts cells. This default measures as the crow flies."""

from collections.abc import Sequence
from math import hypot

from rules.engine.state.fighter import AnyFighter
from rules.engine.values.geometry import Cell, Space, diagonals


class Metric:
    diagonal: float = 2**0.5
    """What a diagonal step costs, in cells."""
    metres: float | None = None
    """The side of a cell, if the rules set it."""

    def span(self, fighter: AnyFighter) -> int:
        """How many cells wide its token is."""
        return 1

    def apart(self, one: Space, other: Space) -> float:
        """In cells."""
        return hypot(*one.gap(other))

    def walked(self, route: Sequence[Cell]) -> float:
        """In cells."""
        return len(route) - 1 + diagonals(route) * (self.diagonal - 1)
