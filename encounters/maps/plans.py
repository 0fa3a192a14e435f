"""A map as it is stored: its grid, its walls and doors, and where its picture lies on it."""

import re
from itertools import pairwise
from math import ceil

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from encounters.maps import limits
from encounters.maps.uvtt import Export
from rules.engine.state.terrain import Door
from rules.engine.values.geometry import Segment, clip, length
from rules.engine.values.text import Refusal, _

_USUAL_CELL = 70
"""In pixels: what most map makers export."""
_SLIVER = 0.05
"""Less than this much of a cell, at a picture's edge, earns no column or row."""
_SIZE_IN_A_NAME = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[x×] ?([0-9]{1,3})(?![0-9])", re.IGNORECASE)


class Frame(Struct, frozen=True):
    """In cells."""

    x: float
    y: float
    width: float
    height: float

    def __post_init__(self) -> None:
        _widen(self, "width", "height")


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
        _widen(self, "columns", "rows")
        limits.check_grid(self.columns, self.rows)
        lines = [*self.walls, *self.windows, *(door.line for door in self.doors)]
        if sum(map(length, lines)) > limits.MOST_WALL:
            raise Refusal(_("A map’s walls can run for up to {most} cells in all.", most=limits.MOST_WALL))


def _widen(stored: Struct, *sides: str) -> None:
    """The first release could store a map of no cells."""
    for side in sides:
        force_setattr(stored, side, getattr(stored, side) or 1)


def of_export(export: Export) -> Plan:
    """Only what lies on the picture is kept."""
    columns, rows = ceil(export.columns), ceil(export.rows)

    def on_the_map(line: list[list[float]]) -> list[Segment]:
        segments = pairwise((x, y) for x, y in line)
        return [_rounded(inside) for segment in segments if (inside := clip(segment, columns, rows))]

    walls = [segment for wall in export.walls for segment in on_the_map(wall)]
    openings = [
        (door, line) for door in export.doors for line in on_the_map([door["bounds"][0], door["bounds"][-1]])
    ]
    doors = [Door(line, door["closed"]) for door, line in openings if "window" not in door]
    return Plan(columns, rows, walls, doors, windows=[line for door, line in openings if "window" in door])


def _rounded(segment: Segment) -> Segment:
    """With all their decimals, the walls of the largest map would not fit in a campaign file."""
    (ax, ay), (bx, by) = segment
    return (round(ax, 6), round(ay, 6)), (round(bx, 6), round(by, 6))


def lined_up(picture: Picture, across: float, left: float = 0, top: float = 0) -> Plan:
    """A picture that is so many square cells wide, and starts this far into the first."""
    frame = Frame(left % 1, top % 1, across, round(across * picture.height / picture.width, 4))
    columns, rows = (max(1, ceil(end - _SLIVER)) for end in (frame.x + frame.width, frame.y + frame.height))
    return Plan(columns, rows, picture=replace(picture, frame=frame))


def likely_across(name: str, width: int, height: int) -> float:
    """From a file name such as "Cellar 30x20.jpg", or else from the picture's size."""
    for columns, rows in (map(int, found) for found in _SIZE_IN_A_NAME.findall(name)):
        if (
            rows
            and max(columns, rows) <= limits.MOST_CELLS
            and abs(columns / rows * height / width - 1) < 0.03
        ):
            return columns
    longest = max(width, height)
    return max(1, round(width / longest * min(60, max(10, longest / _USUAL_CELL))))
