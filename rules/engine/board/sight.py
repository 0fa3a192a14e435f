"""Who sees whom, and what the party sees together."""

from collections.abc import Iterator

from rules.engine.board.rays import View, lit_by, view_from, within
from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import PARTY, AnyFighter
from rules.engine.state.fog import Fog, Mask, mask_of
from rules.engine.state.terrain import Light
from rules.engine.values.geometry import Space
from rules.engine.values.text import _

IN_DARKNESS = _("In darkness")


def dark_sight(board: Board, fighter: AnyFighter) -> float:
    """In cells."""
    return board.layout.dark_sight.get(fighter.id, board.fight.game.measure.dark_sight(fighter))


def _lights(board: Board) -> Iterator[Light]:
    """The light of someone whom the GM hides would give them away."""
    yield from board.lights
    for who, reach in board.layout.carried.items():
        bearer = board.fight.fighters.get(who)
        if reach and bearer and not bearer.hidden_by_gm and (space := board.space(bearer)):
            yield Light(space.centre, reach)


def seen_from(board: Board, fighter: AnyFighter, space: Space) -> Mask:
    """The cells that a fighter would see from a place."""
    view = view_from(board.barriers, space.centre)
    if not board.layout.dark:
        return view.cells
    return view.cells & _bright(board, fighter, space, view)


def _bright(board: Board, fighter: AnyFighter, space: Space, view: View) -> Mask:
    """Of the cells in a view, at least those that are lit or within a fighter's dark sight."""
    reach = dark_sight(board, fighter)
    bright = within(board.terrain, space.centre, reach) if reach else 0
    for light in filter(view.may_be_lit_by, _lights(board)):
        bright |= lit_by(board.barriers, light)
    return bright


def _cells_of(board: Board, space: Space) -> Mask:
    return mask_of(space.cells, board.terrain.columns, board.terrain.rows)


def sees(board: Board, fighter: AnyFighter, other: AnyFighter) -> bool:
    """Anyone off the map sees and is seen."""
    start, space = board.space(fighter), board.space(other)
    return not (start and space) or bool(seen_from(board, fighter, start) & _cells_of(board, space))


def is_in_darkness(
    fight: AnyFight, fighter: AnyFighter, other: AnyFighter, start: Space | None = None
) -> bool:
    """Whether it is for want of light that a fighter cannot see another."""
    board = fight.board
    if board is None or not board.layout.dark or fighter.id == other.id:
        return False
    start, space = start or board.space(fighter), board.space(other)
    if start is None or space is None:
        return False
    body = View(_cells_of(board, space), (space.x, space.y, space.x + space.span, space.y + space.span))
    facing = body.cells & view_from(board.barriers, start.centre).cells or body.cells
    return not facing & _bright(board, fighter, start, body)


def look(fight: AnyFight, *, explores: bool) -> None:
    """After each step: note what the party sees, and keep from the players the enemies whom it never has."""
    board = fight.board
    if board and board.layout.sight:
        _survey(board, explores=explores)
    for fighter in fight.fighters.values():
        if board is None or fighter.side == PARTY or fighter.player:
            # Taking a map away gives away nobody who was lurking on it.
            fighter.unseen = False
        elif fighter.unseen or (board.layout.sight and not fighter.hidden and not fighter.seen_as):
            space = board.space(fighter)
            fighter.hidden = fighter.unseen = not (space and any(map(board.out_of_sight.shows, space.cells)))


def _survey(board: Board, *, explores: bool) -> None:
    layout, columns, rows, seen = board.layout, board.terrain.columns, board.terrain.rows, 0
    layout.eyes_shut = {who: cell for who, cell in layout.eyes_shut.items() if layout.places.get(who) == cell}
    for fighter in board.fight.present:
        watches = fighter.player or (fighter.side == PARTY and not fighter.hidden)
        if watches and fighter.id not in layout.eyes_shut and (space := board.space(fighter)):
            seen |= _cells_of(board, space) | (seen_from(board, fighter, space) if fighter.active else 0)
    seen &= ~board.covered.mask
    layout.out_of_sight = Fog.everywhere(columns, rows).lifted(seen).packed
    if explores:
        layout.fog = board.fog.packed
    for number in set(layout.swung).symmetric_difference(layout.swung_as_seen):
        door = board.barriers.wall(number)
        if door is None or any(board.out_of_sight.showing(door.line)):
            layout.swung_as_seen = sorted(set(layout.swung_as_seen) ^ {number})
