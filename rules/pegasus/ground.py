"""Pégasus on a battle map. Its weapons have no range, so only walls and the fog come into it."""

from rules.engine.board.geometry import Space
from rules.engine.board.measure import Measure, Survey
from rules.engine.board.state import Board
from rules.engine.fields import Json
from rules.pegasus.state import Fighter


class Sightlines(Measure):
    def of_action(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Survey:
        survey = super().of_action(board, actor, start, action)
        named = (board.fight[who] for who in [action.get("target"), *action.get("targets", ())] if who)
        # Only the GM can name the hidden, as when a blast catches them.
        found = (board.obstacle(actor, start, each) for each in named if not (each.hidden and actor.player))
        survey.objections = list(filter(None, found))
        return survey
