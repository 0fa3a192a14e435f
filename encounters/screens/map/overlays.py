"""What is drawn over the map for a moment: a path, a line of fire, an area, the ruler."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from encounters.screens.map import svg
from encounters.visibility.lens import Lens
from rules.engine.board.measure import Measurement
from rules.engine.game import game_of
from rules.engine.state.fight import Board
from rules.engine.state.fighter import AnyFighter
from rules.engine.steps.declaring import in_sequence
from rules.engine.values.geometry import Space
from rules.engine.values.text import Label


class Overlay(Struct):
    words: Label = ""
    route: str = ""
    line: str = ""
    area: str = ""
    brackets: str = ""
    """Around the target, and where a move ends."""
    refused: bool = False


def of_surveys(board: Board, lens: Lens, actor: AnyFighter, surveys: Sequence[Measurement]) -> Overlay:
    """A player is shown none of what reaches into the fog."""
    sketch, span, words = Overlay(), board.span(actor), list[Label]()
    if not lens.gm and not board.shown(actor):
        return sketch
    fog = board.fog if actor.player else board.out_of_sight
    for survey in surveys:
        target = board.fight[survey.target] if survey.target else None
        unseen = not all(map(fog.shows, survey.route)) or (target and not board.shown(target))
        if unseen and not lens.gm:
            break
        words += survey.words
        sketch.route += svg.lines(pairwise(Space(*cell, span).centre for cell in survey.route))
        sketch.brackets += svg.squares(survey.route[-1:], span)
        area = [cell for cell in survey.area if lens.gm or fog.shows(cell)]
        sketch.area += svg.squares(area)
        if survey.line and (area or target):
            sketch.line += svg.lines([survey.line])
        if target and (space := board.space(target)):
            sketch.brackets += svg.squares([space.cell], space.span)
    sketch.words = lens.text(in_sequence(words)) if words and lens.knows(actor.id) else ""
    return sketch


def of_ruler(board: Board, start: Space, end: Space) -> Overlay:
    measure = game_of(board.fight).measure
    words = measure.in_words(board, measure.apart(Space(*start.cell), Space(*end.cell)))
    return Overlay(
        words, line=svg.lines([(start.centre, end.centre)]), brackets=svg.squares([end.cell], end.span)
    )
