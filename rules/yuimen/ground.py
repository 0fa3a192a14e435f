"""Yuimen on a battle map. With no distances in the text, a blow needs a neighbour and a shot a line."""

import msgspec

from rules.engine.board.geometry import Cell, Space
from rules.engine.board.measure import Measure, Survey
from rules.engine.board.state import Board
from rules.engine.fields import Json
from rules.engine.text import _
from rules.yuimen import means
from rules.yuimen.actions import Action, Strike, Turn
from rules.yuimen.state import Fighter


class Ground(Measure):
    def of_route(self, board: Board, mover: Fighter, route: list[Cell]) -> Survey:
        return Survey(
            words=[_("Move of {metres} m", metres=self.in_metres(board, self.walked(route)))], route=route
        )

    def of_action(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Survey:
        survey = super().of_action(board, actor, start, action)
        target = board.fight.fighters.get(action.get("target") or "")
        if target is None or target is actor or not isinstance(strike := _read(action), Strike):
            return survey
        if space := board.known(actor, target):
            survey.words = [_("Target at {metres} m", metres=self.in_metres(board, self.apart(start, space)))]
            if means.is_close(actor, strike) and not start.touches(space):
                survey.words.append(_("Out of reach"))
                survey.objections.append(_("{who} is out of reach.", who=target))
                return survey
        survey.objections += filter(None, [board.obstacle(actor, start, target)])
        return survey


def _read(action: dict[str, Json]) -> Action:
    return msgspec.convert([action], Turn)[0]
