"""The way that a fighter would walk to stand next to an enemy."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from rules.engine.board.routes import MAX_SEARCHED, find_route
from rules.engine.state.barriers import Barriers
from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.geometry import Cell, Space, between
from rules.engine.values.text import Refusal

MAX_TRIES = 12
"""How many enemies, and how many cells beside them, a proposal weighs: it is made at every push."""


def nearest_enemies(fight: AnyFight, hunter: AnyFighter) -> list[AnyFighter]:
    """The standing enemies whom it can see, nearest first, then those who have no token."""
    seen, board = fight.sides().facing(hunter.side), fight.board
    if board is None or board.known(hunter, hunter) is None:
        return seen
    nearest = board.by_distance(hunter, seen)[:MAX_TRIES]
    return nearest + [each for each in seen if board.space(each) is None]


def approach(
    board: Board, mover: AnyFighter, enemies: Sequence[AnyFighter]
) -> tuple[AnyFighter, list[Cell]] | None:
    """The enemy who is the shortest walk away, and a legal route to its side."""
    if (start := board.known(mover, mover)) is None:
        return None
    beside: dict[Cell, AnyFighter] = {}
    for enemy in reversed(enemies):
        if space := board.known(mover, enemy):
            corners = (
                (space.x - start.span, space.y - start.span),
                (space.x + space.span, space.y + space.span),
            )
            beside |= {cell: enemy for cell in between(*corners) if _is_beside(start.at(cell), space)}
    for cell in _nearest(board.barriers, start.cell, frozenset(beside)):
        if not board.obstacle(mover, start.at(cell), beside[cell]):
            with suppress(Refusal):
                return beside[cell], find_route(board, mover, [cell])
    return None


def _is_beside(one: Space, other: Space) -> bool:
    return max(one.gap(other)) == 1


@lru_cache(maxsize=512)
def _nearest(barriers: Barriers, start: Cell, goals: frozenset[Cell]) -> list[Cell]:
    reached = (cell for cell in islice(barriers.room(start), MAX_SEARCHED) if cell in goals)
    return list(islice(reached, min(len(goals), MAX_TRIES)))
