"""Defences, the threshold, initiative and speed: from the sheet, then as the fight changes them."""

from collections.abc import Iterable

from rules.engine.values.cards import Modifier, sum_of
from rules.engine.values.text import _
from rules.saga import tables
from rules.saga.actions import Mode
from rules.saga.sheet import Sheet
from rules.saga.state import Fight, Fighter
from rules.saga.tables import ability_modifier
from rules.saga.weapons import DEFENCES

EFFECT_STATS = {
    "attack": _("Attacks"),
    "damage": _("Damage"),
    "defences": _("Every defence"),
    **DEFENCES,
    "threshold": _("Damage threshold"),
    "checks": _("Checks"),
    "speed": _("Speed"),
}

_BASE = Modifier(_("Base"), tables.BASE_DEFENCE)
_PRINTED, _LEVEL, _CLASS, _SIZE = _("Printed"), _("Level"), _("Class"), _("Size")
STRENGTH, DEXTERITY, CONSTITUTION = _("STR"), _("DEX"), _("CON")
SCORES = {
    "strength": STRENGTH,
    "dexterity": DEXTERITY,
    "constitution": CONSTITUTION,
    "intelligence": _("INT"),
    "wisdom": _("WIS"),
    "charisma": _("CHA"),
}


def _agility(sheet: Sheet) -> int:
    """The Dexterity modifier that armour lets into Reflex."""
    modifier = ability_modifier(sheet.dexterity)
    if sheet.armour_bonus is None or sheet.max_dexterity is None:
        return modifier
    return min(modifier, sheet.max_dexterity)


def reflex(sheet: Sheet, *, flat_footed: bool = False) -> list[Modifier]:
    if flat_footed and sheet.printed.flat_footed is not None:
        return [Modifier(_("Printed flat-footed"), sheet.printed.flat_footed)]
    if flat_footed:
        return [*reflex(sheet), Modifier(_("Flat-footed"), -max(0, _agility(sheet)) - max(0, sheet.dodge))]
    if sheet.printed.reflex is not None:
        return [Modifier(_PRINTED, sheet.printed.reflex)]
    worn = sheet.armour_bonus
    return [
        _BASE,
        Modifier(_LEVEL, sheet.level) if worn is None else Modifier(_("Armour"), worn),
        Modifier(DEXTERITY, _agility(sheet)),
        Modifier(_CLASS, sheet.class_bonus.reflex),
        Modifier(_("Natural armour"), sheet.natural_armour),
        Modifier(_("Dodge"), sheet.dodge),
        Modifier(_SIZE, tables.SIZE_REFLEX[sheet.size]),
    ]


def fortitude(sheet: Sheet) -> list[Modifier]:
    if sheet.printed.fortitude is not None:
        return [Modifier(_PRINTED, sheet.printed.fortitude)]
    ability, score = (CONSTITUTION, sheet.constitution) if sheet.living else (STRENGTH, sheet.strength)
    return [
        _BASE,
        Modifier(_LEVEL, sheet.level),
        Modifier(ability, ability_modifier(score)),
        Modifier(_CLASS, sheet.class_bonus.fortitude),
        Modifier(_("Equipment"), sheet.equipment_bonus),
    ]


def will(sheet: Sheet) -> list[Modifier]:
    if sheet.printed.will is not None:
        return [Modifier(_PRINTED, sheet.printed.will)]
    return [
        _BASE,
        Modifier(_LEVEL, sheet.level),
        Modifier(_("WIS"), ability_modifier(sheet.wisdom)),
        Modifier(_CLASS, sheet.class_bonus.will),
    ]


def threshold(sheet: Sheet) -> list[Modifier]:
    if sheet.printed.threshold is not None:
        return [Modifier(_PRINTED, sheet.printed.threshold)]
    return [
        Modifier(DEFENCES["fortitude"], sum_of(fortitude(sheet))),
        Modifier(_SIZE, tables.SIZE_THRESHOLD.get(sheet.size, 0)),
    ]


def encumbered(sheet: Sheet, squares: int) -> int:
    return squares if sheet.armour == "light" else squares * 3 // 4


def known_to(fighter: Fighter, parts: Iterable[Modifier]) -> int:
    """A sum as its owner may know it, without the GM's secret effects or an opponent's abilities."""
    return sum_of(part for part in parts if part.of in {"", fighter.id})


def amount(fight: Fight, fighter: Fighter, stat: str) -> int:
    """What abilities make of a statistic that starts at 0."""
    parts = fight.modifiers(fighter, stat)
    return sum_of(parts) if parts else 0


def is_pinned(fight: Fight, fighter: Fighter) -> bool:
    return bool(fight.effects) and amount(fight, fighter, "pinned") > 0


def is_off_guard(fight: Fight, fighter: Fighter) -> bool:
    """Flat-footed, running, pinned, or feinted by the attacker in hand: the flat-footed Reflex."""
    if fighter.status.flat_footed or fighter.status.running or is_pinned(fight, fighter):
        return True
    attack = fight.record.attack
    if not (fight.effects and attack and attack.target and attack.target.id == fighter.id):
        return False
    return amount(fight, attack.attacker, "feint") > 0


def is_denied(fight: Fight, fighter: Fighter) -> bool:
    return fighter.status.helpless or fighter.status.dazed or is_off_guard(fight, fighter)


def circumstances(fight: Fight, fighter: Fighter, *stats: str) -> list[Modifier]:
    """The condition track's penalty, and the timed effects on any of `stats`."""
    penalty = tables.CONDITION_PENALTIES[fighter.status.condition]
    return [Modifier(_("Condition"), penalty), *fight.modifiers(fighter, *stats)]


def defence(fight: Fight, fighter: Fighter, name: str) -> list[Modifier]:
    sheet = fighter.sheet
    if name == "reflex":
        parts = _reflex_now(fighter, off_guard=is_off_guard(fight, fighter))
    elif name == "fortitude":
        parts = fortitude(sheet)
    else:
        parts = will(sheet)
        if fighter.status.helpless and sheet.living:
            lost = tables.HELPLESS_MODIFIER - ability_modifier(sheet.wisdom)
            parts.append(Modifier(_("Unconscious"), lost))
    return parts + circumstances(fight, fighter, name, "defences")


def _reflex_now(fighter: Fighter, *, off_guard: bool) -> list[Modifier]:
    sheet, status = fighter.sheet, fighter.status
    parts = reflex(sheet, flat_footed=off_guard)
    if status.helpless or status.dazed:
        counted = min(0, _agility(sheet)) if off_guard else _agility(sheet)
        parts.append(
            Modifier(_("Helpless") if status.helpless else _("Stunned"), tables.HELPLESS_MODIFIER - counted)
        )
    return parts


def threshold_now(fight: Fight, fighter: Fighter) -> list[Modifier]:
    return threshold(fighter.sheet) + circumstances(fight, fighter, "threshold", "fortitude", "defences")


def speed(fight: Fight, fighter: Fighter, mode: Mode | None = None) -> int:
    sheet, status = fighter.sheet, fighter.status
    natural: int = getattr(sheet.speeds, mode) if mode else sheet.speed
    if status.helpless or not natural or (mode == "fly" and status.heavy_load):
        return 0
    squares = max(0, encumbered(sheet, natural) + sum_of(fight.modifiers(fighter, "speed")))
    return squares // 2 if status.condition == tables.HALF_SPEED else squares


def running_speed(fight: Fight, fighter: Fighter, mode: Mode | None = None) -> int:
    is_laden = fighter.sheet.armour == "heavy" or fighter.status.heavy_load
    return speed(fight, fighter, mode) * (tables.LADEN_RUN if is_laden else tables.RUN)
