"""Anima on a battle map: metres, the free quarter move, effective range and point blank."""

import msgspec
from msgspec.structs import replace

from rules.anima import means, tables
from rules.anima.actions import Attack
from rules.anima.sheet import Weapon
from rules.anima.state import Fight, Fighter
from rules.engine.board.geometry import Cell, Space
from rules.engine.board.measure import Measure, Survey, survey_now
from rules.engine.board.state import Board
from rules.engine.fields import Json
from rules.engine.text import Text, _


class Metres(Measure):
    def of_route(self, board: Board, mover: Fighter, route: list[Cell]) -> Survey:
        survey, metres = super().of_route(board, mover, route), self.in_metres(board, self.walked(route))
        survey.values = {"distance": metres}
        survey.words.append(_cost(mover.sheet.agility, metres))
        return survey

    def of_action(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Survey:
        survey = super().of_action(board, actor, start, action)
        if action.get("do") != "attack" or not survey.target:
            return survey
        weapon = means.weapon(actor, msgspec.convert(action, Attack).weapon)
        space = board.space(board.fight[survey.target]) or start
        if weapon.melee:
            survey.words += [] if start.touches(space) else [_("Out of reach")]
            return survey
        metres = self.in_metres(board, self.apart(start, space))
        # Neighbours are within arm's length of each other, however wide their cells.
        metres = min(metres, tables.POINT_BLANK) if start.touches(space) else metres
        survey.values, survey.words = (
            {"distance": metres},
            [_("{metres} m", metres=metres), _band(weapon, metres)],
        )
        return survey


def _cost(agility: int, metres: float) -> Text:
    if metres <= tables.free_move(agility):
        return _("Free move")
    return _("Move action") if metres <= tables.full_move(agility) else _("Too far for one round")


def _band(weapon: Weapon, metres: float) -> Text:
    if metres <= tables.POINT_BLANK:
        return _("Point blank")
    if metres > weapon.range:
        return _("Out of range")
    return _("Within effective range") if metres <= weapon.effective_range else _("Past effective range")


def aimed(fight: Fight, actor: Fighter, attack: Attack, target: Fighter) -> Attack:
    """A shot at one of its targets, measured as it is loosed: they may have moved since the declaration."""
    metres = survey_now(fight, actor, replace(attack, target=target.id)).values.get("distance")
    if metres is None:
        return attack
    close = ["point_blank"] if metres <= tables.POINT_BLANK else []
    return replace(attack, distance=metres, shooting=[*attack.shooting, *close])


def is_out_of_range(fight: Fight, actor: Fighter, weapon: Weapon, attack: Attack, target: Fighter) -> bool:
    """By the map. A typed distance past the weapon's range is one that the GM has allowed."""
    measured = fight.board and fight.board.known(actor, actor) and fight.board.known(actor, target)
    return bool(measured) and not weapon.melee and attack.distance > weapon.range
