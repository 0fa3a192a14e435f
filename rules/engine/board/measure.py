"""How a game measures on a map. This default measures in metres as the crow flies, and proposes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules.engine.board.routes import MAX_WAYPOINTS, find_route, follow
from rules.engine.board.sight import IN_DARKNESS, is_in_darkness
from rules.engine.state.fight import AnyFight, Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.metric import Metric
from rules.engine.steps.declaring import in_sequence
from rules.engine.values.fields import Field, Json, Spots
from rules.engine.values.geometry import Cell, Segment, Space
from rules.engine.values.text import Label, Refusal, Text, _, secret

ActionT = TypeVar("ActionT", bound=Struct)

Path: TypeAlias = Annotated[list[Cell], Meta(max_length=MAX_WAYPOINTS)]
"""The waypoints of a move, its end last. An action that has one names it `path`."""


@dataclass(slots=True)
class Measurement:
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


class Measure(Metric):
    moves_first = False

    def legend(self, board: Board) -> Text:
        return _("1 cell is {metres} m", metres=board.layout.metres)

    def in_words(self, board: Board, cells: float) -> Text:
        return _("{metres} m", metres=board.layout.in_metres(cells))

    def of_route(self, board: Board, mover: AnyFighter, route: list[Cell]) -> Measurement:
        return Measurement(words=[self.in_words(board, self.walked(route))], route=route)

    def of_action(
        self, board: Board, actor: AnyFighter, start: Space, action: dict[str, Json]
    ) -> Measurement:
        """An action as a fight script writes it, taken from `start`. Raises `Refusal` for a blocked move."""
        if action.get("path"):
            return self.of_route(
                board, actor, find_route(board, actor, [(x, y) for x, y in action["path"]], start)
            )
        target = board.fight.fighters.get(action.get("target") or "")
        if target is None or target is actor or (space := board.known(actor, target)) is None:
            return Measurement()
        words = self.in_words(board, self.apart(start, space))
        return Measurement(words=[words], line=(start.centre, space.centre), target=target.id)

    def comes_first(self, action: Json) -> bool:
        """Whether it is played before the rest of its turn, wherever it was written."""
        return self.moves_first and isinstance(action, dict) and bool(action.get("path"))

    def from_script(self, board: Board, actor: AnyFighter, action: dict[str, Json]) -> dict[str, Json]:
        """An action of someone on the map, as the table has it. A script says `to` for a path's end."""
        if isinstance(at := action.get("at"), list) and at and not isinstance(at[0], list):
            action = action | {"at": [at]}
        if "to" not in action:
            return action
        return {key: value for key, value in action.items() if key != "to"} | {"path": [action["to"]]}


def _measure_of(fight: AnyFight) -> Measure:
    measure = fight.game.measure
    assert isinstance(measure, Measure)
    return measure


def measurements(fight: AnyFight, actor: AnyFighter, answer: Json) -> list[Measurement]:
    """One for each action of an answer, each measured from where the moves before it end."""
    board = fight.board
    if board is None or (start := board.known(actor, actor)) is None:
        return []
    found, actions = dict[int, Measurement](), answer if isinstance(answer, list) else [answer]
    how = _measure_of(fight)
    for place in sorted(range(len(actions)), key=lambda each: not how.comes_first(actions[each])):
        action = actions[place]
        measurement = (
            how.of_action(board, actor, start, action) if isinstance(action, dict) else Measurement()
        )
        start = start.at(measurement.route[-1]) if measurement.route else start
        if measurement.target and is_in_darkness(fight, actor, fight[measurement.target], start):
            measurement.words.append(IN_DARKNESS)
        found[place] = measurement
    return [found[place] for place in range(len(actions))]


def with_measurements(fight: AnyFight, actor: AnyFighter, answer: Json) -> Json:
    """An answer, with what the map measures in place of what was typed."""
    found = measurements(fight, actor, answer)
    if not any(measurement.values for measurement in found):
        return answer
    if isinstance(answer, list):
        return [action | measurement.values for action, measurement in zip(answer, found, strict=True)]
    return answer | found[0].values


def map_objections(fight: AnyFight, actor: AnyFighter, answer: object) -> Iterator[Text]:
    """For a question's `objections`, so that whatever proposes or accepts an action asks the map too."""
    if fight.board is not None:
        for measurement in measurements(fight, actor, msgspec.to_builtins(answer)):
            yield from measurement.objections


def measure_now(fight: AnyFight, actor: AnyFighter, action: Struct) -> Measurement:
    """Of an action that is being played. The map may have changed since it was declared."""
    try:
        found = measurements(fight, actor, msgspec.to_builtins(action)) if fight.board else []
    except Refusal:
        found = []
    return found[0] if found else Measurement()


def measured(fight: AnyFight, actor: AnyFighter, action: ActionT) -> ActionT:
    return msgspec.structs.replace(action, **measure_now(fight, actor, action).values)


def path_field(fight: AnyFight, mover: AnyFighter) -> list[Field]:
    """For the form of a move, if its token is on a map."""
    return [Spots("path", _("Where to"), mover)] if is_placed(fight, mover) else []


def area_field(fight: AnyFight, fighter: AnyFighter) -> list[Field]:
    """For the form of an area, if its user's token is on a map."""
    return [Spots("at", _("Aimed at"), fighter, point=True)] if is_placed(fight, fighter) else []


def has_token(board: Board, who: Json) -> bool:
    """Of a name as a script wrote it."""
    return isinstance(who, str) and who in board.layout.places


def is_placed(fight: AnyFight, fighter: AnyFighter) -> bool:
    return fight.board is not None and fight.board.known(fighter, fighter) is not None


def is_fogged(fight: AnyFight, fighter: AnyFighter) -> bool:
    board = fight.board
    space = board.space(fighter) if board and board.has_fog else None
    return board is not None and space is not None and not any(map(board.out_of_sight.shows, space.cells))


def distance_words(fight: AnyFight, mover: AnyFighter, words: Text, otherwise: Text | None = None) -> Text:
    """Words that say how far someone moves. Under any fog, they could trace where an enemy came or went."""
    under_fog = fight.board is not None and fight.board.has_fog
    return secret(words, "numbers", mover, otherwise=otherwise) if under_fog else words


def walk(fight: AnyFight, mover: AnyFighter, path: Sequence[Cell]) -> None:
    """Move a token as the open card tells, if the way is still open."""
    board, card = fight.board, fight.record.cards[-1]
    if board is None or not path:
        return
    try:
        route = follow(board, mover, find_route(board, mover, path))
    except Refusal as refusal:
        card.conclude(_("{actor} cannot get through", actor=mover), _("Way blocked"))
        card.note(refusal.reason, of=mover)
        return
    card.note(in_sequence(_measure_of(fight).of_route(board, mover, route).words), of=mover)
    note_collisions(board, mover)


def note_collisions(board: Board, mover: AnyFighter) -> None:
    """A way is found as if the hidden were not there, so it can end on one. Only the GM is told."""
    if space := board.space(mover):
        for other, held in board.tokens():
            if other is not mover and other.active and held.overlaps(space):
                words = _(
                    "{actor} ends the move where {other} stands. Move one of them.", actor=mover, other=other
                )
                board.fight.record.cards[-1].note(words)
