"""What the GM does to a map. Each is applied by `Play.edit`, as an undoable step."""

from collections.abc import Iterable
from itertools import chain, product

from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import PARTY, AnyFighter
from rules.engine.state.fog import Fog
from rules.engine.state.layout import OFF_THE_MAP, USUAL_METRES, Layout
from rules.engine.state.terrain import Terrain
from rules.engine.values.geometry import Cell, Space
from rules.engine.values.text import Refusal, Text, _

MAX_TOKEN_SIZE = 8


def board_of(fight: AnyFight) -> Board:
    if fight.board is None:
        raise Refusal(_("This fight has no map."))
    return fight.board


def lay_map(fight: AnyFight, terrain: Terrain, *, fogged: bool) -> Text:
    """Start on a new map, with the party on its left and everyone else on its right."""
    layout = Layout(terrain.key, metres=fight.game.measure.metres or USUAL_METRES)
    layout.spans = fight.board.layout.spans if fight.board else {}
    layout.fog = Fog.everywhere(terrain.columns, terrain.rows).packed if fogged else b""
    fight.board = board = Board(fight, terrain, layout)
    party = [each for each in fight.present if each.side == PARTY]
    others = [each for each in fight.present if each.side != PARTY]
    place_near(board, party, (terrain.columns // 4, terrain.rows // 2))
    place_near(board, others, (terrain.columns * 3 // 4, terrain.rows // 2))
    return _("A map is laid")


def regrid(board: Board, terrain: Terrain) -> None:
    """Take another grid for the same picture. Any fog closes over it all, since its cells have moved."""
    layout, old, tokens = board.layout, board.terrain, list(board.tokens())
    layout.terrain = terrain.key
    layout.fog = Fog.everywhere(terrain.columns, terrain.rows).packed if layout.fog else b""
    layout.places = {}
    board.fight.board = board = Board(board.fight, terrain, layout)
    for fighter, space in tokens:
        cell = space.x * terrain.columns // old.columns, space.y * terrain.rows // old.rows
        place_near(board, [fighter], cell)


def place(board: Board, fighter: AnyFighter, cell: Cell) -> None:
    if not board.terrain.holds(Space(*cell)):
        raise Refusal(OFF_THE_MAP)
    board.layout.places[fighter.id] = board.fitted(fighter, cell).cell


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


def set_door(board: Board, door: int, *, closed: bool) -> None:
    if not 0 <= door < len(board.terrain.doors):
        raise Refusal(_("That door is not on this map."))
    swung = set(board.layout.swung) - {door}
    board.layout.swung = sorted(swung if board.terrain.doors[door].closed == closed else {*swung, door})


def paint_fog(board: Board, cells: Iterable[Cell], *, fogged: bool) -> None:
    board.layout.fog = board.fog.painted(cells, fogged=fogged).packed


def room_at(board: Board, cell: Cell) -> list[Cell]:
    """A room ends at its doors, open or not."""
    return list(board.terrain.barriers(board.terrain.doors).room(cell))
