"""Who stands where. It is part of the fight, so undo takes back a move, a door or a stroke of fog."""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rules.engine.state.terrain import MAX_LIGHTS, Light, Range, Terrain, Wall
from rules.engine.values.geometry import Cell
from rules.engine.values.text import _

USUAL_METRES = 1.5
MAX_CHANGES = 3000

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
    """What the players have no picture of."""
    metres: float = USUAL_METRES
    """The side of a cell."""
    walls: Annotated[dict[int, Wall | None], Meta(max_length=MAX_CHANGES)] = {}
    """By number, those that the GM has drawn, moved or erased. It is replaced, never changed in place."""
    lights: Annotated[list[Light], Meta(max_length=MAX_LIGHTS)] | None = None
    """In place of the map's own, once the GM has changed any."""
    dark: bool = False
    carried: dict[str, Range] = {}
    """The range of the light that each fighter carries."""
    dark_sight: dict[str, Range] = {}
    """In place of the sheet's."""
    sight: bool = False
    """The party's sight lifts the fog. The fields below count only then."""
    out_of_sight: bytes = b""
    """What the party did not see as the last step ended."""
    covered: bytes = b""
    """The fog that the GM has painted, which sight does not lift."""
    swung_as_seen: list[int] = []
    """`swung`, with each door as the party last saw it."""
    eyes_shut: dict[str, Cell] = {}
    """The heroes whom the map put down itself, and where. They reveal nothing until they move."""

    def in_metres(self, cells: float) -> float:
        return round(cells * self.metres, 1)
