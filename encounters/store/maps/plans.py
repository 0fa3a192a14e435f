"""A map as it is stored: its grid, its walls and doors, and where its picture lies on it."""

from math import ceil
from typing import Annotated, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from encounters.store.maps import limits
from rules.engine.scripts.maps import check_length
from rules.engine.state.barriers import Barriers
from rules.engine.state.fight import Board
from rules.engine.state.terrain import MAX_LIGHTS, Door, DoorKind, Light, Terrain
from rules.engine.values.geometry import Segment

_SLIVER = 0.05
"""Less than this much of a cell, at a picture's edge, earns no column or row."""


class Frame(Struct, frozen=True):
    """In cells."""

    x: float
    y: float
    width: float
    height: float


class Picture(Struct, frozen=True):
    key: str
    width: int
    height: int
    frame: Frame


class Plan(Struct, frozen=True, omit_defaults=True):
    columns: int
    rows: int
    walls: list[Segment] = []
    doors: list[Door] = []
    picture: Picture | None = None
    windows: list[Segment] = []
    lights: Annotated[list[Light], Meta(max_length=MAX_LIGHTS)] = []
    outer_walls: list[Segment] = []
    dark: bool = False

    def __post_init__(self) -> None:
        """Checked here, so that a map is held to the same limits when it is laid and when it is imported."""
        limits.check_grid(self.columns, self.rows)
        check_length([*self.walls, *self.windows, *self.outer_walls, *(door.line for door in self.doors)])

    @classmethod
    def of(cls, terrain: Terrain) -> "Plan":
        return cls(
            terrain.columns,
            terrain.rows,
            list(terrain.walls),
            list(terrain.doors),
            windows=list(terrain.windows),
            lights=list(terrain.lights),
            outer_walls=list(terrain.outer_walls),
        )

    def terrain(self, key: str) -> Terrain:
        return Terrain(
            key, self.columns, self.rows, self.walls, self.doors, self.windows, self.lights, self.outer_walls
        )

    def as_built(self, board: Board) -> "Plan":
        """With the GM's walls and lights. A door that was only swung in play is as it was."""
        walls = Barriers(board.terrain, tuple(board.layout.walls.items())).walls.values()
        return replace(
            self,
            walls=[each.line for each in walls if each.kind == "wall"],
            windows=[each.line for each in walls if each.kind == "window"],
            doors=[
                Door(each.line, each.closed, cast("DoorKind", each.kind)) for each in walls if each.is_door
            ],
            lights=list(board.lights),
            dark=board.layout.dark,
        )


def lined_up(picture: Picture, across: float, left: float = 0, top: float = 0) -> Plan:
    """A picture that is so many square cells wide, and starts this far into the first."""
    frame = Frame(left % 1, top % 1, across, round(across * picture.height / picture.width, 4))
    columns, rows = (max(1, ceil(end - _SLIVER)) for end in (frame.x + frame.width, frame.y + frame.height))
    return Plan(columns, rows, picture=replace(picture, frame=frame))
