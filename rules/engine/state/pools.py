"""Pools, such as hit points: a sheet holds the maximum, and a status or a start what is left."""

from collections.abc import Mapping

from rules.engine.state.fighter import AnyFighter
from rules.engine.values.cards import Gauge
from rules.engine.values.text import Text


def capped(value: int | None, maximum: int) -> int:
    """From 0 to the maximum. A start leaves a full pool empty."""
    return maximum if value is None else max(0, min(value, maximum))


def carried(value: int, maximum: int) -> int | None:
    """Nothing for a full pool, so that it is still full after the sheet's maximum is raised."""
    return value if value < maximum else None


def gauges_of(fighter: AnyFighter, pools: Mapping[str, Text]) -> list[Gauge]:
    """A gauge for each pool that the sheet has any of. A pool has one name on the sheet and in the status."""
    return [
        Gauge(name, title, getattr(fighter.status, name), maximum)
        for name, title in pools.items()
        if (maximum := getattr(fighter.sheet, name))
    ]
