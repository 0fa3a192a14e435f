"""Saga measures in squares of 1.5 m, and a diagonal counts twice."""

from collections.abc import Iterable
from itertools import combinations

import msgspec

from rules.engine.board import areas
from rules.engine.board.measure import Measure, Measurement, has_token
from rules.engine.state.fight import Board
from rules.engine.values.fields import Json
from rules.engine.values.geometry import Cell, Space
from rules.engine.values.text import Refusal, Text, _, _n
from rules.saga import actions, equipment, tables, totals
from rules.saga.board import tactics
from rules.saga.state import Fighter
from rules.saga.weapons import Weapon

_SPANS = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}
_BANDS = (_("Point blank"), _("Short range"), _("Medium range"), _("Long range"))

OUT_OF_REACH = _("Out of reach")
OUT_OF_RANGE = _("Out of range")
TOO_FAR = _("Too far for one move")


class SagaMeasure(Measure):
    diagonal = 2
    metres = 1.5

    def legend(self, board: Board) -> Text:
        return _("1 square is 1.5 m · a diagonal costs 2")

    def span(self, fighter: Fighter) -> int:
        return _SPANS.get(fighter.sheet.size, 1)

    def apart(self, one: Space, other: Space) -> int:
        return sum(one.gap(other))

    def in_words(self, board: Board, cells: float) -> Text:
        metres = board.layout.in_metres(cells)
        return _n("{n} square · {metres} m", "{n} squares · {metres} m", int(cells), metres=metres)

    def of_route(self, board: Board, mover: Fighter, route: list[Cell]) -> Measurement:
        measurement, speed = super().of_route(board, mover, route), totals.speed(board.fight, mover)
        cost = _("Move action") if self.walked(route) <= speed else TOO_FAR
        measurement.words += [cost, _("Speed {squares}", squares=speed)]
        return measurement

    def of_action(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Measurement:
        measurement = super().of_action(board, actor, start, action)
        match msgspec.convert(action, actions.Action) if "do" in action else None:
            case actions.Movement(mode=mode) if measurement.route:
                measurement.values = {"distance": int(self.walked(measurement.route)), "diagonals": 0}
                measurement.words[1:] = (
                    measurement.words[1:] if mode is None and action["do"] != "run" else []
                )
            case actions.Strike() as strike if target := board.known(actor, board.fight[strike.target]):
                return self._of_strike(board, actor, start, strike, target)
            case actions.AreaAttack(at=[origin]) as area:
                return self._of_area(board, actor, start, area, origin)
            case actions.AreaAttack() as area:
                return self._of_named_area(board, actor, start, area)
            case actions.Strike(target=who) | actions.Care(target=who) | actions.CoupDeGrace(target=who):
                measurement.objections = _obstacles(board, actor, start, [who], melee=True)
            case actions.UsePower(at=[towards]) as power:
                return self._of_cone(board, actor, start, power, towards)
            case actions.UsePower(targets=targets, power=power) if not _sees_afar(board, actor, power):
                measurement.objections = _obstacles(board, actor, start, targets)
        return measurement

    def from_script(self, board: Board, actor: Fighter, action: dict[str, Json]) -> dict[str, Json]:
        """Between two tokens, walls alone give cover."""
        action = dict(super().from_script(board, actor, action))
        if isinstance(cover := action.get("cover"), dict):
            action["cover"] = {who: kind for who, kind in cover.items() if not has_token(board, who)}
        elif has_token(board, action.get("target")):
            action.pop("cover", None)
        return action

    def _of_cone(
        self, board: Board, actor: Fighter, start: Space, power: actions.UsePower, towards: Cell
    ) -> Measurement:
        ability = equipment.action_named(board.fight, actor, power.power)[0].ability
        if "area" not in ability.traits or not (ability.action and ability.action.reach):
            raise Refusal(_("{name} covers no area.", name=ability.name))
        cells = areas.cone(board, start, towards, ability.action.reach)
        caught = [each.id for each in tactics.caught(board, cells) if board.known(actor, each)]
        elsewhere = [who for who in power.targets if not board.space(board.fight[who])]
        return Measurement(values={"targets": caught + elsewhere}, area=cells)

    def _of_strike(
        self, board: Board, actor: Fighter, start: Space, strike: actions.Strike, space: Space
    ) -> Measurement:
        target, measurement = board.fight[strike.target], Measurement(target=strike.target)
        if isinstance(strike, actions.Charge) and (route := tactics.charge_route(board, actor, start, space)):
            measurement.route, start = route, start.at(route[-1])
        # The lines of a full attack may mix blades and blasters.
        weapon = None if isinstance(strike, actions.FullAttack) else equipment.wielded(actor, strike)
        fences, shoots = weapon is None or weapon.melee, weapon is None or not weapon.melee
        distance = self.apart(start, space)
        flanking = fences and tactics.flanks(board, actor, start, target)
        into_melee = shoots and tactics.in_melee(board, actor, target)
        measurement.values = {"distance": distance, "flanking": flanking, "into_melee": into_melee}
        measurement.line = start.centre, space.centre
        measurement.words = [
            self.in_words(board, self.walked(measurement.route) if measurement.route else distance)
        ]
        if weapon and not weapon.melee:
            measurement.words.append(_range_words(weapon, distance))
        elif weapon and not tactics.reaches(start, space):
            measurement.words.append(OUT_OF_REACH)
        measurement.words += [_("Flanking")] * flanking + [_("Into melee")] * into_melee
        first = weapon or equipment.wielded(actor, strike, line=0)
        measurement.objections = _obstacles(board, actor, start, [target.id], melee=first.melee)
        return measurement

    def _of_area(
        self, board: Board, actor: Fighter, start: Space, area: actions.AreaAttack, origin: Cell
    ) -> Measurement:
        if areas.is_fogged(board, actor, origin):
            return Measurement(objections=[areas.UNDER_FOG])
        cells, weapon = tactics.area(board, actor, start, area, origin), equipment.wielded(actor, area)
        caught = [each.id for each in tactics.caught(board, cells) if board.known(actor, each)]
        elsewhere = [who for who in area.targets if not board.known(actor, board.fight[who])]
        # The first who was named stays first, as the odds are theirs.
        named = [who for who in area.targets if who in caught]
        distance = self.apart(start, Space(origin[0] - 1, origin[1] - 1, 2))
        objections = _obstacles(
            board, actor, start, (who for who in elsewhere if not board.fight[who].hidden)
        )
        if areas.is_walled_off(board, start, origin):
            objections.append(areas.WALLED_OFF)
        return Measurement(
            values={"targets": list(dict.fromkeys(named + caught + elsewhere)), "distance": distance},
            words=[
                self.in_words(board, distance),
                *([] if weapon.melee else [_range_words(weapon, distance)]),
            ],
            area=cells,
            line=(start.centre, origin),
            objections=objections,
        )

    def _of_named_area(
        self, board: Board, actor: Fighter, start: Space, area: actions.AreaAttack
    ) -> Measurement:
        """With no point to aim at, the targets must still be in sight, and fit in one area."""
        seen = [who for who in area.targets if not board.fight[who].hidden]
        measurement = Measurement(objections=_obstacles(board, actor, start, seen))
        spaces = [space for who in seen if (space := board.known(actor, board.fight[who]))]
        if spaces:
            distance = min(self.apart(start, space) for space in spaces)
            measurement.values, measurement.words = {"distance": distance}, [self.in_words(board, distance)]
        is_swung = equipment.wielded(actor, area).melee and bool(equipment.options_named(board.fight, area))
        if not is_swung and any(
            self.apart(*pair) > 2 * tactics.radius(actor, area) for pair in combinations(spaces, 2)
        ):
            measurement.objections.append(_("These targets are too far apart for one area."))
        return measurement


def _sees_afar(board: Board, actor: Fighter, power: str) -> bool:
    activity = equipment.action_named(board.fight, actor, power)[0].ability.action
    return activity is not None and activity.targets == "far"


def _obstacles(
    board: Board, actor: Fighter, start: Space, targets: Iterable[str], *, melee: bool = False
) -> list[Text]:
    found = (tactics.obstacle(board, actor, start, board.fight[who], melee=melee) for who in targets)
    return list(filter(None, found))


def _range_words(weapon: Weapon, distance: int) -> Text:
    if distance > tables.RANGE_BANDS[weapon.range][-1]:
        return OUT_OF_RANGE
    band = tables.range_band(weapon.range, distance)
    penalty = tables.RANGE_PENALTIES[band]
    return _("{band} {penalty:+}", band=_BANDS[band], penalty=penalty) if penalty else _BANDS[band]
