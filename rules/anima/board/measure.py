"""Anima on a battle map: metres, the free quarter move, effective range and point blank."""

from collections.abc import Sequence
from math import dist

import msgspec
from msgspec.structs import replace

from rules.anima import equipment, tables
from rules.anima.actions import Action, Attack, Casting, Turn
from rules.anima.board import areas
from rules.anima.sheet import Weapon
from rules.anima.state import Fight, Fighter
from rules.anima.terms import SHOOTING
from rules.engine.board.areas import UNDER_FOG, WALLED_OFF, is_fogged, is_walled_off
from rules.engine.board.measure import Measure, Measurement, has_token, measurements
from rules.engine.state.fight import Board
from rules.engine.values.fields import Json
from rules.engine.values.geometry import Cell, Space
from rules.engine.values.text import Text, _

PAST_RANGE = _("The target is past the weapon’s maximum range.")


class AnimaMeasure(Measure):
    def of_route(self, board: Board, mover: Fighter, route: list[Cell]) -> Measurement:
        measurement, metres = (
            super().of_route(board, mover, route),
            board.layout.in_metres(self.walked(route)),
        )
        measurement.values = {"distance": metres}
        measurement.words.append(_cost(mover.sheet.agility, metres))
        return measurement

    def of_action(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Measurement:
        measurement = super().of_action(board, actor, start, action)
        if action.get("do") in {"cast", "power"}:
            return self._of_casting(board, actor, start, action)
        if action.get("do") != "attack":
            return measurement
        attack = msgspec.convert(action, Attack)
        weapon = equipment.weapon(actor, attack.weapon)
        for target in filter(None, map(board.fight.fighters.get, attack.targets)):
            measurement.objections += filter(None, [self._obstacle(board, actor, start, target, weapon)])
        if not measurement.target:
            return measurement
        space = board.space(board.fight[measurement.target]) or start
        if weapon.melee:
            measurement.words.append(_("Within reach") if start.touches(space) else _("Out of reach"))
            return measurement
        metres = self.shot(board, start, space)
        measurement.values, measurement.words = (
            {"distance": metres},
            [_("{metres} m", metres=metres), _range_words(weapon, metres)],
        )
        if board.barriers.share_out_of_sight(start, space):
            measurement.words.append(SHOOTING["cover"])
        return measurement

    def _of_casting(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Measurement:
        """Range is the GM's call, so only a wall or the fog is held against it."""
        if action.get("at") and (metres := areas.radius(actor, casting := msgspec.convert(action, Casting))):
            return self._of_area(board, actor, start, casting, metres)
        listed = filter(None, [action.get("target"), *action.get("targets", ())])
        targets = [each for each in map(board.fight.fighters.get, listed) if each and each.id != actor.id]
        measurement = super().of_action(board, actor, start, {"target": targets[0].id if targets else ""})
        measurement.objections += filter(None, (board.obstacle(actor, start, each) for each in targets))
        if targets and (space := board.known(actor, targets[0])):
            measurement.values = {"distance": self.shot(board, start, space)}
        return measurement

    def _of_area(
        self, board: Board, actor: Fighter, start: Space, action: Casting, metres: float
    ) -> Measurement:
        origin = action.at[-1]
        if is_fogged(board, actor, origin):
            return Measurement(objections=[UNDER_FOG])
        cells = areas.cells(board, start, action, metres)
        caught = [each.id for each in areas.caught(board, actor, action, cells) if board.known(actor, each)]
        elsewhere = [who for who in action.listed if not board.space(board.fight[who])]
        distance = board.layout.in_metres(dist(start.centre, origin))
        measurement = Measurement(
            words=[_("{metres} m", metres=distance)], area=cells, line=(start.centre, origin)
        )
        if listed := caught + elsewhere:
            measurement.values = {"target": listed[0], "targets": listed[1:], "distance": distance}
        else:
            measurement.objections.append(_("Nobody in sight is in that area."))
        measurement.objections += [WALLED_OFF] * is_walled_off(board, start, origin)
        return measurement

    def from_script(self, board: Board, actor: Fighter, action: dict[str, Json]) -> dict[str, Json]:
        """Between two tokens, the map alone gives cover and point blank."""
        action = super().from_script(board, actor, action)
        if has_token(board, action.get("target")) and isinstance(shooting := action.get("shooting"), list):
            return action | {"shooting": [each for each in shooting if each not in ("cover", "point_blank")]}
        return action

    def shot(self, board: Board, start: Space, target: Space) -> float:
        metres = board.layout.in_metres(self.apart(start, target))
        # Neighbours are within arm's length of each other, however wide their cells.
        return min(metres, tables.POINT_BLANK) if start.touches(target) else metres

    def _obstacle(
        self, board: Board, actor: Fighter, start: Space, target: Fighter, weapon: Weapon
    ) -> Text | None:
        if space := board.known(actor, target):
            if weapon.melee and not start.touches(space):
                return _("{who} is out of reach.", who=target)
            if not weapon.melee and self.shot(board, start, space) > weapon.range:
                return PAST_RANGE
        return board.obstacle(actor, start, target)


def _cost(agility: int, metres: float) -> Text:
    if metres <= tables.free_move(agility):
        return _("Free move")
    return _("Move action") if metres <= tables.full_move(agility) else _("Too far for one round")


def _range_words(weapon: Weapon, metres: float) -> Text:
    if metres <= tables.POINT_BLANK:
        return _("Point blank")
    if metres > weapon.range:
        return _("Out of range")
    return _("Within effective range") if metres <= weapon.effective_range else _("Past effective range")


def as_measured(fight: Fight, actor: Fighter, turn: Turn) -> tuple[Turn, list[Text]]:
    """With the map's distances, and what it holds against them. Raises `Refusal` for a blocked move."""
    if not (found := measurements(fight, actor, msgspec.to_builtins(turn)) if fight.board else []):
        return turn, []
    measured = [
        replace(action, **measurement.values) for action, measurement in zip(turn, found, strict=True)
    ]
    return measured, [reason for measurement in found for reason in measurement.objections]


def aimed(
    fight: Fight, actor: Fighter, attack: Attack, target: Fighter, after: Sequence[Action] = ()
) -> Attack:
    """A shot at one of its targets, measured from where the shooter stands `after` some actions."""
    turn = [*after, replace(attack, target=target.id, volley=[])]
    found = measurements(fight, actor, msgspec.to_builtins(turn)) if fight.board else []
    if not found or (metres := found[-1].values.get("distance")) is None:
        return attack
    close = ["point_blank"] if metres <= tables.POINT_BLANK else []
    covered = ["cover"] if SHOOTING["cover"] in found[-1].words else []
    return replace(attack, distance=metres, shooting=[*attack.shooting, *close, *covered])


def metres_between(fight: Fight, actor: Fighter, target: Fighter) -> float | None:
    board = fight.board
    if board and (start := board.known(actor, actor)) and (space := board.known(actor, target)):
        return AnimaMeasure().shot(board, start, space)
    return None
