"""What follows from who stands where."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.engine.board.geometry import Cell, Point, Space, between, burst
from rules.engine.board.state import OFF_THE_MAP, Board
from rules.engine.text import Refusal, _
from rules.saga import totals
from rules.saga.actions import AreaAttack, Cover
from rules.saga.state import Fighter, in_play

_AUTOFIRE_RADIUS = 1
_APPROACHES_TRIED = 3


def cover(board: Board, attacker: Space, target: Space) -> Cover | None:
    hidden = board.barriers.shelter(attacker, target)
    return "total" if hidden == 1 else "normal" if hidden else None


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
        near = None if ally in (actor, target) or ally.hidden else board.known(actor, ally)
        if space and near and near.touches(space) and cover(board, near, space) != "total":
            yield near


def run_up(board: Board, actor: Fighter, start: Space, target: Space) -> list[Cell]:
    """A charge's way to the nearest free square beside its target, if its speed allows one."""
    if start.touches(target):
        return []
    corner, far_corner = (
        (target.x - start.span, target.y - start.span),
        (target.x + target.span, target.y + target.span),
    )
    beside = sorted(between(corner, far_corner), key=lambda cell: sum(Space(*cell).gap(Space(*start.cell))))
    for cell in beside[:_APPROACHES_TRIED]:
        with suppress(Refusal):
            route = board.route(actor, [cell], start)
            if board.fight.game.measure.walked(route) <= totals.speed(board.fight, actor):
                return route
    return []


def area(board: Board, actor: Fighter, start: Space, attack: AreaAttack, origin: Cell) -> list[Cell]:
    """The squares around a grid point that no wall shields from it."""
    if not (0 <= origin[0] <= board.terrain.columns and 0 <= origin[1] <= board.terrain.rows):
        raise Refusal(OFF_THE_MAP)
    if actor.player and not any(map(board.fog.shows, burst(origin, 1))):
        raise Refusal(_("That point is under the fog."))
    cells = burst(origin, _AUTOFIRE_RADIUS if attack.autofire else attack.radius)
    on_the_map = [cell for cell in cells if board.terrain.holds(Space(*cell))]
    return board.barriers.in_sight(_short_of(origin, start.centre), on_the_map)


def _short_of(origin: Cell, thrower: Point) -> Point:
    """A grenade aimed at the foot of a wall lands on the thrower's side of it."""
    x, y = (at + (0.01 if source > at else -0.01) for at, source in zip(origin, thrower, strict=True))
    return x, y


def caught(board: Board, cells: Sequence[Cell]) -> list[Fighter]:
    inside = set(cells)
    return [each for each, space in board.tokens() if in_play(each) and not inside.isdisjoint(space.cells)]
