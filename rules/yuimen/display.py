"""What the screens show of a fighter: its tags in the order, and the figures of its sheet."""

from rules.engine.values.cards import EVERYONE, Figure, Note, sum_of, working
from rules.engine.values.text import _
from rules.yuimen import equipment, totals
from rules.yuimen.sheet import Options, Sheet
from rules.yuimen.state import Fighter


def tags(fighter: Fighter) -> list[Note]:
    status = fighter.status
    conditions = [(status.surprised, _("Surprised")), (status.fallen or status.falling, _("Fallen"))]
    broken = [
        _("Broken: {item}", item=equipment.item_name(fighter, item))
        for item in status.broken + status.breaking
    ]
    return [Note(text, EVERYONE) for text in [text for holds, text in conditions if holds] + broken]


def derived(sheet: Sheet, options: Options) -> list[Figure]:
    sums = [totals.sheet_parts(sheet, options, stat) for stat in totals.STATS]
    return [Figure(parts[0].label, sum_of(parts), working(parts)) for parts in sums]
