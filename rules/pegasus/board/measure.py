"""Pégasus on a battle map. Its weapons have no range, so only walls and the fog come into it."""

from rules.engine.board.measure import Measure, Measurement
from rules.engine.state.fight import Board
from rules.engine.values.fields import Json
from rules.engine.values.geometry import Space
from rules.pegasus.state import Fighter


class PegasusMeasure(Measure):
    moves_first = True

    def of_action(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Measurement:
        measurement = super().of_action(board, actor, start, action)
        named = (board.fight[who] for who in [action.get("target"), *action.get("targets", ())] if who)
        # Only the GM can name the hidden, as when a blast catches them.
        found = (board.obstacle(actor, start, each) for each in named if not (each.hidden and actor.player))
        measurement.objections = list(filter(None, found))
        return measurement
