"""What the GM does to a map. Each is applied by `Play.edit`, as an undoable step."""

from collections.abc import Iterable, Sequence
from itertools import chain, product

from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import PARTY, AnyFighter
from rules.engine.state.fog import Fog
from rules.engine.state.layout import OFF_THE_MAP, USUAL_METRES, Layout
from rules.engine.state.terrain import Terrain, Wall
from rules.engine.values.geometry import Cell, Space
from rules.engine.values.text import Refusal, Text, _

MAX_TOKEN_SIZE = 8

NO_DOOR = _("That door is not on this map.")


def board_of(fight: AnyFight) -> Board:
    if fight.board is None:
        raise Refusal(_("This fight has no map."))
    return fight.board


def lay_map(
    fight: AnyFight, terrain: Terrain, *, fogged: bool, sight: bool = False, dark: bool = False
) -> Text:
    """Start on a new map, with the party on its left and everyone else on its right."""
    layout = Layout(terrain.key, metres=fight.game.measure.metres or USUAL_METRES)
    if old := fight.board and fight.board.layout:
        layout.spans, layout.carried, layout.dark_sight = old.spans, old.carried, old.dark_sight
    layout.dark = dark
    layout.fog = Fog.everywhere(terrain.columns, terrain.rows).packed if fogged else b""
    fight.board = board = Board(fight, terrain, layout)
    party = [each for each in fight.present if each.side == PARTY]
    others = [each for each in fight.present if each.side != PARTY]
    place_near(board, party, (terrain.columns // 4, terrain.rows // 2))
    place_near(board, others, (terrain.columns * 3 // 4, terrain.rows // 2))
    # With no walls to stop it, sight would lift all the fog at once.
    if sight and fogged and board.has_walls:
        layout.sight = True
        shut_eyes(board, party)
    return _("A map is laid")


def shut_eyes(board: Board, fighters: Iterable[AnyFighter]) -> None:
    if board.layout.sight:
        board.layout.eyes_shut |= {
            each.id: board.layout.places[each.id] for each in fighters if each.side == PARTY
        }


def regrid(board: Board, terrain: Terrain) -> None:
    """Take another grid for the same picture. Any fog closes over it all, since its cells have moved."""
    layout, old, tokens = board.layout, board.terrain, list(board.tokens())
    layout.terrain = terrain.key
    layout.fog = Fog.everywhere(terrain.columns, terrain.rows).packed if layout.fog else b""
    layout.covered = layout.fog if layout.covered else b""
    layout.places, layout.lights = {}, None
    board.fight.board = board = Board(board.fight, terrain, layout)
    for fighter, space in tokens:
        cell = space.x * terrain.columns // old.columns, space.y * terrain.rows // old.rows
        place_near(board, [fighter], cell)


def place(board: Board, fighter: AnyFighter, cell: Cell) -> None:
    if not board.terrain.holds(Space(*cell)):
        raise Refusal(OFF_THE_MAP)
    board.layout.places[fighter.id] = board.fitted(fighter, cell).cell
    board.layout.eyes_shut.pop(fighter.id, None)


def place_near(board: Board, fighters: Iterable[AnyFighter], around: Cell) -> None:
    """Put tokens on the free cells nearest to one, in its room for as long as they fit."""
    taken = {cell for _fighter, space in board.tokens() for cell in space.cells}
    # The hidden come last, or they would leave gaps among the tokens that players see.
    for fighter in sorted(fighters, key=lambda each: each.hidden):
        everywhere = product(range(board.terrain.columns), range(board.terrain.rows))
        spaces = (board.fitted(fighter, cell) for cell in chain(board.barriers.room(around), everywhere))
        space = next((each for each in spaces if taken.isdisjoint(each.cells)), board.fitted(fighter, around))
        board.layout.places[fighter.id] = space.cell
        taken.update(space.cells)


def resize(board: Board, fighter: AnyFighter, by: int) -> None:
    if not 1 <= (span := board.span(fighter) + by) <= MAX_TOKEN_SIZE:
        raise Refusal(_("A token is from 1 to {most} cells wide.", most=MAX_TOKEN_SIZE))
    board.layout.spans[fighter.id] = span


def door_of(board: Board, number: int) -> Wall:
    if (door := board.barriers.wall(number)) is None or not door.is_door:
        raise Refusal(NO_DOOR)
    return door


def set_door(board: Board, door: int, *, closed: bool) -> None:
    if door_of(board, door).closed != closed:
        board.layout.swung = sorted(set(board.layout.swung) ^ {door})


def paint_fog(board: Board, cells: Sequence[Cell], *, fogged: bool) -> None:
    board.layout.fog = board.fog.painted(cells, fogged=fogged).packed
    if board.layout.sight:
        board.layout.covered = board.covered.painted(cells, fogged=fogged).packed


def set_sight(board: Board, *, on: bool) -> None:
    """Turned off, what was explored stays revealed."""
    layout = board.layout
    if on != layout.sight:
        layout.fog, layout.out_of_sight, layout.covered = board.fog.packed, b"", b""
        layout.sight, layout.swung_as_seen, layout.eyes_shut = on, list(layout.swung), {}


def forget_explored(board: Board) -> None:
    """Fog closes over all that is not in sight, and sight alone lifts it again."""
    board.layout.fog = Fog.everywhere(board.terrain.columns, board.terrain.rows).packed
    board.layout.covered = b""


def room_at(board: Board, cell: Cell) -> list[Cell]:
    """A room ends at its doors, open or not."""
    return list(board.barriers.room(cell, through_doors=False))
