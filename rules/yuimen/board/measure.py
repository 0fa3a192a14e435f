"""Yuimen on a battle map. With no distances in the text, a blow needs a neighbour and a shot a line."""

import msgspec

from rules.engine.board.measure import Measure, Measurement
from rules.engine.state.fight import Board
from rules.engine.values.fields import Json
from rules.engine.values.geometry import Cell, Space
from rules.engine.values.text import _
from rules.yuimen import equipment
from rules.yuimen.actions import Action, Strike, Turn
from rules.yuimen.state import Fighter


class YuimenMeasure(Measure):
    moves_first = True

    def of_route(self, board: Board, mover: Fighter, route: list[Cell]) -> Measurement:
        return Measurement(
            words=[_("Move of {metres} m", metres=board.layout.in_metres(self.walked(route)))], route=route
        )

    def of_action(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Measurement:
        measurement = super().of_action(board, actor, start, action)
        target = board.fight.fighters.get(action.get("target") or "")
        if target is None or target is actor or not isinstance(strike := _read(action), Strike):
            return measurement
        if space := board.known(actor, target):
            measurement.words = [
                _("Target at {metres} m", metres=board.layout.in_metres(self.apart(start, space)))
            ]
            if equipment.is_close(actor, strike) and not start.touches(space):
                measurement.words.append(_("Out of reach"))
                measurement.objections.append(_("{who} is out of reach.", who=target))
                return measurement
        measurement.objections += filter(None, [board.obstacle(actor, start, target)])
        return measurement


def _read(action: dict[str, Json]) -> Action:
    return msgspec.convert([action], Turn)[0]
