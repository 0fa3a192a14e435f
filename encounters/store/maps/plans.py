"""A map as it is stored: its grid, its walls and doors, and where its picture lies on it."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from encounters.store.maps import limits
from rules.engine.state.terrain import Door
from rules.engine.values.geometry import Segment, length
from rules.engine.values.text import Refusal, _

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

    def __post_init__(self) -> None:
        """Checked here, so that a map is held to the same limits when it is laid and when it is imported."""
        limits.check_grid(self.columns, self.rows)
        lines = [*self.walls, *self.windows, *(door.line for door in self.doors)]
        if sum(map(length, lines)) > limits.MAX_WALL:
            raise Refusal(_("A map’s walls can run for up to {most} cells in all.", most=limits.MAX_WALL))


def lined_up(picture: Picture, across: float, left: float = 0, top: float = 0) -> Plan:
    """A picture that is so many square cells wide, and starts this far into the first."""
    frame = Frame(left % 1, top % 1, across, round(across * picture.height / picture.width, 4))
    columns, rows = (max(1, ceil(end - _SLIVER)) for end in (frame.x + frame.width, frame.y + frame.height))
    return Plan(columns, rows, picture=replace(picture, frame=frame))
