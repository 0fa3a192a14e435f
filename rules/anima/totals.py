"""Each score as a list of named parts, the base first."""

from rules.anima import equipment, tables
from rules.anima.sheet import Sheet, Weapon
from rules.anima.state import Fight, Fighter
from rules.anima.terms import SCORES, SITUATIONS
from rules.engine.board.sight import is_in_darkness
from rules.engine.values.cards import Modifier, sum_of
from rules.engine.values.text import _

EFFECT_STATS = {
    "actions": _("All actions"),
    "attack": _("Attack"),
    "defence": _("Every defence"),
    "parry": _("Parry"),
    "dodge": _("Dodge"),
    "initiative": _("Initiative"),
    "damage": _("Damage"),
    "armour": _("Armour (IP)"),
    "physical_resistance": _("Physical resistance"),
    "acrobatics": _("Acrobatics"),
}


def base(sheet: Sheet, score: str) -> Modifier:
    return Modifier(SCORES[score], sheet.score(score))


def best(sheet: Sheet, *scores: str) -> Modifier:
    return base(sheet, max(scores, key=sheet.score))


def _quality(weapon: Weapon, a_step: int) -> Modifier:
    return Modifier(_("Quality"), a_step * weapon.grade)


def _too_heavy(sheet: Sheet, weapon: Weapon) -> Modifier:
    return Modifier(_("Weapon too heavy"), tables.too_heavy(weapon.strength_required, sheet.strength))


def encumbrance(sheet: Sheet, share: int = 1) -> list[Modifier]:
    """It comes on top of a weapon's final figures."""
    shortfall = sheet.armour_shortfall
    return [Modifier(_("Armour too heavy"), -(shortfall // share))] if shortfall else []


def attack(sheet: Sheet, weapon: Weapon) -> list[Modifier]:
    worn = [] if weapon.projected else encumbrance(sheet)
    if weapon.final_attack is not None:
        return [Modifier(SCORES[weapon.ability], weapon.final_attack), *worn]
    unfamiliar = Modifier(_("Unfamiliar weapon"), weapon.unfamiliar)
    return [base(sheet, weapon.ability), _quality(weapon, 5), unfamiliar, _too_heavy(sheet, weapon), *worn]


def parry(sheet: Sheet, weapon: Weapon) -> list[Modifier]:
    if weapon.final_defence is not None:
        return [Modifier(SCORES["parry"], weapon.final_defence), *encumbrance(sheet)]
    return [base(sheet, "parry"), _quality(weapon, 5), _too_heavy(sheet, weapon), *encumbrance(sheet)]


def initiative(sheet: Sheet, weapon: Weapon | None) -> list[Modifier]:
    worn = encumbrance(sheet, share=2)
    if weapon is None:
        return [base(sheet, "initiative"), *worn]
    if weapon.final_initiative is not None:
        return [Modifier(SCORES["initiative"], weapon.final_initiative), *worn]
    own = weapon.initiative + tables.PROPORTIONS[weapon.proportion].initiative
    return [base(sheet, "initiative"), Modifier(weapon.title, own), _quality(weapon, 5), *worn]


def damage(sheet: Sheet, weapon: Weapon) -> list[Modifier]:
    if weapon.final_damage is not None:
        return [Modifier(weapon.title, weapon.final_damage)]
    hands = (1 + weapon.two_handed) if weapon.melee and not weapon.projected else 0
    strength = Modifier(SCORES["strength"], hands * tables.bonus(sheet.strength))
    own = tables.in_proportion(weapon.damage, weapon.proportion)
    return [Modifier(weapon.title, own), strength, _quality(weapon, 10)]


def damage_now(fight: Fight, attacker: Fighter, weapon: Weapon) -> list[Modifier]:
    parts = damage(attacker.sheet, weapon) + fight.modifiers(attacker, *stats_of(weapon, "damage"))
    if attacker.sheet.is_mass:
        whole = max(0, sum_of(parts))
        parts.append(Modifier(_("Mass of enemies"), whole if weapon.projected else whole // 2))
    return parts


def stats_of(weapon: Weapon, stat: str) -> tuple[str, ...]:
    """The bonuses of Ki and of castings never help a projection."""
    return (stat,) if weapon.projected else (stat, f"martial_{stat}")


def breakage(sheet: Sheet, weapon: Weapon) -> list[Modifier]:
    strength = Modifier(SCORES["strength"], tables.breakage_bonus(sheet.strength))
    own = weapon.breakage + tables.PROPORTIONS[weapon.proportion].breakage
    return [Modifier(_("Breakage"), own), _quality(weapon, 2), strength]


def fortitude(weapon: Weapon) -> int:
    return weapon.fortitude + tables.PROPORTIONS[weapon.proportion].fortitude + 10 * weapon.grade


def armour(fight: Fight, target: Fighter, against: Weapon) -> int:
    worn: int = max(0, getattr(target.sheet.armour, against.type) - target.status.armour_wear)
    return max(0, min(tables.MAX_ARMOUR, worn + sum_of(fight.modifiers(target, "armour")) - against.grade))


def pain(fighter: Fighter) -> int:
    return sum(critical.penalty for critical in fighter.status.criticals)


def tiredness(fighter: Fighter) -> int:
    return tables.tiredness(fighter.status.fatigue, fighter.sheet.fatigue_pool)


def _distress(fight: Fight, fighter: Fighter) -> list[Modifier]:
    states = equipment.situations_now(fight, fighter)
    return [
        Modifier(SITUATIONS[each], -tables.PENALTIES[each]) for each in states if each in tables.PENALTIES
    ]


def penalty(fight: Fight, fighter: Fighter) -> int:
    return pain(fighter) + tiredness(fighter) - sum_of(_distress(fight, fighter))


def condition(fight: Fight, fighter: Fighter, *stats: str) -> list[Modifier]:
    """What weighs on every action and defence, with the timed effects on `stats`."""
    return [
        Modifier(_("Critical"), -pain(fighter)),
        Modifier(_("Tiredness"), -tiredness(fighter)),
        *_distress(fight, fighter),
        *fight.modifiers(fighter, "actions", *stats),
    ]


def situations(fight: Fight, fighter: Fighter, column: str, facing: Fighter | None = None) -> list[Modifier]:
    """Against someone whom the dark hides, a fighter is blind."""
    held = equipment.situations_now(fight, fighter)
    if facing and "blind" not in held and is_in_darkness(fight, fighter, facing):
        held = [*(each for each in held if each != "partly_blind"), "blind"]
    return [Modifier(SITUATIONS[each], getattr(tables.SITUATIONS[each], column)) for each in held]


def later_action(earlier: int) -> Modifier:
    return Modifier(_("Action no. {n}", n=earlier + 1), tables.EXTRA_ACTION * earlier)


def effort(points: int) -> Modifier:
    return Modifier(_("Fatigue spent"), tables.FATIGUE_BONUS * points)
