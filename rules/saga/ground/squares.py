"""Saga measures in squares of 1.5 m, and a diagonal counts twice."""

from collections.abc import Iterable
from itertools import combinations

import msgspec

from rules.engine.board.geometry import Cell, Space
from rules.engine.board.measure import Measure, Survey
from rules.engine.board.state import Board
from rules.engine.fields import Json
from rules.engine.text import Text, _, _n
from rules.saga import actions, means, tables, totals
from rules.saga.arms import Weapon
from rules.saga.ground import tactics
from rules.saga.state import Fighter

_SPANS = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}
_BANDS = (_("Point blank"), _("Short range"), _("Medium range"), _("Long range"))

OUT_OF_REACH = _("Out of reach")
OUT_OF_RANGE = _("Out of range")
TOO_FAR = _("Too far for one move")


class Squares(Measure):
    diagonal = 2
    metres = 1.5

    def legend(self, board: Board) -> Text:
        return _("1 square is 1.5 m · a diagonal costs 2")

    def span(self, fighter: Fighter) -> int:
        return _SPANS.get(fighter.sheet.size, 1)

    def apart(self, one: Space, other: Space) -> int:
        return sum(one.gap(other))

    def in_words(self, board: Board, cells: float) -> Text:
        metres = self.in_metres(board, cells)
        return _n("{n} square · {metres} m", "{n} squares · {metres} m", int(cells), metres=metres)

    def of_route(self, board: Board, mover: Fighter, route: list[Cell]) -> Survey:
        survey, speed = super().of_route(board, mover, route), totals.speed(board.fight, mover)
        cost = _("Move action") if self.walked(route) <= speed else TOO_FAR
        survey.words += [cost, _("Speed {squares}", squares=speed)]
        return survey

    def of_action(self, board: Board, actor: Fighter, start: Space, action: dict[str, Json]) -> Survey:
        survey = super().of_action(board, actor, start, action)
        match msgspec.convert(action, actions.Action) if "do" in action else None:
            case actions.Movement(mode=mode) if survey.route:
                survey.values = {"distance": int(self.walked(survey.route)), "diagonals": 0}
                survey.words[1:] = survey.words[1:] if mode is None else []
            case actions.Strike() as strike if target := board.known(actor, board.fight[strike.target]):
                return self._of_strike(board, actor, start, strike, target)
            case actions.AreaAttack(at=[origin]) as area:
                return self._of_area(board, actor, start, area, origin)
            case actions.AreaAttack() as area:
                return self._of_named_area(board, actor, start, area)
            case actions.Strike(target=who) | actions.Care(target=who) | actions.CoupDeGrace(target=who):
                survey.objections = _obstacles(board, actor, start, [who], melee=True)
            case actions.UsePower(targets=targets):
                survey.objections = _obstacles(board, actor, start, targets)
        return survey

    def _of_strike(
        self, board: Board, actor: Fighter, start: Space, strike: actions.Strike, space: Space
    ) -> Survey:
        target, survey = board.fight[strike.target], Survey(target=strike.target)
        if isinstance(strike, actions.Charge) and (route := tactics.run_up(board, actor, start, space)):
            survey.route, start = route, start.at(route[-1])
        # The lines of a full attack may mix blades and blasters.
        weapon = None if isinstance(strike, actions.FullAttack) else means.wielded(actor, strike)
        fences, shoots = weapon is None or weapon.melee, weapon is None or not weapon.melee
        distance = self.apart(start, space)
        flanking = fences and tactics.flanks(board, actor, start, target)
        into_melee = shoots and tactics.in_melee(board, actor, target)
        survey.values = {"distance": distance, "flanking": flanking, "into_melee": into_melee}
        survey.line = start.centre, space.centre
        survey.words = [self.in_words(board, self.walked(survey.route) if survey.route else distance)]
        if weapon and not weapon.melee:
            survey.words.append(_band(weapon, distance))
        elif weapon and not tactics.reaches(start, space):
            survey.words.append(OUT_OF_REACH)
        survey.words += [_("Flanking")] * flanking + [_("Into melee")] * into_melee
        first = weapon or means.wielded(actor, strike, line=0)
        survey.objections = _obstacles(board, actor, start, [target.id], melee=first.melee)
        return survey

    def _of_area(
        self, board: Board, actor: Fighter, start: Space, area: actions.AreaAttack, origin: Cell
    ) -> Survey:
        if tactics.is_fogged(board, actor, origin):
            return Survey(objections=[_("That point is under the fog.")])
        cells, weapon = tactics.area(board, actor, start, area, origin), means.wielded(actor, area)
        caught = [each.id for each in tactics.caught(board, cells) if board.known(actor, each)]
        elsewhere = [who for who in area.targets if not board.known(actor, board.fight[who])]
        # The first who was named stays first, as the odds are theirs.
        named = [who for who in area.targets if who in caught]
        distance = self.apart(start, Space(origin[0] - 1, origin[1] - 1, 2))
        objections = _obstacles(
            board, actor, start, (who for who in elsewhere if not board.fight[who].hidden)
        )
        if tactics.is_walled_off(board, start, origin):
            objections.append(_("A wall or a closed door is in the way of that point."))
        return Survey(
            values={"targets": list(dict.fromkeys(named + caught + elsewhere)), "distance": distance},
            words=[self.in_words(board, distance), *([] if weapon.melee else [_band(weapon, distance)])],
            area=cells,
            line=(start.centre, origin),
            objections=objections,
        )

    def _of_named_area(self, board: Board, actor: Fighter, start: Space, area: actions.AreaAttack) -> Survey:
        """With no point to aim at, the targets must still be in sight, and fit in one area."""
        seen = [who for who in area.targets if not board.fight[who].hidden]
        survey = Survey(objections=_obstacles(board, actor, start, seen))
        spaces = [space for who in seen if (space := board.known(actor, board.fight[who]))]
        if spaces:
            distance = min(self.apart(start, space) for space in spaces)
            survey.values, survey.words = {"distance": distance}, [self.in_words(board, distance)]
        if any(self.apart(*pair) > 2 * tactics.radius(actor, area) for pair in combinations(spaces, 2)):
            survey.objections.append(_("These targets are too far apart for one area."))
        return survey


def _obstacles(
    board: Board, actor: Fighter, start: Space, targets: Iterable[str], *, melee: bool = False
) -> list[Text]:
    found = (tactics.obstacle(board, actor, start, board.fight[who], melee=melee) for who in targets)
    return list(filter(None, found))


def _band(weapon: Weapon, distance: int) -> Text:
    if distance > tables.RANGE_BANDS[weapon.range][-1]:
        return OUT_OF_RANGE
    band = tables.range_band(weapon.range, distance)
    penalty = tables.RANGE_PENALTIES[band]
    return _("{band} {penalty:+}", band=_BANDS[band], penalty=penalty) if penalty else _BANDS[band]
