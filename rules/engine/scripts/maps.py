"""A fight script's map, in the words that `riposte convert` prints."""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil
from typing import Annotated, TypeAlias

from msgspec import Meta

from rules.engine.state.terrain import MAX_CELLS, MAX_LIGHTS, Door, Light, Range, Terrain
from rules.engine.values.geometry import Point, Segment, clip, length
from rules.engine.values.schema import Record
from rules.engine.values.text import Refusal, _

MAX_WALL = 200_000
"""The length of all walls, in cells."""

_Far: TypeAlias = Annotated[float, Meta(ge=-2e6, le=2e6)]
Chain: TypeAlias = Annotated[list[tuple[_Far, _Far]], Meta(min_length=2)]
Side: TypeAlias = Annotated[float, Meta(ge=1, le=MAX_CELLS)]


class Opening(Record, frozen=True):
    bounds: Chain
    closed: bool = True
    window: bool = False


class Lamp(Record, frozen=True):
    at: tuple[_Far, _Far]
    range: Range


class MapWords(Record, frozen=True):
    file: str | None = None
    columns: Side | None = None
    rows: Side | None = None
    walls: list[Chain] = []
    doors: list[Opening] = []
    windows: list[Chain] = []
    lights: list[Lamp] = []
    dark: bool = False

    def __post_init__(self) -> None:
        if (self.columns, self.rows).count(None) != (2 if self.file else 0):
            raise Refusal(_("A map takes either a file, or columns and rows."))

    def over(self, file: "MapWords") -> "MapWords":
        """With what its file holds."""
        return MapWords(
            columns=file.columns,
            rows=file.rows,
            walls=file.walls + self.walls,
            doors=file.doors + self.doors,
            windows=file.windows + self.windows,
            lights=file.lights + self.lights,
            dark=self.dark,
        )


def check_length(lines: Iterable[Segment]) -> None:
    if sum(map(length, lines)) > MAX_WALL:
        raise Refusal(_("A map’s walls can run for up to {most} cells in all.", most=MAX_WALL))


def terrain_of(words: MapWords, key: str = "script") -> Terrain:
    """Only what lies on the picture is kept, with the lights that reach it and the walls in their way."""
    columns, rows = ceil(words.columns or 1), ceil(words.rows or 1)

    def beyond(point: Point) -> float:
        return max(0, -point[0], -point[1], point[0] - columns, point[1] - rows)

    def clipped(chains: Iterable[list[Point]], margin: int = 0) -> list[Segment]:
        lines = (_shifted(line, margin) for chain in chains for line in pairwise(chain))
        kept = (clip(line, columns + 2 * margin, rows + 2 * margin) for line in lines)
        return [_rounded(_shifted(line, -margin)) for line in kept if line]

    lights = [Light(each.at, each.range) for each in words.lights if beyond(each.at) < each.range]
    if len(lights) > MAX_LIGHTS:
        raise Refusal(_("A map can have up to {most} lights.", most=MAX_LIGHTS))
    ends = [(each, [each.bounds[0], each.bounds[-1]]) for each in words.doors]
    doors = [Door(line, each.closed) for each, chain in ends if not each.window for line in clipped([chain])]
    windows = dict.fromkeys(clipped([*(chain for each, chain in ends if each.window), *words.windows]))
    opaque = [*words.walls, *(chain for each, chain in ends if each.closed and not each.window)]
    margin = ceil(max((beyond(light.at) for light in lights), default=0))
    outer = [
        part for line in (clipped(opaque, margin) if margin else ()) for part in _off(line, columns, rows)
    ]
    walls = clipped(words.walls)
    check_length([*walls, *windows, *outer, *(door.line for door in doors)])
    return Terrain(key, columns, rows, walls, doors, list(windows), lights, outer)


def _off(line: Segment, columns: int, rows: int) -> list[Segment]:
    """The parts of a line that are not on the map."""
    inside = clip(line, columns, rows)
    parts = [(line[0], inside[0]), (inside[1], line[1])] if inside else [line]
    return [_rounded(part) for part in parts if length(part) > 1e-6]


def _shifted(line: Segment, shift: int) -> Segment:
    (ax, ay), (bx, by) = line
    return (ax + shift, ay + shift), (bx + shift, by + shift)


def _rounded(line: Segment) -> Segment:
    """With all their decimals, the walls of the largest map would not fit in a campaign file."""
    (ax, ay), (bx, by) = line
    return (round(ax, 6), round(ay, 6)), (round(bx, 6), round(by, 6))
