"""How a game measures on a map. This default measures in metres as the crow flies, and proposes nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import hypot
from typing import TYPE_CHECKING, Annotated, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules.engine.board import routes
from rules.engine.board.geometry import Cell, Segment, Space
from rules.engine.board.state import MOST_WAYPOINTS, Board
from rules.engine.declaring import in_sequence
from rules.engine.fields import Field, Json, Spots
from rules.engine.text import Label, Refusal, Text, _, secret

if TYPE_CHECKING:
    from rules.engine.fight import AnyFight, AnyFighter

ActionT = TypeVar("ActionT", bound=Struct)

Path: TypeAlias = Annotated[list[Cell], Meta(max_length=MOST_WAYPOINTS)]
"""The waypoints of a move, its end last. An action that has one names it `path`."""


@dataclass(slots=True)
class Survey:
    """What the map says about one action."""

    values: dict[str, Json] = field(default_factory=dict)
    """The fields of the action that it fills in."""
    words: list[Label] = field(default_factory=list)
    route: list[Cell] = field(default_factory=list)
    area: list[Cell] = field(default_factory=list)
    line: Segment | None = None
    target: str = ""
    objections: list[Text] = field(default_factory=list)
    """Why the map forbids it: a wall, the fog, too far. The GM may allow it anyway."""


class Measure:
    diagonal: float = 2**0.5
    """What a diagonal step costs, in cells."""
    metres: float | None = None
    """The side of a cell, if the rules set it."""

    def legend(self, board: Board) -> Text:
        return _("1 cell is {metres} m", metres=board.layout.metres)

    def span(self, fighter: AnyFighter) -> int:
        """How many cells wide its token is."""
        return 1

    def apart(self, one: Space, other: Space) -> float:
        """In cells."""
        return hypot(*one.gap(other))

    def walked(self, route: Sequence[Cell]) -> float:
        """In cells."""
        return len(route) - 1 + routes.diagonals(route) * (self.diagonal - 1)

    def in_metres(self, board: Board, cells: float) -> float:
        return round(cells * board.layout.metres, 1)

    def in_words(self, board: Board, cells: float) -> Text:
        return _("{metres} m", metres=self.in_metres(board, cells))

    def of_route(self, board: Board, mover: AnyFighter, route: list[Cell]) -> Survey:
        return Survey(words=[self.in_words(board, self.walked(route))], route=route)

    def of_action(self, board: Board, actor: AnyFighter, start: Space, action: dict[str, Json]) -> Survey:
        """An action as a fight script writes it, taken from `start`. Raises `Refusal` for a blocked move."""
        if action.get("path"):
            return self.of_route(board, actor, board.route(actor, [(x, y) for x, y in action["path"]], start))
        target = board.fight.fighters.get(action.get("target") or "")
        if target is None or target is actor or (space := board.known(actor, target)) is None:
            return Survey()
        words = self.in_words(board, self.apart(start, space))
        return Survey(words=[words], line=(start.centre, space.centre), target=target.id)


def surveys(fight: AnyFight, actor: AnyFighter, answer: Json) -> list[Survey]:
    """One for each action of an answer, each measured from where the moves before it end."""
    board = fight.board
    if board is None or (start := board.known(actor, actor)) is None:
        return []
    found = []
    for action in answer if isinstance(answer, list) else [answer]:
        survey = (
            fight.game.measure.of_action(board, actor, start, action)
            if isinstance(action, dict)
            else Survey()
        )
        start = start.at(survey.route[-1]) if survey.route else start
        found.append(survey)
    return found


def filled(fight: AnyFight, actor: AnyFighter, answer: Json) -> Json:
    """An answer, with what the map measures in place of what was typed."""
    found = surveys(fight, actor, answer)
    if not any(survey.values for survey in found):
        return answer
    if isinstance(answer, list):
        return [action | survey.values for action, survey in zip(answer, found, strict=True)]
    return answer | found[0].values


def map_objections(fight: AnyFight, actor: AnyFighter, answer: object) -> Iterator[Text]:
    """For a question's `objections`, so that whatever proposes or accepts an action asks the map too."""
    if fight.board is not None:
        for survey in surveys(fight, actor, msgspec.to_builtins(answer)):
            yield from survey.objections


def survey_now(fight: AnyFight, actor: AnyFighter, action: Struct) -> Survey:
    """Of an action that is being played. The map may have changed since it was declared."""
    try:
        found = surveys(fight, actor, msgspec.to_builtins(action)) if fight.board else []
    except Refusal:
        found = []
    return found[0] if found else Survey()


def measured(fight: AnyFight, actor: AnyFighter, action: ActionT) -> ActionT:
    return msgspec.structs.replace(action, **survey_now(fight, actor, action).values)


def path_field(fight: AnyFight, mover: AnyFighter) -> list[Field]:
    """For the form of a move, if its token is on a map."""
    return [Spots("path", _("Where to"), mover)] if is_placed(fight, mover) else []


def is_placed(fight: AnyFight, fighter: AnyFighter) -> bool:
    return fight.board is not None and fight.board.known(fighter, fighter) is not None


def is_fogged(fight: AnyFight, fighter: AnyFighter) -> bool:
    board = fight.board
    space = board.space(fighter) if board and board.layout.fog else None
    return board is not None and space is not None and not any(map(board.fog.shows, space.cells))


def travelled(fight: AnyFight, mover: AnyFighter, words: Text, otherwise: Text | None = None) -> Text:
    """Words that say how far someone moves. Under any fog, they could trace where an enemy came or went."""
    under_fog = fight.board is not None and bool(fight.board.layout.fog)
    return secret(words, "numbers", mover, otherwise=otherwise) if under_fog else words


def walk(fight: AnyFight, mover: AnyFighter, path: Sequence[Cell]) -> None:
    """Move a token as the open card tells, if the way is still open."""
    board, card = fight.board, fight.scene.cards[-1]
    if board is None or not path:
        return
    try:
        route = board.route(mover, path)
    except Refusal as refusal:
        card.conclude(_("{actor} cannot get through", actor=mover), _("Way blocked"))
        card.note(refusal.reason, of=mover)
        return
    card.note(in_sequence(fight.game.measure.of_route(board, mover, route).words), of=mover)
    board.layout.places[mover.id] = route[-1]
    note_collisions(board, mover)


def note_collisions(board: Board, mover: AnyFighter) -> None:
    """A way is found as if the hidden were not there, so it can end on one. Only the GM is told."""
    if space := board.space(mover):
        for other, held in board.tokens():
            if other is not mover and other.active and held.gap(space) == (0, 0):
                words = _(
                    "{actor} ends the move where {other} stands. Move one of them.", actor=mover, other=other
                )
                board.fight.scene.cards[-1].note(words)
