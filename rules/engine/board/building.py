"""The GM's changes to walls, doors and lights. Each is kept as a change, and the map itself stays as laid."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist, floor

from msgspec.structs import replace

from rules.engine.state.fight import Board
from rules.engine.state.layout import MAX_CHANGES, OFF_THE_MAP
from rules.engine.state.terrain import MAX_LIGHTS, Kind, Light, Wall
from rules.engine.values.geometry import Point, Segment, along, between, length, nearest_point
from rules.engine.values.text import Refusal, _

MAX_DRAWN_LENGTH = 20_000
"""In cells."""
_SAME = 0.02
"""Points closer than this, in cells, are one point."""

_NO_WALL = _("There is no wall there.")


def draw(board: Board, lines: Iterable[Segment], kind: Kind) -> None:
    """What is drawn along a wall takes its place, so a door or a window is cut into it."""
    lines = [line for line in lines if length(line) > _SAME]
    if not lines:
        raise Refusal(_("A wall needs two different ends."))
    for line in lines:
        _check(board, *line)
    _cut(board, lines)
    _add(board, [Wall(line, kind) for line in lines])


def erase(board: Board, point: Point, reach: float) -> None:
    """The wall nearest to a point."""
    _change(board, {nearest_wall(board, point, reach)[0]: None})


def erase_within(board: Board, one: Point, other: Point) -> None:
    """Every wall that has both its ends in a box."""
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    inside = [
        number
        for number, wall in _around(board, (one, other), 0).items()
        if all(left <= x <= right and top <= y <= bottom for x, y in wall.line)
    ]
    if not inside:
        raise Refusal(_NO_WALL)
    _change(board, dict.fromkeys(inside))


def convert(board: Board, point: Point, reach: float, kind: Kind) -> None:
    """Make the nearest wall or door another kind. It is left closed."""
    number, wall = nearest_wall(board, point, reach)
    _change(board, {number: Wall(wall.line, kind)})


def move(board: Board, grip: Point, reach: float, start: Point, end: Point) -> None:
    """A corner goes to `end`, with every wall that meets there. Held elsewhere, a wall slides whole."""
    number, wall = nearest_wall(board, grip, reach)
    corner = min(wall.line, key=lambda each: dist(each, grip))
    moved: dict[int, Wall] = {}
    if dist(corner, grip) <= min(reach, length(wall.line) / 3):
        for number, wall in _around(board, (corner, corner), _SAME).items():
            one, other = (end if dist(each, corner) < _SAME else each for each in wall.line)
            if (one, other) != wall.line:
                moved[number] = replace(wall, line=(one, other))
    else:
        one, other = ((x + end[0] - start[0], y + end[1] - start[1]) for x, y in wall.line)
        moved[number] = replace(wall, line=(one, other))
    _check(board, *(point for wall in moved.values() for point in wall.line))
    _change(board, {number: wall if length(wall.line) > _SAME else None for number, wall in moved.items()})


def nearest_wall(board: Board, point: Point, reach: float) -> tuple[int, Wall]:
    near = _around(board, (point, point), reach)
    away = {number: dist(point, nearest_point(wall.line, point)) for number, wall in near.items()}
    if not away or away[number := min(away, key=away.__getitem__)] > reach:
        raise Refusal(_NO_WALL)
    return number, near[number]


def _around(board: Board, corners: Segment, margin: float) -> dict[int, Wall]:
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    cells = between(
        (floor(left - margin), floor(top - margin)), (floor(right + margin), floor(bottom + margin))
    )
    barriers = board.barriers
    return {number: wall for cell in cells for number, wall, _piece in barriers.pieces_in(cell)}


def _cut(board: Board, lines: Sequence[Segment]) -> None:
    near = {number: wall for line in lines for number, wall in _around(board, line, _SAME).items()}
    left: dict[int, list[Wall]] = {}
    for number, wall in near.items():
        parts = [wall.line]
        for line in lines:
            parts = [rest for part in parts for rest in _less(part, line)]
        if parts != [wall.line]:
            left[number] = [replace(wall, line=part) for part in parts]
    _change(board, dict.fromkeys(left))
    _add(board, [wall for walls in left.values() for wall in walls])


def _less(wall: Segment, line: Segment) -> Iterator[Segment]:
    """What is left of a wall, without the stretch that a line runs along."""
    one, other = sorted((nearest_point(wall, end) for end in line), key=lambda each: dist(wall[0], each))
    shared = (one, along((one, other), 0.5), other)
    if dist(one, other) < _SAME or any(dist(each, nearest_point(line, each)) > _SAME for each in shared):
        yield wall
        return
    # The stubs end on the new line itself, so that no crack opens beside it.
    stubs = (wall[0], nearest_point(line, one)), (nearest_point(line, other), wall[1])
    yield from (stub for stub in stubs if length(stub) > 1e-6)


def _add(board: Board, walls: Sequence[Wall]) -> None:
    first = max(len(board.terrain.numbered), max(board.layout.walls, default=-1) + 1)
    _change(board, dict(enumerate(walls, first)))


def _change(board: Board, changes: dict[int, Wall | None]) -> None:
    layout, laid = board.layout, len(board.terrain.numbered)
    walls = {number: wall for number, wall in (layout.walls | changes).items() if wall or number < laid}
    if (
        len(walls) > MAX_CHANGES
        or sum(length(each.line) for each in walls.values() if each) > MAX_DRAWN_LENGTH
    ):
        raise Refusal(
            _("This map has too many changes. Keep it in the library, and lay it again from there.")
        )
    layout.walls = walls
    layout.swung = [number for number in layout.swung if number not in changes]
    layout.swung_as_seen = [number for number in layout.swung_as_seen if number not in changes]


def _check(board: Board, *points: Point) -> None:
    if not all(0 <= x <= board.terrain.columns and 0 <= y <= board.terrain.rows for x, y in points):
        raise Refusal(OFF_THE_MAP)


def set_light(board: Board, number: int | None, light: Light | None) -> None:
    """Add a light, or move or remove one that is there."""
    lights = list(board.lights)
    if number is not None and not 0 <= number < len(lights):
        raise Refusal(_("That light is not on this map."))
    if light:
        _check(board, light.at)
    place = len(lights) if number is None else number
    lights[place : place + 1] = [light] if light else []
    if len(lights) > MAX_LIGHTS:
        raise Refusal(_("A map can have up to {most} lights.", most=MAX_LIGHTS))
    board.layout.lights = lights
