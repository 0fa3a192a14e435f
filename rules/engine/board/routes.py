"""The shortest way from one cell to another."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from rules.engine.board.geometry import CORNERS, SIDES, Cell

MOST_SEARCHED = 8000
"""A search runs while the fight is locked, so a way through a longer maze is taken in stages."""


def shortest(
    start: Cell, goal: Cell, lets_step: Callable[[Cell, Cell], bool], diagonal: float
) -> list[Cell] | None:
    """Every cell on the way, both ends included. Of ways that cost the same, it takes the straightest."""
    # Where a diagonal costs as much as going round, it is still the step that people would take.
    diagonal -= 0.0001

    def rank(cell: Cell, spent: float) -> tuple[float, int]:
        dx, dy = goal[0] - cell[0], goal[1] - cell[1]
        least = abs(abs(dx) - abs(dy)) + diagonal * min(abs(dx), abs(dy))
        return round(spent + least, 6), abs(dx * (goal[1] - start[1]) - dy * (goal[0] - start[0]))

    costs, sources = {start: 0.0}, dict[Cell, Cell]()
    frontier, settled = [(rank(start, 0), start)], set[Cell]()
    while frontier and len(settled) < MOST_SEARCHED:
        _rank, cell = heappop(frontier)
        if cell == goal:
            return _retrace(goal, sources)
        if cell in settled:
            continue
        settled.add(cell)
        for dx, dy in SIDES + CORNERS:
            step, cost = (cell[0] + dx, cell[1] + dy), costs[cell] + (diagonal if dx and dy else 1)
            if cost + 1e-9 < costs.get(step, cost + 1) and lets_step(cell, step):
                costs[step], sources[step] = cost, cell
                heappush(frontier, (rank(step, cost), step))
    return None


def _retrace(goal: Cell, sources: dict[Cell, Cell]) -> list[Cell]:
    route = [goal]
    while route[-1] in sources:
        route.append(sources[route[-1]])
    return route[::-1]


def diagonals(route: Sequence[Cell]) -> int:
    return sum(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(route))
