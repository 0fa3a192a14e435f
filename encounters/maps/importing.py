"""An uploaded file as a map. It is read before the fight is locked, so a refusal leaves nothing behind."""

import re
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from encounters.maps import uvtt
from encounters.maps.uvtt import Export
from encounters.models import new_uid
from encounters.store.maps import limits, plans, tiling
from encounters.store.maps.plans import Frame, Picture, Plan
from rules.engine.scripts.maps import MapWords, terrain_of
from rules.engine.values.geometry import Cell

_USUAL_CELL = 70
"""In pixels: what most map makers export."""
_SIZE_IN_A_NAME = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[x×] ?([0-9]{1,3})(?![0-9])", re.IGNORECASE)


def read(name: str, data: bytes, across: float | None) -> tuple[Plan, Mapping[Cell, bytes]]:
    """`across` is how many cells wide a plain picture is, if the GM has said."""
    limits.check_weight(len(data))
    if not uvtt.is_map(name, data):
        tiled = tiling.cut(data)
        picture = Picture(new_uid(), tiled.width, tiled.height, Frame(0, 0, 1, 1))
        across = across or likely_across(name, tiled.width, tiled.height)
        return plans.lined_up(picture, across), tiled.tiles
    export = uvtt.read(data, name)
    plan = of_export(export)
    if not export.picture:
        return plan, {}
    tiled = tiling.cut(export.picture)
    picture = Picture(new_uid(), tiled.width, tiled.height, Frame(0, 0, export.columns, export.rows))
    return replace(plan, picture=picture), tiled.tiles


def of_export(export: Export) -> Plan:
    return Plan.of(terrain_of(msgspec.convert(export.words, MapWords)))


def likely_across(name: str, width: int, height: int) -> float:
    """From a file name such as "Cellar 30x20.jpg", or else from the picture's size."""
    for columns, rows in (map(int, found) for found in _SIZE_IN_A_NAME.findall(name)):
        if (
            rows
            and max(columns, rows) <= limits.MAX_CELLS
            and abs(columns / rows * height / width - 1) < 0.03
        ):
            return columns
    longest = max(width, height)
    return max(1, round(width / longest * min(60, max(10, longest / _USUAL_CELL))))
