"""The stored maps. They never change, so each process reads one from the database only once."""

import zlib
from collections.abc import Mapping
from functools import lru_cache, partial

import msgspec

from encounters.models import BattleMap, Encounter, MapTile, new_uid
from encounters.store.maps.plans import Picture, Plan
from rules.engine.state.layout import Terrains
from rules.engine.state.terrain import Terrain
from rules.engine.values.geometry import Cell


@lru_cache(maxsize=64)
def _read(encounter_id: int, key: str) -> tuple[Terrain, Picture | None]:
    plan = _plan(BattleMap.objects.get(encounter=encounter_id, key=key))
    return plan.terrain(key), plan.picture


def _plan(stored: BattleMap) -> Plan:
    return msgspec.json.decode(bytes(stored.plan), type=Plan)


def terrain(encounter_id: int, key: str) -> Terrain:
    return _read(encounter_id, key)[0]


def picture(encounter_id: int, key: str) -> Picture | None:
    return _read(encounter_id, key)[1]


def finder(encounter_id: int) -> Terrains:
    return partial(terrain, encounter_id)


def store(encounter: Encounter, plan: Plan, tiles: Mapping[Cell, bytes] | None = None) -> Terrain:
    _discard_unreachable(encounter)
    stored = encounter.maps.create(key=new_uid(), plan=msgspec.json.encode(plan))
    _store_tiles(encounter, plan, tiles or {})
    return terrain(encounter.pk, stored.key)


def copy(source: Encounter, key: str, target: Encounter) -> None:
    """Under the same key, so that a layout means the same in both."""
    if not target.maps.filter(key=key).exists():
        _discard_unreachable(target)
        plan, tiles = whole(source, key)
        target.maps.create(key=key, plan=msgspec.json.encode(plan))
        _store_tiles(target, plan, tiles)


def plan_of(encounter: Encounter, key: str) -> Plan:
    return _plan(encounter.maps.get(key=key))


def whole(encounter: Encounter, key: str) -> tuple[Plan, dict[Cell, bytes]]:
    plan = plan_of(encounter, key)
    tiles = encounter.map_tiles.filter(picture=plan.picture.key) if plan.picture else []
    return plan, {(each.column, each.row): bytes(each.webp) for each in tiles}


def _store_tiles(encounter: Encounter, plan: Plan, tiles: Mapping[Cell, bytes]) -> None:
    if plan.picture:
        rows = [
            MapTile(encounter=encounter, picture=plan.picture.key, column=column, row=row, webp=webp)
            for (column, row), webp in tiles.items()
        ]
        MapTile.objects.bulk_create(rows, ignore_conflicts=True)


def _discard_unreachable(encounter: Encounter) -> None:
    """Drop the maps that neither the fight nor any undo leads to, and their pictures."""
    unused = set(encounter.maps.values_list("key", flat=True))
    unused = {key for key in unused if key.encode() not in bytes(encounter.position)}
    for packed in encounter.checkpoints.values_list("position", flat=True) if unused else ():
        position = zlib.decompress(packed)
        unused = {key for key in unused if key.encode() not in position}
    if unused:
        encounter.maps.filter(key__in=unused).delete()
        kept = [plan.picture.key for plan in map(_plan, encounter.maps.all()) if plan.picture]
        encounter.map_tiles.exclude(picture__in=kept).delete()
