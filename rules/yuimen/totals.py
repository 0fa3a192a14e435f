"""Totals: natural values, plus equipment, skills and boosts."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TypeVar

from rules.engine.values.cards import Modifier, sum_of
from rules.engine.values.text import Text, _
from rules.yuimen.sheet import Bonuses, Item, Mastery, Options, Sheet, Weapon
from rules.yuimen.state import Fight, Fighter

Breakable = TypeVar("Breakable", Item, Weapon)

STATS = {
    "force": _("Force"),
    "magic": _("Magic"),
    "endurance": _("Endurance"),
    "initiative": _("Initiative"),
    "masteries.unarmed": _("Unarmed mastery"),
    "masteries.armed": _("Armed mastery"),
    "masteries.ranged": _("Ranged mastery"),
    "masteries.magic": _("Magic mastery"),
    "dodges.unarmed": _("Unarmed dodge"),
    "dodges.armed": _("Armed dodge"),
    "dodges.ranged": _("Ranged dodge"),
    "dodges.magic": _("Magic dodge"),
}
EFFECT_STATS: dict[str, Text] = {"masteries": _("Every mastery"), "dodges": _("Every dodge"), **STATS}
_READ = {stat: attrgetter(stat) for stat in STATS}


def intact(items: Sequence[Breakable], broken: Sequence[str]) -> list[Breakable]:
    """Each broken name takes one item, so one of two like daggers can break."""
    left, kept = list(broken), []
    for item in items:
        if item.name in left:
            left.remove(item.name)
        else:
            kept.append(item)
    return kept


def sheet_parts(sheet: Sheet, options: Options, stat: str, broken: Sequence[str] = ()) -> list[Modifier]:
    read = _READ[stat]
    equipment = [Modifier(item.name, read(item)) for item in intact(sheet.equipment, broken)]
    if stat == "endurance":
        worn = sum_of(equipment)
        equipment = [Modifier(_("Half the equipment"), (worn + (options.endurance_rounding == "up")) // 2)]
    skills = [Modifier(skill.name, read(skill)) for skill in sheet.skills]
    return [Modifier(STATS[stat], read(sheet)), *(part for part in equipment + skills if part.value)]


def parts(fight: Fight, fighter: Fighter, stat: str) -> list[Modifier]:
    family = stat.partition(".")[0]
    boosts = fight.modifiers(fighter, *{stat, family})
    return sheet_parts(fighter.sheet, fight.options, stat, fighter.status.broken) + boosts


def total(fight: Fight, fighter: Fighter, stat: str) -> int:
    return sum_of(parts(fight, fighter, stat))


def initiative(fight: Fight, fighter: Fighter) -> int:
    return max(0, total(fight, fighter, "initiative"))


def mastery(fight: Fight, fighter: Fighter, kind: Mastery) -> list[Modifier]:
    return parts(fight, fighter, f"masteries.{kind}")


def as_modifiers(bonuses: Bonuses) -> dict[str, int]:
    return {stat: value for stat, read in _READ.items() if (value := read(bonuses))}
