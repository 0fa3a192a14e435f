"""The maps, the commands and their timing."""

import random
from collections.abc import Sequence
from itertools import islice, pairwise, product
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any
from unittest.mock import patch

from django.test import Client
from msgspec.structs import replace

from benchmarks.latency.tables import new_table
from encounters import access
from encounters.commands import mapping
from encounters.commands.pipeline import lock_fight
from encounters.maps import importing
from encounters.models import Encounter
from encounters.realtime import groups
from encounters.store.maps.plans import Plan
from rules.engine.board import rays
from rules.engine.state.terrain import Door, Light
from rules.engine.values.geometry import Segment, along

ROOM = 10
LIGHTS = 20
REPEATS = 12
MAX_RATIO = 2


def dungeon(across: int, down: int) -> Plan:
    """Square rooms, each with a door to the east and walls of about 300 points."""
    walls: list[Segment] = []
    doors = []
    for x, y in product(range(0, across * ROOM, ROOM), range(0, down * ROOM, ROOM)):
        east, south = x + ROOM, y + ROOM
        for side in (((east, y), (east, y + 4)), ((east, y + 5), (east, south)), ((x, south), (east, south))):
            walls += pairwise(along(side, step / 100) for step in range(101))
        doors.append(Door(((east, y + 4), (east, y + 5))))
    return Plan(across * ROOM, down * ROOM, walls, doors)


class Table:
    """Six heroes and six enemies in a fight. With sight, the map is dark and has twenty lights."""

    def __init__(self, plan: Plan, tiles: Any, *, sight: bool) -> None:
        table, self.client = new_table(), Client(headers={"host": "127.0.0.1"})
        self.client.cookies.load(table.cookies[access.GM])
        self.base, draw = f"/fights/{table.encounter_id}/gm/", random.Random(1).uniform
        Encounter.objects.filter(pk=table.encounter_id).update(languages=["en"])
        spots = ([draw(0, min(side, 2 * ROOM)) for side in (plan.columns, plan.rows)] for _ in range(LIGHTS))
        plan = replace(plan, lights=[Light((x, y), 6) for x, y in spots] if sight else [])
        with lock_fight(table.encounter_id) as locked:
            mapping.lay(locked, plan, tiles, fogged=sight)
        assert locked.play.fight.board
        first = (4, 4) if plan.columns > 2 * ROOM else (plan.columns // 2, plan.rows // 2)
        self.floor = [f"{x},{y}" for x, y in islice(locked.play.fight.board.barriers.room(first), 60)]
        self.heroes = [each.id for each in locked.play.fight.present if each.player]
        for who, cell in zip(self.heroes, self.floor, strict=False):
            self.do("place", {"who": who, "to": cell})
        if sight:
            self.do("dark", {"on": "on"})
            self.do("sight", {"on": "on"})

    def do(self, command: str, data: dict[str, Any]) -> tuple[float, int]:
        """Its milliseconds of processor time, and the bytes that it pushes."""
        sent: list[Any] = []
        with patch.object(groups, "send", sent.extend):
            start = process_time()
            response = self.client.post(f"{self.base}do/map-{command}/", data)
            spent = process_time() - start
        assert response.status_code == 204, response.content
        return spent * 1000, sum(len(str(frame)) for _group, frame in sent)

    def move(self, turn: int) -> tuple[str, dict[str, Any]]:
        """Always to a cell that nobody has looked from."""
        return "place", {"who": self.heroes[turn % 6], "to": self.floor[(6 + turn) % len(self.floor)]}

    def door(self, turn: int) -> tuple[str, dict[str, Any]]:
        """As if it had never been opened."""
        rays.view_from.cache_clear()
        rays.lit_by.cache_clear()
        return "door", {"door": 0, "closed": "on" * (turn % 2)}

    def fog(self, turn: int) -> tuple[str, dict[str, Any]]:
        x, y = 12 + turn % 10, 12 + turn // 10 * 2
        return "fog", {"cells": f"{x},{y} {x},{y + 1}"}

    def wall(self, turn: int) -> tuple[str, dict[str, Any]]:
        return "draw", {"points": f"{1 + turn / 4},9 {1 + turn / 4},9.5"}


def compare(title: str, one: Table, other: Table, command: str) -> bool:
    """The two take turns, so that a busy machine slows both."""
    runs = [[each.do(*getattr(each, command)(turn)) for each in (one, other)] for turn in range(REPEATS)]
    (ms, size), (other_ms, other_size) = (
        map(median, zip(*each, strict=True)) for each in zip(*runs, strict=True)
    )
    print(
        f"  {title:24} {ms:5.1f} ms {size:6.0f} B | "
        f"{other_ms:5.1f} ms {other_size:6.0f} B | × {other_ms / ms:.2f}"
    )
    return bool(other_ms <= MAX_RATIO * ms)


def report(maps: Sequence[Path]) -> bool:
    plans = dungeon(8, 5), dungeon(20, 20)
    print(" | ".join(f"{len(plan.doors)} rooms, {len(plan.walls)} walls" for plan in plans))
    small, large = (Table(plan, {}, sight=True) for plan in plans)
    passed = [compare(command, small, large, command) for command in ("move", "door", "fog", "wall")]
    print("A move without sight | with it")
    laid: dict[str, tuple[Plan, Any]] = {"40 rooms": (plans[0], {})}
    laid |= {path.stem: importing.read(path.name, path.read_bytes(), None) for path in maps}
    for name, (plan, tiles) in laid.items():
        passed.append(compare(name, Table(plan, tiles, sight=False), Table(plan, tiles, sight=True), "move"))
    return all(passed)
