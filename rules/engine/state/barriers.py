"""A map's walls as they stand now, and how they block movement and lines of fire."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import dist, floor
from typing import TypeAlias

from msgspec.structs import replace

from rules.engine.state.terrain import Terrain, Wall, WallIndex
from rules.engine.values.geometry import (
    SIDES,
    Cell,
    Point,
    Segment,
    Space,
    between,
    crosses,
    middle,
    nearest_point,
    pieces,
)

# Lines of fire run just inside a token's corners, so a wall that it stands along hides nothing.
_INSET = 0.05
_CRACK = 0.01
"""In cells. Map makers round to the pixel, so a wall that ends this close to another meets it."""
_MAX_WELDED = 100
"""Pieces in one cell. Each is compared with every other."""

Changes: TypeAlias = tuple[tuple[int, Wall | None], ...]
"""By number, what the GM has drawn, moved or erased."""


class Barriers:
    """A terrain with its changes laid over it. Making one costs as much as the changes, whatever the map."""

    def __init__(self, terrain: Terrain, changes: Changes = (), swung: tuple[int, ...] = ()) -> None:
        self.terrain = terrain
        self.changes = dict(changes)
        for number in swung:
            if (door := self.wall(number)) and door.is_door:
                self.changes[number] = replace(door, closed=not door.closed)
        self._drawn = _index_of(changes)
        self._redrawn = {number for number, _wall in changes}
        self._opaque: dict[Cell, list[Segment]] = {}

    def wall(self, number: int) -> Wall | None:
        if number in self.changes:
            return self.changes[number]
        return self.terrain.numbered[number] if 0 <= number < len(self.terrain.numbered) else None

    @cached_property
    def walls(self) -> dict[int, Wall]:
        """All of them, which takes time on a large map."""
        every = dict(enumerate(self.terrain.numbered)) | self.changes
        return {number: wall for number, wall in every.items() if wall}

    def pieces_in(self, cell: Cell) -> Iterator[tuple[int, Wall, Segment]]:
        """What lies in a cell or along its sides."""
        laid = (each for each in self.terrain.index.pieces.get(cell, ()) if each[0] not in self._redrawn)
        for number, piece in (*laid, *self._drawn.pieces.get(cell, ())):
            if wall := self.wall(number):
                yield number, wall, piece

    def opaque_in(self, cell: Cell) -> Sequence[Segment]:
        if cell not in self.terrain.index.pieces and cell not in self._drawn.pieces:
            return ()
        if cell not in self._opaque:
            found = [(wall, piece) for _number, wall, piece in self.pieces_in(cell) if wall.is_opaque]
            self._opaque[cell] = [piece for _wall, piece in found]
            if len(found) <= _MAX_WELDED:
                ends = Counter(
                    end
                    for wall, piece in found
                    for end in wall.line
                    if min(dist(end, each) for each in piece) < 1e-9
                )
                self._opaque[cell] += (
                    weld for end, count in ends.items() if count == 1 for weld in self._welds(end)
                )
        return self._opaque[cell]

    def _welds(self, end: Point) -> Iterator[Segment]:
        x, y = end
        for cell in between((floor(x - _CRACK), floor(y - _CRACK)), (floor(x + _CRACK), floor(y + _CRACK))):
            for _number, wall, piece in self.pieces_in(cell):
                if (
                    wall.is_opaque
                    and end not in wall.line
                    and 1e-9 < dist(end, meeting := nearest_point(piece, end)) < _CRACK
                ):
                    yield end, meeting

    def lets_step(self, start: Cell, end: Cell) -> bool:
        """To a neighbouring cell. Nobody cuts a wall's corner."""
        if start[0] != end[0] and start[1] != end[1]:
            corners = (start[0], end[1]), (end[0], start[1])
            return all(self.lets_step(start, each) and self.lets_step(each, end) for each in corners)
        pair = (start, end) if start < end else (end, start)
        if pair not in self.terrain.index.parting and pair not in self._drawn.parting:
            return True
        return not any(wall.closed for wall in self._parting(pair))

    def _parting(self, pair: tuple[Cell, Cell]) -> Iterator[Wall]:
        laid = (number for number in self.terrain.index.parting.get(pair, ()) if number not in self._redrawn)
        return filter(None, map(self.wall, (*laid, *self._drawn.parting.get(pair, ()))))

    def room(self, start: Cell, *, through_doors: bool = True) -> Iterator[Cell]:
        """Every cell that can be walked to, nearest first."""
        cells, found = [start], {start}
        for cell in cells:
            yield cell
            for neighbour in _neighbours(self, cell):
                if neighbour not in found and (
                    through_doors or not any(self._parting((min(cell, neighbour), max(cell, neighbour))))
                ):
                    found.add(neighbour)
                    cells.append(neighbour)

    def neighbours(self, cell: Cell) -> list[Cell]:
        around = ((cell[0] + dx, cell[1] + dy) for dx, dy in SIDES)
        return [each for each in around if self.terrain.holds(Space(*each)) and self.lets_step(cell, each)]

    def is_clear(self, line: Segment, but: Segment | None = None) -> bool:
        """It reads only the cells along the line, as far as the first wall. One door may be left out."""
        if not (self.terrain.numbered or self.changes):
            return True
        tried = set[Cell]()
        for x, y in (end for piece in pieces(line) for end in piece):
            cells = {(floor(x + dx), floor(y + dy)) for dx in (-1e-6, 1e-6) for dy in (-1e-6, 1e-6)} - tried
            tried |= cells
            for cell in filter(self.opaque_in, cells):
                walls = (wall for _number, wall, _piece in self.pieces_in(cell))
                if any(wall.is_opaque and wall.line != but and crosses(line, wall.line) for wall in walls):
                    return False
        return True

    def in_sight(self, eye: Point, cells: Sequence[Cell]) -> list[Cell]:
        return [cell for cell in cells if self.is_clear((eye, middle(cell)))]

    def share_out_of_sight(self, attacker: Space, target: Space) -> float:
        """The share of a target's corners that are out of sight from the attacker's best corner."""
        return _share_out_of_sight(self, attacker, target)


barriers_of = lru_cache(maxsize=32)(Barriers)
# In a crowd, every fighter searches the same floor.
_neighbours = lru_cache(maxsize=16_384)(Barriers.neighbours)


@lru_cache(maxsize=16)
def _index_of(changes: Changes) -> WallIndex:
    return WallIndex((number, wall) for number, wall in changes if wall)


@lru_cache(maxsize=4096)
def _share_out_of_sight(barriers: Barriers, attacker: Space, target: Space) -> float:
    marks, least = _viewpoints(barriers, target), 1.0
    for eye in _viewpoints(barriers, attacker):
        least = least and min(least, sum(not barriers.is_clear((eye, mark)) for mark in marks) / len(marks))
    return least


def _corners(space: Space) -> list[Point]:
    offsets = (_INSET, space.span - _INSET)
    return [(space.x + dx, space.y + dy) for dx in offsets for dy in offsets]


def _viewpoints(barriers: Barriers, space: Space) -> list[Point]:
    """Its corners, but for those that a wall across its own cell cuts off."""
    centre = middle((space.x + space.span // 2, space.y + space.span // 2))
    return [corner for corner in _corners(space) if barriers.is_clear((centre, corner))] or [centre]
