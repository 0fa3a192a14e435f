"""Anima's fixed figures, and the arithmetic that needs nothing but numbers."""

from bisect import bisect_left, bisect_right
from math import inf
from typing import NamedTuple

from rules.anima.terms import Aim, Edition, Manoeuvre, Proportion, Shooting, Situation

MASTERY = 200
EXTRA_ACTION = -25
RANGED_CAP = 280
POINT_BLANK = 1
USUAL_SHOT = 10
"""Metres, for a shot that nobody has measured."""
LONG_RANGE = -30
SURPRISING_LEAD = 150
DISENGAGE_MARGIN = 40
FATIGUE_BONUS = 15
FATIGUE_A_ROUND = 2
MAX_ARMOUR = 10
FADE = 5
ROUNDS_A_MINUTE = 20
INITIATIVE_FUMBLES = {1: -125, 2: -100, 3: -75}
SIDE_EFFECTS = ("heat", "cold", "electricity")
VITAL = ("head", "heart")


class SituationRow(NamedTuple):
    attack: int
    parry: int
    dodge: int
    initiative: int = 0


SITUATIONS: dict[Situation, SituationRow] = {
    "flanked": SituationRow(-10, -30, -30),
    "from_behind": SituationRow(-30, -80, -80),
    "surprised": SituationRow(0, -90, -90),
    "higher_ground": SituationRow(20, 0, 0),
    "prone": SituationRow(-30, -30, -30, -10),
    "partly_blind": SituationRow(-30, -30, -15),
    "blind": SituationRow(-100, -80, -80),
    "minor_paralysis": SituationRow(-20, -20, -40, -20),
    "partial_paralysis": SituationRow(-80, -80, -80, -30),
    "total_paralysis": SituationRow(-200, -200, -200, -100),
    "charging": SituationRow(10, -10, -20),
    "drawing": SituationRow(-25, -25, 0),
    "total_defence": SituationRow(0, 30, 30),
    "menaced": SituationRow(-20, -120, -120, -50),
    "levitating": SituationRow(-20, -20, -40),
    "pain": SituationRow(0, 0, 0),
    "extreme_pain": SituationRow(0, 0, 0),
    "fear": SituationRow(0, 0, 0),
}
PENALTIES: dict[Situation, int] = {"pain": 40, "extreme_pain": 80, "fear": 60}
"""The states that weigh on all actions."""
ONE_ROUND: tuple[Situation, ...] = ("surprised", "charging", "drawing", "total_defence")
PARALYSES: tuple[Situation, ...] = ("minor_paralysis", "partial_paralysis", "total_paralysis")
PAINS: tuple[Situation, ...] = ("pain", "extreme_pain")
FAMILIES: tuple[tuple[Situation, ...], ...] = (PAINS, PARALYSES, ("partly_blind", "blind"))

INNATE_MAGIC = (10, 55, 75, 95, 115, 135, 155, 185, 201)
"""Each of these accumulations adds 10."""
CONCENTRATION = (1, 3, 5, 20, 1200)
"""Each of these numbers of rounds adds 10."""
ZEON_LOST = 10
BOOST = 20
FOCUS = 10
MAX_FREE_POINTS = 5
SHIELD_SINKS = 5
ROUNDS_BETWEEN_CHECKS = 5
TOUCHES = 10
"""The percentage from which a spiritual casting is checked against."""


class ProportionRow(NamedTuple):
    initiative: int
    breakage: int
    fortitude: int


PROPORTIONS: dict[Proportion, ProportionRow] = {
    "normal": ProportionRow(0, 0, 0),
    "enormous": ProportionRow(-40, 3, 6),
    "giant": ProportionRow(-40, 8, 16),
}

AIMS: dict[Aim, int] = {
    "torso": -10,
    "calf": -10,
    "abdomen": -20,
    "arm": -20,
    "thigh": -20,
    "shoulder": -30,
    "hand": -40,
    "knee": -40,
    "wrist": -40,
    "foot": -50,
    "head": -60,
    "heart": -60,
    "elbow": -60,
    "groin": -60,
    "neck": -80,
    "eye": -100,
}
MANOEUVRES: dict[Manoeuvre, int] = {"takedown": -30, "disarm": -40, "trap": -40}
SHOOTING: dict[Shooting, int] = {
    "point_blank": 30,
    "aimed_1": 10,
    "aimed_2": 20,
    "aimed_3": 30,
    "moved": -10,
    "full_speed": -50,
    "cover": -40,
}

_BONUSES = (-30, -20, -10, -5, 0, 5, 5, 10, 10, 15, 20, 20, 25, 25, 30, 35, 35, 40, 40, 45)
_METRES = (1, 4, 8, 15, 20, 22, 25, 28, 32, 35, 40, 50, 80, 150, 250, 500, 1000, 5000, 25000, inf)
_SMALL_MARGINS = {30: (10, 10, 10, 0, 0), 40: (30, 20, 20, 10, 0)}

# Each part, by the highest face that lands on it.
_LOCATIONS = {
    10: "ribs",
    20: "shoulder",
    30: "stomach",
    35: "kidneys",
    48: "chest",
    50: "heart",
    54: "right_upper_arm",
    58: "right_lower_arm",
    60: "right_hand",
    64: "left_upper_arm",
    68: "left_lower_arm",
    70: "left_hand",
    74: "right_thigh",
    78: "right_calf",
    80: "right_foot",
    84: "left_thigh",
    88: "left_calf",
    90: "left_foot",
    100: "head",
}


def bonus(characteristic: int) -> int:
    return _BONUSES[characteristic - 1]


def in_proportion(damage: int, proportion: Proportion) -> int:
    if proportion == "enormous":
        return damage * 3 // 10 * 5
    return 2 * damage if proportion == "giant" else damage


def too_heavy(required: int, strength: int) -> int:
    return -10 * max(0, required - strength)


def full_move(agility: int) -> float:
    return _METRES[agility - 1]


def free_move(agility: int) -> float:
    return full_move(agility) / 4


def actions_allowed(edition: Edition, agility_and_dexterity: int) -> int:
    last_band = 32 if edition == "text" else 31
    return (1, 2, 3, 4, 5, 6, 8, 10)[bisect_left((10, 14, 19, 22, 25, 28, last_band), agility_and_dexterity)]


def attacks_allowed(edition: Edition, attack: int) -> int:
    incomplete = 99 if edition == "text" else 0
    return 1 + max(0, attack + incomplete) // 100


def extra_attacks(edition: Edition, size: str, attacks: int) -> int:
    each = {"small": -20, "medium": -30, "large": -40}[size] if edition == "core_exxet" else -25
    return each * (attacks - 1)


def repeated_defence(earlier: int) -> int:
    return (0, -30, -50, -70, -90)[min(earlier, 4)]


def projectile(kind: str, *, parry: bool, master: bool, shield: bool) -> int:
    if kind == "thrown":
        return -50 if parry and not (master or shield) else 0
    if not parry:
        return 0 if master else -30
    if shield:
        return 0 if master else -30
    return -20 if master else -80


def damage_percent(edition: Edition, margin: int, armour: int) -> int:
    tens = margin // 10 * 10
    if edition == "core_exxet":
        return max(0, tens - 20 - 10 * armour)
    if tens >= 50:
        return max(0, tens - 10 * armour)
    return _SMALL_MARGINS[tens][min(armour, 4)] if tens >= 30 else 0


def counter_bonus(lead: int) -> int:
    return min(150, max(0, lead) // 10 * 5)


def breakage_bonus(strength: int) -> int:
    return bisect_right((8, 10, 11, 13, 15), strength)


def paralysis(lead: int) -> Situation:
    return PARALYSES[bisect_left((2, 10), lead)]


def tiredness(left: int, pool: int) -> int:
    return (120, 80, 40, 20, 10)[left] if left < min(pool, 5) else 0


def critical_level(edition: Edition, plain: int, *, damage_resistance: bool) -> int:
    level = plain if edition == "text" or plain <= 200 else 200 + (plain - 200) // 2
    return level // 2 if damage_resistance else level


def lasting_penalty(edition: Edition, failure: int) -> int:
    return 0 if edition != "text" and failure <= 50 else failure // 2


def location(face: int) -> str:
    return next((part for highest, part in _LOCATIONS.items() if face <= highest), "head")


def mass_attack(members: int) -> int:
    return (0, 30, 50, 70, 90, 110, 130, 150)[bisect_right((3, 5, 10, 15, 25, 50, 100), members)]


def area_multiplier(caught: int) -> int:
    return (1, 2, 3, 4, 5, 10, 15, 25)[bisect_right((2, 3, 5, 10, 25, 101, 1000), caught)]


def mass_life(each: int, members: int) -> int:
    """The life points of a mass, from those of one member. One under 50 counts in full."""
    share = each // 50 * 50 or each
    return share * min(members, 100) + max(0, members - 100) * (25 if each >= 250 else 10)
