"""What the screens show of a fighter: its tags in the order, and the figures of its sheet."""

from rules.engine.values.cards import EVERYONE, Figure, Note, sum_of
from rules.engine.values.phrases import percent
from rules.engine.values.text import Label, _, secret
from rules.pegasus import initiative, totals
from rules.pegasus.combat import success
from rules.pegasus.options import Options
from rules.pegasus.sheet import Sheet, damage_type
from rules.pegasus.state import Fight, Fighter
from rules.pegasus.tables import percentage
from rules.pegasus.turn import can_act


def tags(fight: Fight, fighter: Fighter) -> list[Note]:
    status = fighter.status
    conditions = [
        (status.surprised, _("Surprised")),
        (status.locked_out, _("Psychic combat")),
        (status.reflex == "spent", _("Reflex spent")),
        (status.reflex == "converted", _("No dodge")),
    ]
    qualities = [
        secret(_("{name} {points:+}", name=each.label, points=each.value), "rolls", fighter)
        for each in status.qualities
    ]
    tags = [Note(text, EVERYONE) for text in [text for holds, text in conditions if holds] + qualities]
    if (slot := initiative.upcoming(fight, fighter)) and can_act(fight, slot):
        if slot.penalty:
            tags.append(Note(_("Next action {points:+}", points=slot.penalty), EVERYONE))
        if initiative.is_simultaneous(fight, slot):
            tags.append(Note(_("Simultaneous"), EVERYONE))
    if injury := fighter.sheet.injury_penalty:
        tags.append(Note(_("{name} {points:+}", name=totals.INJURY, points=-injury), fighter.id))
    return tags


def derived(sheet: Sheet, options: Options) -> list[Figure]:
    skills: list[tuple[Label, int]] = [(name, getattr(sheet, stat)) for stat, name in totals.STATS.items()]
    figures = []
    for name, base in [*sheet.skills.items(), *skills]:
        points = base - sheet.injury_penalty
        chance = percent(percentage(options.success_table, points))
        figures.append(Figure(name, chance, success.percentage_source(options, points)))
    for kind in {damage_type(each.type): each.type for each in sheet.protections}.values():
        worn = totals.protections(sheet, kind)
        names = _("{names}", names=[part.label for part in worn])
        figures.append(Figure(_("Protection: {type}", type=kind), sum_of(worn), names))
    return figures
