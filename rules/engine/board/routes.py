"""The way that a token walks from one cell to another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise, takewhile

from rules.engine.state.barriers import Barriers
from rules.engine.state.fight import Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.fog import Fog
from rules.engine.state.layout import OFF_THE_MAP
from rules.engine.values.geometry import CORNERS, SIDES, Cell, Space
from rules.engine.values.text import Refusal, _

MAX_WAYPOINTS = 12
MAX_SEARCHED = 8000
"""A search runs while the fight is locked, so a way through a longer maze is taken in stages."""

NO_WAY = _("There is no way there: a wall, a closed door, an enemy or the fog is in the way.")


def find_route(
    board: Board, mover: AnyFighter, path: Sequence[Cell], start: Space | None = None
) -> list[Cell]:
    """The cells that a token would walk through to reach each waypoint in turn.

    A player's way goes by the doors as the party last saw them, or it would tell what has become of them.
    """
    if (start := start or board.known(mover, mover)) is None:
        raise Refusal(_("{who} is not on the map.", who=mover))
    if not all(board.terrain.holds(start.at(cell)) for cell in path):
        raise Refusal(OFF_THE_MAP)
    others = [
        (each, space)
        for each in board.fight.active
        if each is not mover and not each.hidden and (space := board.known(mover, each))
    ]
    if path and any(map(start.at(path[-1]).overlaps, (space for _other, space in others))):
        raise Refusal(_("Someone is standing there."))
    held = _cells_of(tuple(space for each, space in others if each.side != mover.side))
    barriers, fog = (board.barriers_as_seen, board.fog) if mover.player else (board.barriers, None)
    walkable = _Walkable(barriers, fog, held, start.span)
    route = [start.cell]
    for waypoint in path:
        if (leg := _leg(walkable, route[-1], waypoint, board.fight.game.measure.diagonal)) is None:
            raise Refusal(NO_WAY)
        route += leg[1:]
    return route


def follow(board: Board, mover: AnyFighter, route: list[Cell]) -> list[Cell]:
    """Move a token, and return the part of the route that it walked: a door shut out of sight stops it."""
    span = board.span(mover)
    walkable = _Walkable(board.barriers, None, frozenset(), span)
    open_steps = takewhile(lambda step: walkable.lets_step(*step), pairwise(route))
    walked = [route[0], *(end for _start, end in open_steps)]
    if walked != route:
        others = [space for each, space in board.tokens() if each is not mover and board.shown(each)]
        while len(walked) > 1 and any(map(Space(*walked[-1], span).overlaps, others)):
            walked.pop()
    board.layout.places[mover.id] = walked[-1]
    return walked


@lru_cache(maxsize=32)
def _cells_of(spaces: tuple[Space, ...]) -> frozenset[Cell]:
    return frozenset(cell for space in spaces for cell in space.cells)


@dataclass(frozen=True, slots=True)
class _Walkable:
    """Where one token can tread. A player's way keeps out of the fog, or it would trace the walls there."""

    barriers: Barriers
    fog: Fog | None
    held: frozenset[Cell]
    span: int

    def takes(self, cell: Cell) -> bool:
        space = Space(*cell, self.span)
        return self.barriers.terrain.holds(space) and all(
            each not in self.held and (self.fog is None or self.fog.shows(each)) for each in space.cells
        )

    def lets_step(self, start: Cell, end: Cell) -> bool:
        starts, ends = Space(*start, self.span).cells, Space(*end, self.span).cells
        return self.takes(end) and all(map(self.barriers.lets_step, starts, ends))


@lru_cache(maxsize=256)
def _leg(walkable: _Walkable, start: Cell, goal: Cell, diagonal: float) -> list[Cell] | None:
    return shortest(start, goal, walkable.lets_step, diagonal) if walkable.takes(goal) else None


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
    while frontier and len(settled) < MAX_SEARCHED:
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
