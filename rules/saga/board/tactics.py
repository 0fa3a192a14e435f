"""What follows from who stands where."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.engine.board import areas
from rules.engine.board.routes import find_route
from rules.engine.state.fight import Board
from rules.engine.values.geometry import Cell, Space, between, burst
from rules.engine.values.text import Refusal, Text, _
from rules.saga import equipment, totals
from rules.saga.actions import AreaAttack, Cover
from rules.saga.state import Fight, Fighter, in_play

_AUTOFIRE_RADIUS = 1
_APPROACHES_TRIED = 3


def cover(board: Board, attacker: Space, target: Space) -> Cover | None:
    hidden = board.barriers.share_out_of_sight(attacker, target)
    return "total" if hidden == 1 else "normal" if hidden else None


def obstacle(board: Board, actor: Fighter, start: Space, target: Fighter, *, melee: bool) -> Text | None:
    """Why the map keeps an action from its target. A token reaches as many squares as it is wide."""
    if target.id == actor.id:
        return None
    if reason := board.obstacle(actor, start, target):
        return reason
    space = board.known(actor, target)
    return _("{who} is out of reach.", who=target) if melee and space and not reaches(start, space) else None


def can_strike(fight: Fight, actor: Fighter, target: Fighter, *, melee: bool) -> bool:
    """Off the map, anyone is in reach."""
    start = fight.board and fight.board.known(actor, actor)
    return not (fight.board and start and obstacle(fight.board, actor, start, target, melee=melee))


def is_near(fight: Fight, user: Fighter, other: Fighter, reach: int) -> bool:
    """In sight and, unless `reach` is 0, within so many squares. Off the map, everyone is."""
    board = fight.board
    if not (board and (start := board.space(user)) and (space := board.space(other))):
        return True
    return cover(board, start, space) != "total" and (not reach or sum(start.gap(space)) <= reach)


def reaches(attacker: Space, target: Space) -> bool:
    return max(attacker.gap(target)) <= attacker.span


def flanks(board: Board, actor: Fighter, start: Space, target: Fighter) -> bool:
    """With an ally on the opposite side or corner."""
    space = board.known(actor, target)
    if space is None or not start.touches(space) or (side := start.side_of(space)) == (0, 0):
        return False
    return any(ally.side_of(space) == (-side[0], -side[1]) for ally in _engaging(board, actor, target))


def in_melee(board: Board, actor: Fighter, target: Fighter) -> bool:
    """Whether the target is next to one of the shooter's allies."""
    return any(_engaging(board, actor, target))


def _engaging(board: Board, actor: Fighter, target: Fighter) -> Iterator[Space]:
    """The hidden are left out: their bonus would give them away."""
    space = board.space(target)
    for ally in board.fight.allies(actor):
        near = None if ally.id in (actor.id, target.id) or ally.hidden else board.known(actor, ally)
        if space and near and near.touches(space) and cover(board, near, space) != "total":
            yield near


def charge_route(board: Board, actor: Fighter, start: Space, target: Space) -> list[Cell]:
    """A charge's way to the nearest free square beside its target, if its speed allows one."""
    if start.touches(target) or sum(start.gap(target)) > totals.speed(board.fight, actor) + 2:
        return []
    for cell in beside(board, start, target):
        with suppress(Refusal):
            route = find_route(board, actor, [cell], start)
            if board.fight.game.measure.walked(route) <= totals.speed(board.fight, actor):
                return route
    return []


def beside(board: Board, start: Space, target: Space) -> list[Cell]:
    """The few nearest places from which a token would touch another, with no wall between them."""
    corner = target.x - start.span, target.y - start.span
    around = map(start.at, between(corner, (target.x + target.span, target.y + target.span)))
    spaces = sorted(around, key=lambda space: sum(Space(*space.cell).gap(Space(*start.cell))))
    taken = [space for each, space in board.tokens() if each.active and board.shown(each) and space != start]
    free = (
        space.cell
        for space in spaces
        if board.terrain.holds(space) and not any(map(space.overlaps, (target, *taken)))
        if cover(board, space, target) != "total"
    )
    return list(islice(free, _APPROACHES_TRIED))


def radius(actor: Fighter, attack: AreaAttack) -> int:
    return _AUTOFIRE_RADIUS if equipment.uses_autofire(actor, attack) else attack.radius


def area(board: Board, actor: Fighter, start: Space, attack: AreaAttack, origin: Cell) -> list[Cell]:
    """The squares around a grid point that no wall shields from it."""
    return areas.unshielded(board, start, origin, burst(origin, radius(actor, attack)))


def caught(board: Board, cells: Sequence[Cell]) -> list[Fighter]:
    return list(filter(in_play, areas.standing_in(board, cells)))
