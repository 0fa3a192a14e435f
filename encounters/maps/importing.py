"""An uploaded file as a map. It is read before the fight is locked, so a refusal leaves nothing behind."""

from collections.abc import Mapping

from msgspec.structs import replace

from encounters.maps import limits, pictures, plans, uvtt
from encounters.maps.plans import Frame, Picture, Plan
from encounters.models import new_uid
from rules.engine.values.geometry import Cell


def read(name: str, data: bytes, across: float | None) -> tuple[Plan, Mapping[Cell, bytes]]:
    """`across` is how many cells wide a plain picture is, if the GM has said."""
    limits.check_weight(len(data))
    if not uvtt.is_map(name, data):
        mosaic = pictures.cut(data)
        picture = Picture(new_uid(), mosaic.width, mosaic.height, Frame(0, 0, 1, 1))
        across = across or plans.likely_across(name, mosaic.width, mosaic.height)
        return plans.lined_up(picture, across), mosaic.tiles
    export = uvtt.read(data, name)
    plan = plans.of_export(export)
    if not export.picture:
        return plan, {}
    mosaic = pictures.cut(export.picture)
    picture = Picture(new_uid(), mosaic.width, mosaic.height, Frame(0, 0, export.columns, export.rows))
    return replace(plan, picture=picture), mosaic.tiles
