"""A move that no action of the game carries. A player asks for it on the map, and the GM confirms it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.engine.board import edits, measure
from rules.engine.board.routes import find_route, follow
from rules.engine.game import game_of
from rules.engine.play.play import Play
from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.ledger import Answer
from rules.engine.values.geometry import Cell
from rules.engine.values.text import Refusal, _


def _key(who: str) -> str:
    return f"walk:{who}"


def _path(play: Play, board: Board, who: str) -> list[Cell]:
    """A request lapses once the token has moved some other way."""
    entry = play.position.ledger.get(_key(who))
    if not isinstance(entry, Answer):
        return []
    start, *path = ((x, y) for x, y in entry.value)
    return path if start == board.layout.places.get(who) else []


def ask(play: Play, board: Board, mover: AnyFighter, path: Sequence[Cell]) -> None:
    """A path that ends where it began withdraws the request."""
    route = find_route(board, mover, path)
    drop(play, mover.id)
    if route[-1] != route[0]:
        play.position.ledger[_key(mover.id)] = Answer([board.layout.places[mover.id], *path], step=0)
        if play.attendance.auto_confirm:
            grant(play, mover.id)


def drop(play: Play, who: str) -> None:
    play.position.ledger.pop(_key(who), None)


def grant(play: Play, who: str) -> None:
    def walk(fight: AnyFight) -> None:
        board = edits.board_of(fight)
        if not (path := _path(play, board, who)):
            raise Refusal(_("That move is no longer asked for."))
        walked = fight.game.measure.walked(follow(board, fight[who], find_route(board, fight[who], path)))
        distance = game_of(fight).measure.in_words(board, walked)
        fight.card("move", _("{actor} moves {distance}", actor=fight[who], distance=distance), fight[who])
        measure.note_collisions(board, fight[who])

    play.edit(walk)
    drop(play, who)


def asked(play: Play, board: Board) -> Iterator[tuple[AnyFighter, measure.Measurement]]:
    for mover in board.fight.present:
        if mover.player and (path := _path(play, board, mover.id)):
            with suppress(Refusal):
                route, how = find_route(board, mover, path), game_of(board.fight).measure
                yield mover, measure.Measurement(words=[how.in_words(board, how.walked(route))], route=route)
