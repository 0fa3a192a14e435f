"""The formats of the JSON inside rows, and their upgrade steps. See docs/stored-formats.md."""

from rules.engine.play.upgrades import CHARACTER, OPTIONS, POSITION, Format, unchanged
from rules.engine.values.fields import Json

__all__ = ["ABILITY", "BATCH", "CHARACTER", "ENTRY", "MAP", "OPTIONS", "POSITION", "SIMULATION"]

ABILITY: Format[Json] = Format()
"""Holds a `definition`."""
ENTRY: Format[Json] = Format(unchanged)
"""Holds a log entry's `detail`, `step` and `public`, and its fight's `first_step`."""
MAP: Format[Json] = Format(unchanged)
"""Holds a `plan`."""
BATCH: Format[Json] = Format()
"""Holds an import's `formats` and `warnings`."""
SIMULATION: Format[Json] = Format()
"""Holds a `lineup` and a `result`."""


@ENTRY.step(to=2)
def _hide_set_up(entry: Json) -> None:
    """Version 1 let players read what the GM had done before starting the fight."""
    if entry["step"] is not None and entry["step"] < entry["first_step"]:
        entry["public"] = False


@MAP.step(to=2)
def _widen(stored: Json) -> None:
    """Version 1 could store a map of no cells."""
    plan = stored["plan"]
    plan |= {side: 1 for side in ("columns", "rows") if plan.get(side) == 0}
    if picture := plan.get("picture"):
        picture["frame"] |= {side: 1 for side in ("width", "height") if picture["frame"].get(side) == 0}
