"""Which parts each audience gets."""

from encounters.access import SPECTATOR, Viewer
from encounters.models import Seat
from encounters.screens import checks, gm_panel, order, order_groups, player_panel, progress
from encounters.screens.map.parts import map_parts
from encounters.screens.rendering import Part
from encounters.store.loaded import Snapshot
from encounters.visibility.lens import Lens
from rules.engine.values.text import Label


def own_parts(snapshot: Snapshot, viewer: Viewer) -> list[Part]:
    """Those on the viewer's own stream. A player's page also has the spectators'."""
    lens = snapshot.lens(viewer)
    if viewer.seat:
        return [
            Part("me", "me", player_panel.characters(snapshot, lens, viewer.seat)),
            Part("panel", "player_panel", player_panel.panel(snapshot, lens, viewer.seat)),
            Part("called", "checks/asked", checks.asked_of(snapshot, lens)),
            Part("speakers", "speakers", _speakers(snapshot, lens, viewer.seat)),
        ]
    units = order.units(snapshot, lens)
    rows = order_groups.fold(units)
    parts = [
        Part("progress", "progress", progress.progress(snapshot, lens, units)),
        Part("pending", "pending", progress.pending(snapshot, lens)),
        Part("order", "order", rows, outline=order_groups.outline(rows)),
        *(
            Part(row.id, "order/group", row.heading, within="order")
            for row in rows
            if isinstance(row, order_groups.OrderGroup)
        ),
        *(Part(f"unit-{unit.face.id}", "order/row", unit, within="order") for unit in units),
        *map_parts(snapshot, lens, units),
    ]
    if viewer.is_gm:
        panel = gm_panel.panel(snapshot, lens, units)
        parts.append(Part("stage", panel.template, panel))
        parts.append(Part("calls", "checks/calls", checks.cards(snapshot, lens)))
        parts.append(Part("speakers", "speakers", sorted(each.name for each in snapshot.fight.present)))
    return parts


def _speakers(snapshot: Snapshot, lens: Lens, seat: Seat) -> list[tuple[str, Label]]:
    """The first is the default: the character, but the player while turns are taken."""
    characters = [(who, lens.face(who).name) for who in snapshot.played_by(seat)]
    player: tuple[str, Label] = "", seat.name
    return [*characters, player] if snapshot.loaded.roaming else [player, *characters]


def page_parts(snapshot: Snapshot, viewer: Viewer) -> list[Part]:
    shared = own_parts(snapshot, SPECTATOR) if viewer.seat else []
    return [part for part in shared + own_parts(snapshot, viewer) if not part.within]


def masks(snapshot: Snapshot) -> dict[str, str]:
    """Those put on someone whom the players already knew by another name."""
    return {
        who: each.mask
        for who, each in snapshot.identities.items()
        if each.mask and len(snapshot.fight[who].seen_as) > 1
    }
