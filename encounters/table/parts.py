"""Which parts each audience gets."""

from encounters.access import SPECTATOR, Viewer
from encounters.live.room import Moment
from encounters.maps.parts import map_parts
from encounters.table import bands, order, panel, progress, stage
from encounters.table.rendering import Part


def own_parts(moment: Moment, viewer: Viewer) -> list[Part]:
    """Those on the viewer's own stream. A player's page also has the spectators'."""
    lens = moment.lens(viewer)
    if viewer.seat:
        return [
            Part("me", "me", panel.characters(moment, lens, viewer.seat)),
            Part("panel", "panel", panel.panel(moment, lens, viewer.seat)),
        ]
    units = order.units(moment, lens)
    rows = bands.fold(units)
    parts = [
        Part("progress", "progress", progress.progress(moment, lens, units)),
        Part("pending", "pending", progress.pending(moment, lens)),
        Part("order", "order", rows, outline=bands.outline(rows)),
        *(Part(row.id, "band", row.heading, within="order") for row in rows if isinstance(row, bands.Band)),
        *(Part(f"unit-{unit.face.id}", "unit", unit, within="order") for unit in units),
        *map_parts(moment, lens, units),
    ]
    if viewer.is_gm:
        parts.append(Part("stage", "stage", stage.stage(moment, lens, units)))
    return parts


def page_parts(moment: Moment, viewer: Viewer) -> list[Part]:
    shared = own_parts(moment, SPECTATOR) if viewer.seat else []
    return [part for part in shared + own_parts(moment, viewer) if not part.within]


def masks(moment: Moment) -> dict[str, str]:
    """Those put on someone whom the players already knew by another name."""
    return {
        who: each.mask
        for who, each in moment.cast.items()
        if each.mask and len(moment.fight[who].seen_as) > 1
    }
