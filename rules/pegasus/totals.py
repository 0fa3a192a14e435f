"""The points of each roll, and the protection against each type of damage."""

from collections.abc import Iterable

from rules.engine.values.cards import GM_ONLY, Modifier, sum_of
from rules.engine.values.text import Label, _
from rules.pegasus.actions import Attack
from rules.pegasus.sheet import Sheet, Weapon, damage_type
from rules.pegasus.state import Fight, Fighter, Slot
from rules.pegasus.tables import percentage

STATS = {
    "dodge": _("Dodge"),
    "reflex": _("Reflex"),
    "psychic_attack": _("Psychic attack"),
    "psychic_defence": _("Psychic defence"),
}
EFFECT_STATS = {
    "rolls": _("Every d100 roll"),
    "attack": _("Attack"),
    **STATS,
    "speed": _("Speed"),
    "damage": _("Weapon damage"),
    "protection": _("Every protection"),
}
INJURY = _("Injury")


def chance(fight: Fight, parts: Iterable[Modifier]) -> int:
    """As its owner may know it, without the GM's secret effects."""
    return percentage(fight.options.success_table, sum_of(part for part in parts if part.of != GM_ONLY))


def speed(fight: Fight, fighter: Fighter) -> int:
    return fighter.sheet.speed - fighter.status.initiative_penalty + sum_of(fight.modifiers(fighter, "speed"))


def points(fight: Fight, fighter: Fighter, name: Label, base: int, *stats: str) -> list[Modifier]:
    return [
        Modifier(name, base),
        Modifier(INJURY, -fighter.sheet.injury_penalty),
        *fight.modifiers(fighter, "rolls", *stats),
        *fighter.status.qualities,
    ]


def stat(fight: Fight, fighter: Fighter, name: str) -> list[Modifier]:
    return points(fight, fighter, STATS[name], getattr(fighter.sheet, name), name)


def skill(fight: Fight, slot: Slot, name: str, *stats: str) -> list[Modifier]:
    actor = fight[slot.who]
    return [*points(fight, actor, name, actor.sheet.skills[name], *stats), _multiple_actions(slot)]


def attack(fight: Fight, slot: Slot, weapon: Weapon, wager: int = 0) -> list[Modifier]:
    name = fight[slot.who].sheet.skill_for(weapon) or weapon.skill
    return [*skill(fight, slot, name, "attack"), Modifier(_("Wager"), wager)]


def flight(fight: Fight, slot: Slot) -> list[Modifier]:
    """The dodge skill, so that studying the ground helps a flight under cover."""
    return [*stat(fight, fight[slot.who], "dodge"), _multiple_actions(slot)]


def _multiple_actions(slot: Slot) -> Modifier:
    return Modifier(_("Multiple actions"), slot.penalty)


def dodge_modifiers(weapon: Weapon, action: Attack) -> list[Modifier]:
    """The modifiers that an attack puts on a dodge. An area attack never makes the dodge easier."""
    if not weapon.area:
        return [Modifier(_("Wager"), action.wager)]
    return [Modifier(_("Wager"), min(0, action.wager)), Modifier(_("Terrain"), -action.terrain_penalty)]


def protections(sheet: Sheet, against: str) -> list[Modifier]:
    kind = damage_type(against)
    return [Modifier(each.name, each.points) for each in sheet.protections if damage_type(each.type) == kind]
