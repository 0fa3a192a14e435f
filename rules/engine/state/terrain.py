"""A map's walls, doors and windows, and how they block movement and sight."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

from msgspec import Struct

from rules.engine.values.geometry import SIDES, Cell, Point, Segment, Space, crosses, middle, separated_cells

# Sight runs between points just inside a token's corners, so a wall that it stands along hides nothing.
_INSET = 0.05


class Door(Struct, frozen=True):
    line: Segment
    closed: bool = True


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

    def holds(self, space: Space) -> bool:
        return 0 <= space.x <= self.columns - space.span and 0 <= space.y <= self.rows - space.span

    @cached_property
    def walled(self) -> frozenset[tuple[Cell, Cell]]:
        return frozenset(chain.from_iterable(map(separated_cells, chain(self.walls, self.windows))))

    def barriers(self, closed: Iterable[Door]) -> "Barriers":
        return _barriers(self, tuple(door.line for door in closed))


class Barriers:
    """A terrain's walls, with the doors that are closed now."""

    def __init__(self, terrain: Terrain, doors: Sequence[Segment]) -> None:
        self.terrain = terrain
        self._lines = [*terrain.walls, *doors]
        self._blocked = terrain.walled.union(*map(separated_cells, doors))

    def lets_step(self, start: Cell, end: Cell) -> bool:
        """To a neighbouring cell. Nobody cuts a wall's corner."""
        if start[0] != end[0] and start[1] != end[1]:
            corners = (start[0], end[1]), (end[0], start[1])
            return all(self.lets_step(start, each) and self.lets_step(each, end) for each in corners)
        return (start, end) not in self._blocked and (end, start) not in self._blocked

    def room(self, start: Cell) -> Iterator[Cell]:
        """Every cell that can be walked to, nearest first."""
        cells, found = [start], {start}
        for cell in cells:
            yield cell
            for neighbour in _neighbours(self, cell):
                if neighbour not in found:
                    found.add(neighbour)
                    cells.append(neighbour)

    def neighbours(self, cell: Cell) -> list[Cell]:
        around = ((cell[0] + dx, cell[1] + dy) for dx, dy in SIDES)
        return [each for each in around if self.terrain.holds(Space(*each)) and self.lets_step(cell, each)]

    def in_sight(self, eye: Point, cells: Sequence[Cell]) -> list[Cell]:
        near = self._near([eye, *map(middle, cells)])
        return [cell for cell in cells if _is_clear((eye, middle(cell)), near)]

    def share_out_of_sight(self, attacker: Space, target: Space) -> float:
        """The share of a target's corners that are out of sight from the attacker's best corner."""
        near = self._near([*_corners(attacker), *_corners(target)])
        marks = _viewpoints(target, near)
        return min(
            sum(not _is_clear((eye, mark), near) for mark in marks) / len(marks)
            for eye in _viewpoints(attacker, near)
        )

    def _near(self, points: Sequence[Point]) -> list[Segment]:
        xs, ys = zip(*points, strict=True)
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        return [
            (a, b)
            for a, b in self._lines
            if (a[0] >= left or b[0] >= left) and (a[0] <= right or b[0] <= right)
            if (a[1] >= top or b[1] >= top) and (a[1] <= bottom or b[1] <= bottom)
        ]


_barriers = lru_cache(maxsize=32)(Barriers)
# In a crowd, every fighter searches the same floor.
_neighbours = lru_cache(maxsize=16_384)(Barriers.neighbours)


def _is_clear(line: Segment, walls: Sequence[Segment]) -> bool:
    return not any(crosses(line, wall) for wall in walls)


def _corners(space: Space) -> list[Point]:
    offsets = (_INSET, space.span - _INSET)
    return [(space.x + dx, space.y + dy) for dx in offsets for dy in offsets]


def _viewpoints(space: Space, walls: Sequence[Segment]) -> list[Point]:
    """Its corners, but for those that a wall across its own cell cuts off."""
    centre = middle((space.x + space.span // 2, space.y + space.span // 2))
    return [corner for corner in _corners(space) if _is_clear((centre, corner), walls)] or [centre]
