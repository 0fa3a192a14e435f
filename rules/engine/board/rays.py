"""Which cells a point can see or light, exactly, at a cost in proportion to their number.

Each quarter of the view is swept outwards, a line of cells at a time. What is still open is a list of
intervals of slopes, and each piece of wall that is met takes its own interval out. Touching a wall counts as
crossing it, so nothing slips through a joint.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import ceil, dist, floor, inf, sqrt
from typing import NamedTuple, TypeAlias

from rules.engine.state.barriers import Barriers
from rules.engine.state.fog import Mask, mask_of
from rules.engine.state.terrain import Light, Terrain
from rules.engine.values.geometry import Cell, Point, Segment, crosses, middle, nearest_point

_HAIR = 1e-9
_GAP = 1e-7
"""In cells. Each shadow is this much wider, so that rounding opens no joint."""

_Slopes: TypeAlias = list[tuple[float, float]]
_Opaque: TypeAlias = Callable[[Cell], Sequence[Segment]]


class View(NamedTuple):
    cells: Mask
    box: tuple[int, int, int, int]
    """Left, top, right and bottom."""

    def may_be_lit_by(self, light: Light) -> bool:
        (x, y), (left, top, right, bottom) = light.at, self.box
        return (
            left - light.range <= x <= right + light.range and top - light.range <= y <= bottom + light.range
        )


@lru_cache(maxsize=512)
def view_from(barriers: Barriers, eye: Point) -> View:
    """The cells of which any part is in line of sight."""
    columns, rows = barriers.terrain.columns, barriers.terrain.rows
    swept = _sweep(barriers.opaque_in, _off_the_wall(barriers, eye), (0, 0, columns, rows))
    cells = [cell for cell, _centre in swept]
    xs, ys = zip((floor(eye[0]), floor(eye[1])), *cells, strict=True)
    return View(mask_of(cells, columns, rows), (min(xs), min(ys), max(xs) + 1, max(ys) + 1))


@lru_cache(maxsize=512)
def lit_by(barriers: Barriers, light: Light) -> Mask:
    """The cells whose centre is within its range, with nothing opaque between."""
    terrain, (x, y), source = barriers.terrain, light.at, _off_the_wall(barriers, light.at)
    box = (
        min(floor(x), max(0, floor(x - light.range))),
        min(floor(y), max(0, floor(y - light.range))),
        max(ceil(x), min(terrain.columns, ceil(x + light.range))),
        max(ceil(y), min(terrain.rows, ceil(y + light.range))),
    )

    def opaque_in(cell: Cell) -> Sequence[Segment]:
        inner = barriers.opaque_in(cell)
        return [*inner, *terrain.outer_pieces(cell)] if terrain.outer_walls else inner

    cells = [
        cell
        for cell, centre_is_open in _sweep(opaque_in, source, box)
        if centre_is_open and not any(crosses((source, middle(cell)), piece) for piece in opaque_in(cell))
    ]
    return mask_of(cells, terrain.columns, terrain.rows) & within(terrain, light.at, light.range)


@lru_cache(maxsize=256)
def within(terrain: Terrain, point: Point, radius: float) -> Mask:
    """The cells whose centre is no further than this."""
    cells, (x, y), radius = bytearray(terrain.columns * terrain.rows), point, radius + _HAIR
    for row in range(max(0, ceil(y - radius - 0.5)), min(terrain.rows, floor(y + radius - 0.5) + 1)):
        half = sqrt(max(0, radius**2 - (row + 0.5 - y) ** 2))
        first, end = max(0, ceil(x - half - 0.5)), min(terrain.columns, floor(x + half - 0.5) + 1)
        if first < end:
            cells[row * terrain.columns + first : row * terrain.columns + end] = b"\1" * (end - first)
    return int.from_bytes(cells, "little")


def _off_the_wall(barriers: Barriers, point: Point) -> Point:
    """Whatever stands right on a wall is on the side that a token would walk from."""
    x, y = point
    around = (barriers.opaque_in((floor(x - dx), floor(y - dy))) for dx in (0, _GAP) for dy in (0, _GAP))
    if any(dist(point, nearest_point(piece, point)) < 1e-6 for pieces in around for piece in pieces):
        dx, dy = middle((0, 0))
        return x + dx - 0.5, y + dy - 0.5
    return point


def _sweep(opaque_in: _Opaque, eye: Point, box: tuple[int, int, int, int]) -> Iterator[tuple[Cell, bool]]:
    """Each cell that a line reaches, and whether the line towards its centre does."""
    for axis in (0, 1):
        for sign in (1, -1):
            yield from _quarter(opaque_in, eye, box, axis, sign)


def _quarter(
    opaque_in: _Opaque, eye: Point, box: tuple[int, int, int, int], axis: int, sign: int
) -> Iterator[tuple[Cell, bool]]:
    """The quarter that faces along an axis. `ahead` is measured that way, and `side` across it."""
    ahead, side = eye[axis], eye[1 - axis]
    least, most = box[1 - axis], box[3 - axis] - 1
    lines = range(floor(ahead), box[2 + axis]) if sign > 0 else range(ceil(ahead) - 1, box[axis] - 1, -1)
    slopes: _Slopes = [(-1 - 1e-6, 1 + 1e-6)]
    for line in lines:
        far = line + 1 - ahead if sign > 0 else ahead - line
        near = max(far - 1, _HAIR)
        reached = {
            place
            for low, high in slopes
            for place in range(
                max(least, floor(side + min(low * near, low * far))),
                min(most, floor(side + max(high * near, high * far))) + 1,
            )
        }
        if not reached:
            return
        # A line meets the cells nearest to the axis first.
        for place in sorted(reached, key=lambda each: abs(each + 0.5 - side)):
            top, bottom = place - side, place + 1 - side
            first, last = top / (far if top > 0 else near), bottom / (near if bottom > 0 else far)
            cell = (place, line) if axis else (line, place)
            for low, high in slopes:
                if low + _HAIR < last and first < high - _HAIR:
                    centre = (top + 0.5) / (far - 0.5) if far > 0.5 else inf
                    yield cell, (far <= 1 and top <= 0 <= bottom) or any(a < centre < b for a, b in slopes)
                    break
            for piece in opaque_in(cell):
                slopes = _without(slopes, _shadow(piece, eye, axis, sign))


def _shadow(piece: Segment, eye: Point, axis: int, sign: int) -> tuple[float, float]:
    (near, one), (far, other) = sorted(
        ((end[axis] - eye[axis]) * sign, end[1 - axis] - eye[1 - axis]) for end in piece
    )
    if far <= _HAIR:
        return inf, inf
    if near < _HAIR:
        near, one = _HAIR, one + (other - one) * (_HAIR - near) / (far - near)
    low, high = sorted((one / near, other / far))
    return low - _GAP / max(far, 1), high + _GAP / max(far, 1)


def _without(slopes: _Slopes, shadow: tuple[float, float]) -> _Slopes:
    left: _Slopes = []
    for low, high in slopes:
        if low < shadow[0]:
            left.append((low, min(high, shadow[0])))
        if high > shadow[1]:
            left.append((max(low, shadow[1]), high))
    return left
