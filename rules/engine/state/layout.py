"""Who stands where. It is part of the fight, so undo takes back a move, a door or a stroke of fog."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from rules.engine.state.terrain import Terrain
from rules.engine.values.geometry import Cell
from rules.engine.values.text import _

USUAL_METRES = 1.5

Terrains: TypeAlias = Callable[[str], Terrain]

OFF_THE_MAP = _("That is off the map.")


class Layout(Struct, omit_defaults=True):
    """What a checkpoint keeps of a map."""

    terrain: str
    places: dict[str, Cell] = {}
    """The top left cell of each token."""
    spans: dict[str, int] = {}
    """The sizes that the GM has set, in place of the game's."""
    swung: list[int] = []
    """The doors that are no longer as the map had them."""
    fog: bytes = b""
    metres: float = USUAL_METRES
    """The side of a cell."""

    def in_metres(self, cells: float) -> float:
        return round(cells * self.metres, 1)
