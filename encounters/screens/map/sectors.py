"""Walls and fog, a square of the map at a time, so that a change redraws and sends only its own squares."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist
from typing import TypeAlias
from zlib import crc32

import msgspec
from msgspec import Struct

from encounters.screens.map import svg
from rules.engine.state.barriers import Barriers, Changes
from rules.engine.state.fight import Board
from rules.engine.state.fog import Fog
from rules.engine.state.terrain import Terrain, Wall, cells_along
from rules.engine.values.geometry import CORNERS, Cell, Segment, nearest_point, pieces

SIDE = 16

_Corner: TypeAlias = Cell
"""A sector's top left cell."""


class DrawnDoor(Struct, frozen=True):
    line: str
    closed: bool
    kind: str
    number: int | None
    """For the GM alone, since it would count the doors under the fog."""


class WallSector(Struct, frozen=True):
    name: str
    walls: str
    windows: str
    doors: list[DrawnDoor]


class FogSector(Struct, frozen=True):
    name: str
    fog: str
    dimmed: str


def _corners(terrain: Terrain) -> list[_Corner]:
    return [(x, y) for y in range(0, terrain.rows, SIDE) for x in range(0, terrain.columns, SIDE)]


def _name(corner: _Corner) -> str:
    return f"{corner[0] // SIDE}-{corner[1] // SIDE}"


@lru_cache(maxsize=8)
def _patches(fog: Fog) -> dict[_Corner, Fog]:
    """Each with a rim of its neighbours' cells."""
    corners = ((x, y) for y in range(0, fog.rows, SIDE) for x in range(0, fog.columns, SIDE))
    return {(x, y): fog.patch(x - 1, y - 1, SIDE + 2) for x, y in corners}


def _digest(sector: Struct) -> int:
    return crc32(msgspec.json.encode(sector))


def fog_of(board: Board) -> list[tuple[FogSector, int]]:
    """Each sector, with a digest of it."""
    size, fog, dimmed = (board.terrain.columns, board.terrain.rows), board.fog, board.out_of_sight
    dim = _patches(dimmed) if board.layout.sight else {}
    return [_fog_sector(size, corner, patch, dim.get(corner)) for corner, patch in _patches(fog).items()]


@lru_cache(maxsize=4096)
def _fog_sector(size: Cell, corner: _Corner, fog: Fog, dimmed: Fog | None) -> tuple[FogSector, int]:
    shape = _shape(size, corner, fog, smooth=dimmed is not None)
    sector = FogSector(_name(corner), shape, _shape(size, corner, dimmed, smooth=True) if dimmed else "")
    return sector, _digest(sector)


def _shape(size: Cell, corner: _Corner, patch: Fog, *, smooth: bool) -> str:
    left, top = corner[0] - 1, corner[1] - 1
    width, height = min(SIDE, size[0] - corner[0]), min(SIDE, size[1] - corner[1])
    moves = []
    for y in range(1, height + 1):
        row, x = patch.cells[y * patch.columns + 1 :][:width], 0
        while (x := row.find(1, x)) >= 0:
            end = (row + b"\0").find(0, x)
            moves.append(f"M{corner[0] + x} {top + y}h{end - x}v1h-{end - x}z")
            x = end
        if smooth:
            moves += (
                _bevel(left + x + 1, top + y, *way)
                for x in range(width)
                if not row[x]
                for way in _steps(patch, x + 1, y)
            )
    return "".join(moves)


def _steps(patch: Fog, x: int, y: int) -> Iterator[Cell]:
    """The corners of a clear cell where the fog's edge climbs like a stair. A room's corner is not one."""
    cells, here = patch.cells, y * patch.columns + x
    for dx, dy in CORNERS:
        down = dy * patch.columns
        if (
            cells[here + dx]
            and cells[here + down]
            and not (cells[here + dx - down] and cells[here - dx + down])
        ):
            yield dx, dy


def _bevel(x: int, y: int, dx: int, dy: int) -> str:
    """Wound as the squares are, so that they make one shape."""
    legs = f"h{-dx}l{dx} {-dy}" if dx == dy else f"v{-dy}l{-dx} {dy}"
    return f"M{x + (dx > 0)} {y + (dy > 0)}{legs}z"


def walls_of(board: Board, *, gm: bool) -> list[tuple[WallSector, int]]:
    """Each sector, with a digest of it."""
    changed = _changes(board.barriers if gm else board.barriers_as_seen)
    patches = {} if gm or not board.has_fog else _patches(board.fog)
    return [
        _wall_sector(board.terrain, corner, changed.get(corner, ()), patches.get(corner), gm)
        for corner in _corners(board.terrain)
    ]


def _home(terrain: Terrain, piece: Segment) -> _Corner:
    x, y = max(cells_along(piece))
    return min(x, terrain.columns - 1) // SIDE * SIDE, min(y, terrain.rows - 1) // SIDE * SIDE


@lru_cache(maxsize=8192)
def _cut(terrain: Terrain, line: Segment) -> dict[_Corner, list[Segment]]:
    cut = defaultdict(list)
    for piece in pieces(line):
        cut[_home(terrain, piece)].append(piece)
    return cut


@lru_cache(maxsize=16)
def _changes(barriers: Barriers) -> dict[_Corner, Changes]:
    """Those that concern each sector: where a wall now is, and where it was."""
    terrain, changed = barriers.terrain, defaultdict(list)
    for number, wall in barriers.changes.items():
        was = terrain.numbered[number] if 0 <= number < len(terrain.numbered) else None
        for corner in {corner for each in (was, wall) if each for corner in _cut(terrain, each.line)}:
            changed[corner].append((number, wall))
    return {corner: tuple(changes) for corner, changes in changed.items()}


def _pieces(terrain: Terrain, corner: _Corner, changes: Changes) -> Iterator[tuple[int, Wall, Segment]]:
    changed, index = dict(changes), terrain.index.pieces
    cells = ((corner[0] + dx, corner[1] + dy) for dy in range(SIDE + 1) for dx in range(SIDE + 1))
    for number, piece in dict.fromkeys(each for cell in cells for each in index.get(cell, ())):
        if number not in changed and _home(terrain, piece) == corner:
            yield number, terrain.numbered[number], piece
    for number, wall in changes:
        if wall:
            yield from ((number, wall, piece) for piece in _cut(terrain, wall.line).get(corner, ()))


@lru_cache(maxsize=4096)
def _wall_sector(
    terrain: Terrain, corner: _Corner, changes: Changes, fog: Fog | None, gm: bool
) -> tuple[WallSector, int]:
    lines: dict[str, list[Segment]] = defaultdict(list)
    doors: dict[tuple[int, Wall], list[Segment]] = defaultdict(list)
    for number, wall, piece in () if fog and fog.total else _pieces(terrain, corner, changes):
        if fog and not any(fog.shows((x - corner[0] + 1, y - corner[1] + 1)) for x, y in cells_along(piece)):
            continue
        if wall.kind == "secret" and wall.closed and not gm:
            lines["wall"].append(piece)
        else:
            (doors[number, wall] if wall.is_door else lines[wall.kind]).append(piece)
    drawn = [
        DrawnDoor(_joined(parts), door.closed, door.kind if gm else "door", number if gm else None)
        for (number, door), parts in doors.items()
    ]
    drawn.sort(key=lambda door: door.line)
    sector = WallSector(_name(corner), _joined(lines["wall"]), _joined(lines["window"]), drawn)
    return sector, _digest(sector)


def _joined(parts: Iterable[Segment]) -> str:
    """In one order, with no joint in a straight line: nothing tells a secret door from the wall around it."""
    rounded = (sorted((round(x, 3), round(y, 3)) for x, y in part) for part in parts)
    ending: dict[tuple[float, float], list[tuple[float, float]]] = defaultdict(list)
    for start, end in sorted({(start, end) for start, end in rounded if start != end}):
        earlier = next(
            (each for each in ending[start] if dist(start, nearest_point((each, end), start)) < 0.002), None
        )
        if earlier:
            ending[start].remove(earlier)
        ending[end].append(earlier or start)
    return svg.lines(sorted((start, end) for end, starts in ending.items() for start in starts))


def door_drawn_as(board: Board, line: str) -> int | None:
    """The number of the door that players are shown along this line."""
    terrain, changed = board.terrain, _changes(board.barriers_as_seen)
    for corner, (sector, _digest) in zip(_corners(terrain), walls_of(board, gm=False), strict=True):
        if any(door.line == line for door in sector.doors):
            start, end = svg.first_line(line)
            middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            found = (each for each in _pieces(terrain, corner, changed.get(corner, ())) if each[1].is_door)
            return min(found, key=lambda each: dist(middle, nearest_point(each[2], middle)))[0]
    return None
