"""Areas that are placed on the map: a grenade's, a spell's, a power's."""

from collections.abc import Sequence
from math import ceil, dist, floor

from rules.engine.state.fight import Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.layout import OFF_THE_MAP
from rules.engine.state.terrain import MAX_CELLS
from rules.engine.values.geometry import Cell, Point, Space, between, burst
from rules.engine.values.text import Refusal, _

UNDER_FOG = _("That point is under the fog.")
WALLED_OFF = _("A wall or a closed door is in the way of that point.")


def is_fogged(board: Board, actor: AnyFighter, origin: Cell) -> bool:
    if not (0 <= origin[0] <= board.terrain.columns and 0 <= origin[1] <= board.terrain.rows):
        raise Refusal(OFF_THE_MAP)
    return actor.player and not any(map(board.fog.shows, burst(origin, 1)))


def is_walled_off(board: Board, start: Space, origin: Cell) -> bool:
    x, y = _short_of(origin, start.centre)
    return board.barriers.share_out_of_sight(start, Space(floor(x), floor(y))) == 1


def _short_of(origin: Cell, thrower: Point) -> Point:
    """What is aimed at the foot of a wall lands on the thrower's side of it."""
    x, y = (at + (0.01 if source > at else -0.01) for at, source in zip(origin, thrower, strict=True))
    return x, y


def unshielded(board: Board, start: Space, origin: Cell, cells: Sequence[Cell]) -> list[Cell]:
    """Of the cells around a grid point, those that no wall shields from it."""
    on_the_map = [cell for cell in cells if board.terrain.holds(Space(*cell))]
    return board.barriers.in_sight(_short_of(origin, start.centre), on_the_map)


def _around(board: Board, point: Point, reach: float) -> list[Cell]:
    (x, y), reach = point, min(reach, 2 * MAX_CELLS)
    corner = min(board.terrain.columns - 1, ceil(x + reach)), min(board.terrain.rows - 1, ceil(y + reach))
    return between((max(0, floor(x - reach)), max(0, floor(y - reach))), corner)


def circle(board: Board, start: Space, origin: Cell, radius: float) -> list[Cell]:
    """The cells whose centre is within a radius of a grid point, and at the least the four around it."""
    radius = max(radius, 0.75)
    cells = [cell for cell in _around(board, origin, radius) if dist(Space(*cell).centre, origin) <= radius]
    return unshielded(board, start, origin, cells)


def cone(board: Board, start: Space, towards: Cell, reach: int) -> list[Cell]:
    """A quarter circle from a token, as the game measures, that faces a grid point."""
    (x, y), apart = start.centre, board.fight.game.measure.apart
    dx, dy = towards[0] - x, towards[1] - y

    def is_inside(space: Space) -> bool:
        right, down = space.centre[0] - x, space.centre[1] - y
        return 0 < apart(start, space) <= reach and right * dx + down * dy >= abs(right * dy - down * dx)

    cells = [cell for cell in _around(board, start.centre, reach + start.span) if is_inside(Space(*cell))]
    return board.barriers.in_sight(start.centre, cells)


def standing_in(board: Board, cells: Sequence[Cell]) -> list[AnyFighter]:
    inside = set(cells)
    return [each for each, space in board.tokens() if not inside.isdisjoint(space.cells)]
