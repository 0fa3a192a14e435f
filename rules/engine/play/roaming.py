"""What the party does while nobody takes turns. Each is applied by `Play.edit`, as an undoable step."""

from collections.abc import Collection, Sequence
from math import dist

from rules.engine.board import edits
from rules.engine.board.routes import find_route, follow
from rules.engine.game import game_of
from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.geometry import Cell, Segment, middle, nearest_point
from rules.engine.values.text import Refusal, Text, _

ARMS_LENGTH = 1.0
"""In cells, from the middle of one's own."""
_JAMB = 0.1
"""The share of a door, at each end, where it meets its walls and has no handle."""


def walk(fight: AnyFight, who: str, path: Sequence[Cell]) -> Text:
    board = edits.board_of(fight)
    follow(board, fight[who], find_route(board, fight[who], path))
    return _("{who} moves", who=fight[who])


def swing(fight: AnyFight, by: Collection[str], door: int, *, closed: bool) -> Text:
    board = edits.board_of(fight)
    wall = edits.door_of(board, door)
    line = wall.line
    opener = next((each for each in fight.active if each.id in by and _reaches(board, each, line)), None)
    if opener is None:
        raise Refusal(_("Walk up to the door first."))
    if wall.closed and wall.kind != "door":
        raise Refusal(_("The door is locked."))
    edits.set_door(board, door, closed=closed)
    return _("{who} closes a door", who=opener) if closed else _("{who} opens a door", who=opener)


def _reaches(board: Board, fighter: AnyFighter, door: Segment) -> bool:
    space = board.space(fighter)
    arms = [
        (middle(cell), nearest_point(door, middle(cell), _JAMB)) for cell in (space.cells if space else ())
    ]
    return any(dist(*arm) <= ARMS_LENGTH and board.barriers.is_clear(arm, but=door) for arm in arms)


def rest(fight: AnyFight, who: Collection[str], days: int | None) -> None:
    """With no `days`, a full recovery. No effect that is counted in rounds outlasts a rest."""
    game = game_of(fight)
    for fighter in (each for each in fight.present if each.id in who):
        start = game.start_type() if days is None else game.rest(fighter.sheet, game.carry(fighter), days)
        if fighter.active or start != game.carry(fighter):
            fight.card("heart", _("{who} rests", who=fighter), fighter)
            fighter.status = game.enter(fighter.sheet, start)
        else:
            fight.card("heart", _("Rest does nothing for {who}", who=fighter), fighter)
    fight.effects[:] = [each for each in fight.effects if each.on not in who or each.last_round is None]
