"""Saga's fixed figures."""

BASE_DEFENCE = 10
TRAINED = 5
LEAST_DAMAGE = 1
LEAST_AREA_ATTACK = 10
SHIELD_LOSS = 5
STUN_REACH = 6
USUAL_BURST = 2
MAX_BURST = 20
MAX_EXTRA_DICE = 100
MAX_ABILITIES = 100
AID, AID_DIFFICULTY = 2, 10
GRAPPLE_SIZE = 5
HOLD_DIFFICULTY = 15
LEAST_MIND = 3
DIE_LADDER = (1, 2, 3, 4, 6, 8, 10, 12)

_KNOWLEDGES = (
    "bureaucracy",
    "galactic_lore",
    "life_sciences",
    "physical_sciences",
    "social_sciences",
    "tactics",
    "technology",
)
SKILL_SCORES = {
    **dict.fromkeys(["climb", "jump", "swim"], "strength"),
    **dict.fromkeys(["acrobatics", "initiative", "pilot", "ride", "stealth"], "dexterity"),
    "endurance": "constitution",
    **dict.fromkeys([f"knowledge_{field}" for field in _KNOWLEDGES], "intelligence"),
    **dict.fromkeys(["mechanics", "use_computer"], "intelligence"),
    **dict.fromkeys(["perception", "survival", "treat_injury"], "wisdom"),
    **dict.fromkeys(["deception", "gather_information", "persuasion", "use_the_force"], "charisma"),
}

SIZE_REFLEX = {
    "fine": 10,
    "diminutive": 5,
    "tiny": 2,
    "small": 1,
    "medium": 0,
    "large": -1,
    "huge": -2,
    "gargantuan": -5,
    "colossal": -10,
}
SIZE_THRESHOLD = {"large": 5, "huge": 10, "gargantuan": 20, "colossal": 50}
UNARMED_DAMAGE = {
    "fine": "1",
    "diminutive": "1",
    "tiny": "1d2",
    "small": "1d3",
    "medium": "1d4",
    "large": "1d6",
    "huge": "1d8",
    "gargantuan": "2d6",
    "colossal": "2d8",
}

RANGE_PENALTIES = (0, -2, -5, -10)
RANGE_BANDS = {
    "heavy": (50, 100, 250, 500),
    "rifle": (30, 60, 150, 300),
    "pistol": (20, 40, 60, 80),
    "simple": (20, 40, 60, 80),
    "thrown": (6, 8, 10, 12),
}
BLASTERS = frozenset({"pistol", "rifle", "heavy"})

CONDITION_PENALTIES = (0, -1, -2, -5, -10, 0)
RUN, LADEN_RUN = 4, 3
HALF_SPEED = 4
HELPLESS = 5
HELPLESS_MODIFIER = -5
SWIFTS_TO_RECOVER = 3

WAKING_DIFFICULTY = 10
FATAL_FAILURE = 5
ROUNDS_IN_A_MINUTE = 10
ROUNDS_IN_AN_HOUR = 600

# Total cover forbids the attack. If the GM allows it all the same, it counts as improved.
COVER = {None: 0, "normal": 5, "improved": 10, "total": 10}
CONCEALMENT = {None: 0, "normal": -2, "total": -5}
FLANKING = 2
CHARGE = 2
PRONE = 5
INTO_MELEE = -5
AUTOFIRE_SHOTS = 10
AUTOFIRE = -5
EARLIER_REACTION = -5


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


def sizes_above_medium(size: str) -> int:
    sizes = list(SIZE_REFLEX)
    return sizes.index(size) - sizes.index("medium")


def range_band(weapon_range: str, distance: int) -> int:
    """From 0, point blank, to 3, long. A shot that the GM allows past the last band is a long one."""
    return sum(distance > limit for limit in RANGE_BANDS[weapon_range][:-1])


def force_point_dice(levels: int) -> int:
    return 1 + (levels >= 8) + (levels >= 15)
