"""The move that the table proposes to a fighter who can attack nobody from where it stands."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from rules.engine.board.routes import find_route
from rules.engine.state.fight import Board
from rules.engine.values.fields import Json
from rules.engine.values.geometry import Cell, Space
from rules.engine.values.text import Refusal
from rules.saga import totals
from rules.saga.board import tactics
from rules.saga.state import Fighter

MAX_CELLS_SEARCHED = 4000


def move_closer(
    board: Board,
    mover: Fighter,
    targets: Iterable[Fighter],
    can_attack_from: Callable[[Space, Fighter], bool],
) -> Json:
    """Towards the first reachable target, stopping at the first place that it can attack from."""
    start, speed = board.known(mover, mover), totals.speed(board.fight, mover)
    if start is None or not speed:
        return None
    for target, route in _routes(board, mover, start, targets):
        stops = list(_stops(board, mover, start, route, speed))
        if stops:
            end = next((cell for cell in stops if can_attack_from(start.at(cell), target)), stops[-1])
            walked = board.fight.game.measure.walked(find_route(board, mover, [end]))
            return {"do": "move", "path": [list(end)], "distance": int(walked)}
    return None


def _routes(
    board: Board, mover: Fighter, start: Space, targets: Iterable[Fighter]
) -> Iterator[tuple[Fighter, list[Cell]]]:
    # A search for a way that does not exist is slow, and this rules most of them out at once.
    room = set(islice(board.barriers.room(start.cell), MAX_CELLS_SEARCHED))
    for target in targets:
        space = board.known(mover, target)
        for cell in filter(room.__contains__, tactics.beside(board, start, space) if space else ()):
            with suppress(Refusal):
                yield target, find_route(board, mover, [cell])


def _stops(board: Board, mover: Fighter, start: Space, route: list[Cell], speed: int) -> Iterator[Cell]:
    """The places along a route that one move reaches, and where nobody that it knows of stands."""
    others = (each for each in board.fight.active if each is not mover)
    taken = [space for each in others if (space := board.known(mover, each))]
    for steps in range(1, len(route)):
        if board.fight.game.measure.walked(route[: steps + 1]) > speed:
            return
        if not any(map(start.at(route[steps]).overlaps, taken)):
            yield route[steps]
