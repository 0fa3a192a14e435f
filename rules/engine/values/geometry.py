"""Points, cells and lines. Cell (x, y) is the unit square whose top left corner is the point (x, y)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, floor, hypot
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]
Segment: TypeAlias = tuple[Point, Point]

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))

# A hair off the true middle, so that a wall drawn through it leaves the cell on one side.
_MIDDLE = (0.50011, 0.50029)


class Space(NamedTuple):
    """The square of cells that a token covers."""

    x: int
    y: int
    span: int = 1

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def cells(self) -> list[Cell]:
        return [(self.x + dx, self.y + dy) for dy in range(self.span) for dx in range(self.span)]

    @property
    def centre(self) -> Point:
        return self.x + self.span / 2, self.y + self.span / 2

    def at(self, cell: Cell) -> "Space":
        return Space(*cell, self.span)

    def gap(self, other: "Space") -> Cell:
        """How many columns and rows lie from its nearest cell to the other's."""
        return (
            max(0, other.x - self.x - self.span + 1, self.x - other.x - other.span + 1),
            max(0, other.y - self.y - self.span + 1, self.y - other.y - other.span + 1),
        )

    def overlaps(self, other: "Space") -> bool:
        return -self.span < self.x - other.x < other.span and -self.span < self.y - other.y < other.span

    def touches(self, other: "Space") -> bool:
        return max(self.gap(other)) <= 1

    def side_of(self, other: "Space") -> Cell:
        """Where it lies around another: −1, 0 or 1 along each axis."""
        return (
            (self.x >= other.x + other.span) - (self.x + self.span <= other.x),
            (self.y >= other.y + other.span) - (self.y + self.span <= other.y),
        )


def middle(cell: Cell) -> Point:
    return cell[0] + _MIDDLE[0], cell[1] + _MIDDLE[1]


def length(segment: Segment) -> float:
    (ax, ay), (bx, by) = segment
    return hypot(bx - ax, by - ay)


def along(segment: Segment, share: float) -> Point:
    (ax, ay), (bx, by) = segment
    return ax + (bx - ax) * share, ay + (by - ay) * share


def nearest_point(segment: Segment, point: Point, inset: float = 0) -> Point:
    """On a segment, short of its ends by this share of its length."""
    (ax, ay), (bx, by) = segment
    share = ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / (length(segment) ** 2 or 1)
    return along(segment, max(inset, min(1 - inset, share)))


def crosses(one: Segment, other: Segment) -> bool:
    """Touching counts, so that nothing slips through the joint of two walls. Running alongside does not."""
    first, second = _turn(one, other[0]), _turn(one, other[1])
    return first != second and first * second <= 0 and _turn(other, one[0]) * _turn(other, one[1]) <= 0


def _turn(segment: Segment, point: Point) -> float:
    (ax, ay), (bx, by) = segment
    return (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)


def clip(segment: Segment, width: float, height: float) -> Segment | None:
    """The part that lies on a map of this size."""
    enters, leaves = 0.0, 1.0
    for start, end, limit in zip(*segment, (width, height), strict=True):
        if start != end:
            low, high = sorted((-start / (end - start), (limit - start) / (end - start)))
            enters, leaves = max(enters, low), min(leaves, high)
        elif not 0 <= start <= limit:
            return None
    if enters >= leaves or segment[0] == segment[1]:
        return None
    return along(segment, enters), along(segment, leaves) if leaves < 1 else segment[1]


def pieces(segment: Segment) -> Iterator[Segment]:
    """A segment cut at every grid line."""
    cuts = {0.0, 1.0}
    for start, end in zip(*segment, strict=True):
        lines = range(floor(min(start, end)) + 1, ceil(max(start, end)))
        cuts.update((line - start) / (end - start) for line in lines)
    return pairwise(along(segment, share) for share in sorted(cuts))


def separated_cells(segment: Segment) -> Iterator[tuple[Cell, Cell]]:
    """Each pair of neighbouring cells whose middles it parts, the left or upper one first."""
    (ax, ay), (bx, by) = ((x - _MIDDLE[0], y - _MIDDLE[1]) for x, y in segment)
    for y in range(ceil(min(ay, by)), ceil(max(ay, by))):
        x = floor(ax + (bx - ax) * (y - ay) / (by - ay))
        yield (x, y), (x + 1, y)
    for x in range(ceil(min(ax, bx)), ceil(max(ax, bx))):
        y = floor(ay + (by - ay) * (x - ax) / (bx - ax))
        yield (x, y), (x, y + 1)


def between(one: Cell, other: Cell) -> list[Cell]:
    """The rectangle that has these two for opposite corners."""
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def burst(origin: Cell, radius: int) -> list[Cell]:
    """The cells within a radius of a grid point, when a diagonal counts twice."""
    x, y = origin
    return [
        (x + dx, y + dy)
        for dy in range(-radius, radius)
        for dx in range(-radius, radius)
        if abs(dx + 0.5) + abs(dy + 0.5) <= radius
    ]


def diagonals(route: Sequence[Cell]) -> int:
    return sum(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(route))
