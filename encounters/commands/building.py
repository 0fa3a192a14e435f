"""The GM's commands on a map's walls, lights and sight."""

from itertools import pairwise
from typing import cast, get_args

from django.http import QueryDict

from encounters.commands import mapping, roster
from encounters.text import typed
from rules.engine.board import building, edits
from rules.engine.state.fight import Board
from rules.engine.state.layout import OFF_THE_MAP
from rules.engine.state.terrain import MAX_CELLS, Kind, Light
from rules.engine.values.geometry import Point
from rules.engine.values.text import Refusal, _

MAX_CHAIN = 100
MAX_REACH = 3
"""How far from a tap, in cells, a wall may be looked for."""


def _points(data: QueryDict, name: str, least: int, most: int) -> list[Point]:
    """Written as "1,2 3.5,2"."""
    try:
        pairs = (pair.split(",") for pair in str(data.get(name, "")).split(maxsplit=most))
        points = [(round(float(x), 4), round(float(y), 4)) for x, y in pairs]
    except ValueError:
        raise Refusal(OFF_THE_MAP) from None
    if not (
        least <= len(points) <= most and all(0 <= each <= MAX_CELLS for point in points for each in point)
    ):
        raise Refusal(OFF_THE_MAP)
    return points


def _point(data: QueryDict, name: str = "at") -> Point:
    return _points(data, name, 1, 1)[0]


def _reach(data: QueryDict) -> float:
    return typed.number(data, "reach", 0, MAX_REACH) or 0.4


def _kind(data: QueryDict) -> Kind:
    if (kind := data.get("kind", "wall")) not in get_args(Kind):
        raise Refusal(_("“{answer}” is not one of the choices.", answer=str(kind)[:40]))
    return cast("Kind", kind)


def draw(board: Board, data: QueryDict) -> None:
    building.draw(board, pairwise(_points(data, "points", 2, MAX_CHAIN)), _kind(data))


def erase(board: Board, data: QueryDict) -> None:
    if data.get("to"):
        building.erase_within(board, _point(data), _point(data, "to"))
    else:
        building.erase(board, _point(data), _reach(data))


def convert(board: Board, data: QueryDict) -> None:
    building.convert(board, _point(data), _reach(data), _kind(data))


def slide(board: Board, data: QueryDict) -> None:
    building.move(board, _point(data), _reach(data), _point(data, "from"), _point(data, "to"))


def light(board: Board, data: QueryDict) -> None:
    """A new light, or the one numbered `light`. With a range of 0, it is put out."""
    if (reach := typed.number(data, "range", 0, MAX_CELLS)) is None:
        raise Refusal(_("Give the light’s range in cells."))
    if who := str(data.get("who", "")):
        board.layout.carried[roster.present(board.fight, who).id] = reach
    else:
        building.set_light(board, typed.integer(data, "light"), Light(_point(data), reach) if reach else None)


def dark(board: Board, data: QueryDict) -> None:
    board.layout.dark = bool(data.get("on"))


def sight(board: Board, data: QueryDict) -> None:
    edits.set_sight(board, on=bool(data.get("on")))


def look(board: Board, data: QueryDict) -> None:
    board.layout.eyes_shut = {}


def unexplore(board: Board, data: QueryDict) -> None:
    edits.forget_explored(board)


_SUMMARIES = {
    draw: _("A wall is drawn"),
    erase: _("A wall is erased"),
    convert: _("A wall changes"),
    slide: _("A wall is moved"),
    light: _("A light changes"),
    dark: _("The map is lit or darkened"),
    sight: _("The party’s sight is turned on or off"),
    look: _("The party looks around"),
    unexplore: _("The fog changes"),
}

EDITS = {change.__name__: mapping.undoable(change, summary) for change, summary in _SUMMARIES.items()}
