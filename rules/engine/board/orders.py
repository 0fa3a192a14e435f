"""What a squad's order means for one member: whom it goes for, and where it may walk."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.engine.board.approach import MAX_TRIES, approach
from rules.engine.board.routes import find_route
from rules.engine.board.sight import is_in_darkness
from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.squads import given_order, order_of
from rules.engine.values.geometry import Cell, Space
from rules.engine.values.text import Refusal

SPREAD_CELLS = 6
"""A squad spreads over the enemies who are no more than this much farther than the nearest."""
MAX_CELLS_WEIGHED = 200


def stance_of(fight: AnyFight, fighter: AnyFighter) -> str:
    return order.stance if (order := given_order(fight, fighter)) else "advance"


def ordered_target(fight: AnyFight, fighter: AnyFighter) -> AnyFighter | None:
    """Whom it attacks where there is no map. There, the nearest is the first of the other side."""
    if (order := given_order(fight, fighter)) is None or order.aim == "spread":
        return fight.likely_target(fighter)
    seen = fight.sides().facing(fighter.side)
    if order.aim == "nearest":
        return next(iter(seen), None)
    return next((each for each in seen if each.id == order.focus), None) or fight.likely_target(fighter)


def as_ordered(fight: AnyFight, fighter: AnyFighter, nearest: list[AnyFighter]) -> list[AnyFighter]:
    """Its enemies on a map, given nearest first, as its order ranks them. A squad ignores the unseen."""
    board, order = fight.board, order_of(fight, fighter)
    if order is None or board is None or (start := board.space(fighter)) is None:
        return nearest
    seen = [each for each in nearest if _is_noticed(board, fighter, start, each)]
    standing = fight.sides().facing(fighter.side)
    if order.aim == "focus" and (focus := [each for each in standing if each.id == order.focus]):
        return focus if order.stance == "advance" else focus + [each for each in seen if each not in focus]
    gaps = {each: max(start.gap(space)) for each in seen if (space := board.space(each))}
    if order.aim == "nearest" or not gaps:
        return seen
    near = [each for each in standing if each in gaps and gaps[each] <= min(gaps.values()) + SPREAD_CELLS]
    first = near[fight.sides().places.get(fighter.id, 0) % len(near)]
    return [first, *(each for each in seen if each is not first)]


def _is_noticed(board: Board, fighter: AnyFighter, start: Space, enemy: AnyFighter) -> bool:
    """It is in sight, or near enough to touch in the dark."""
    if board.obstacle(fighter, start, enemy):
        return False
    space = board.space(enemy)
    return space is None or max(start.gap(space)) <= 1 or not is_in_darkness(board.fight, fighter, enemy)


def advance(
    board: Board, mover: AnyFighter, enemies: Sequence[AnyFighter]
) -> tuple[AnyFighter, list[Cell]] | None:
    """Like `approach`, but to the enemy that its order puts first, and only if its order is to advance."""
    if (order := order_of(board.fight, mover)) is None:
        return approach(board, mover, enemies)
    if order.stance != "advance":
        return None
    return approach(board, mover, enemies[:1]) or approach(board, mover, enemies[1:])


def retreats(board: Board, mover: AnyFighter, reach: float) -> Iterator[list[Cell]]:
    """If its order is to fall back: legal routes of at most `reach` cells, the safest first."""
    fight, start = board.fight, board.space(mover)
    if start is None or stance_of(fight, mover) != "fall_back":
        return
    threats = [space for each in fight.sides().facing(mover.side) if (space := board.space(each))]

    def safety(place: Space) -> int:
        return min((sum(place.gap(space)) for space in threats), default=0)

    around = map(start.at, islice(board.barriers.room(start.cell), MAX_CELLS_WEIGHED))
    taken = [space for each, space in board.tokens() if each.active and not each.hidden]
    places = [each for each in around if sum(start.gap(each)) <= reach and not any(map(each.overlaps, taken))]
    safer = [each for each in places if safety(each) > safety(start)]
    for place in sorted(safer, key=safety, reverse=True)[:MAX_TRIES]:
        with suppress(Refusal):
            if fight.game.measure.walked(route := find_route(board, mover, [place.cell])) <= reach:
                yield route
