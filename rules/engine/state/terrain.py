"""A map's walls, doors, windows and lights, as it was laid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rules.engine.values.geometry import Cell, Segment, Space, along, pieces, separated_cells

MAX_CELLS = 250
"""Along either side."""
MAX_LIGHTS = 2000

Range: TypeAlias = Annotated[float, Meta(ge=0, le=MAX_CELLS)]
Coordinate: TypeAlias = Annotated[float, Meta(ge=-MAX_CELLS, le=2 * MAX_CELLS)]
DoorKind: TypeAlias = Literal["door", "locked", "secret"]
Kind: TypeAlias = Literal["wall", "window", "door", "locked", "secret"]

_HAIR = 1e-9


class Door(Struct, frozen=True, omit_defaults=True):
    line: Segment
    closed: bool = True
    kind: DoorKind = "door"


class Light(Struct, frozen=True, forbid_unknown_fields=True):
    at: tuple[Coordinate, Coordinate]
    range: Range


class Wall(Struct, frozen=True, omit_defaults=True):
    """One straight stretch of wall, window or door."""

    line: tuple[tuple[Coordinate, Coordinate], tuple[Coordinate, Coordinate]]
    kind: Kind = "wall"
    closed: bool = True

    @property
    def is_door(self) -> bool:
        return self.kind not in ("wall", "window")

    @property
    def is_opaque(self) -> bool:
        return self.closed and self.kind != "window"


def cells_along(piece: Segment) -> set[Cell]:
    """The cell that a piece lies in, or the two that it lies between."""
    x, y = along(piece, 0.5)
    return {(floor(x + hair), floor(y + hair)) for hair in (-_HAIR, _HAIR)}


class WallIndex:
    """Numbered walls by place, so that a question about one room never reads the rest of the map."""

    def __init__(self, walls: Iterable[tuple[int, Wall]]) -> None:
        self.pieces: dict[Cell, list[tuple[int, Segment]]] = defaultdict(list)
        self.parting: dict[tuple[Cell, Cell], list[int]] = defaultdict(list)
        for number, wall in walls:
            for piece in pieces(wall.line):
                for cell in cells_along(piece):
                    self.pieces[cell].append((number, piece))
            for pair in separated_cells(wall.line):
                self.parting[pair].append(number)


@dataclass(frozen=True, eq=False)
class Terrain:
    """Like a sheet version it never changes, and checkpoints hold only its key."""

    key: str
    columns: int
    rows: int
    walls: Sequence[Segment] = ()
    doors: Sequence[Door] = ()
    windows: Sequence[Segment] = ()
    """They stop movement, and not sight."""
    lights: Sequence[Light] = ()
    outer_walls: Sequence[Segment] = ()
    """Beyond a cropped picture. They are never drawn, and only shade the lights that stand out there."""

    def holds(self, space: Space) -> bool:
        return 0 <= space.x <= self.columns - space.span and 0 <= space.y <= self.rows - space.span

    @cached_property
    def numbered(self) -> list[Wall]:
        """Checkpoints name a wall by its place here, and have always counted doors from 0."""
        return [
            *(Wall(door.line, door.kind, door.closed) for door in self.doors),
            *(Wall(line, "window") for line in self.windows),
            *map(Wall, self.walls),
        ]

    @cached_property
    def index(self) -> WallIndex:
        return WallIndex(enumerate(self.numbered))

    @cached_property
    def _outer_index(self) -> WallIndex:
        return WallIndex(enumerate(map(Wall, self.outer_walls)))

    def outer_pieces(self, cell: Cell) -> Iterator[Segment]:
        return (piece for _number, piece in self._outer_index.pieces.get(cell, ()))
