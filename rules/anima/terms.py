"""The game's terms, as a fight script spells them and as a reader sees them."""

from typing import Literal, get_args

from rules.engine.values.text import Text, _

Edition = Literal["text", "first", "core_exxet"]
EDITIONS = {"text": _("The Animawiki summary"), "first": _("First edition"), "core_exxet": _("Core Exxet")}

DamageType = Literal["cut", "thrust", "impact", "heat", "cold", "electricity", "energy"]
DAMAGE_TYPES = {
    "cut": _("cut"),
    "thrust": _("thrust"),
    "impact": _("impact"),
    "heat": _("heat"),
    "cold": _("cold"),
    "electricity": _("electricity"),
    "energy": _("energy"),
}

Situation = Literal[
    "flanked",
    "from_behind",
    "surprised",
    "higher_ground",
    "prone",
    "partly_blind",
    "blind",
    "minor_paralysis",
    "partial_paralysis",
    "total_paralysis",
    "charging",
    "drawing",
    "total_defence",
    "menaced",
    "levitating",
    "pain",
    "extreme_pain",
    "fear",
]
SITUATIONS = {
    "flanked": _("Flanked"),
    "from_behind": _("Attacked from behind"),
    "surprised": _("Surprised"),
    "higher_ground": _("Higher ground"),
    "prone": _("Prone"),
    "partly_blind": _("Partly blind"),
    "blind": _("Blind"),
    "minor_paralysis": _("Minor paralysis"),
    "partial_paralysis": _("Partial paralysis"),
    "total_paralysis": _("Total paralysis"),
    "charging": _("Charging"),
    "drawing": _("Drawing a weapon"),
    "total_defence": _("Total defence"),
    "menaced": _("Menaced"),
    "levitating": _("Levitating"),
    "pain": _("Pain"),
    "extreme_pain": _("Extreme pain"),
    "fear": _("Fear"),
}

State = Literal[
    "prone",
    "partly_blind",
    "blind",
    "minor_paralysis",
    "partial_paralysis",
    "total_paralysis",
    "menaced",
    "levitating",
    "pain",
    "extreme_pain",
    "fear",
]
STATES = {each: SITUATIONS[each] for each in get_args(State)}
"""The situations that a casting can inflict."""

Grade = Literal["base", "intermediate", "advanced", "arcane"]
GRADES: dict[Grade, Text] = {
    "base": _("base"),
    "intermediate": _("intermediate"),
    "advanced": _("advanced"),
    "arcane": _("arcane"),
}

Resistance = Literal["physical", "disease", "poison", "magic", "psychic"]
RESISTANCES = {
    "physical": _("Physical resistance"),
    "disease": _("Disease resistance"),
    "poison": _("Poison resistance"),
    "magic": _("Magic resistance"),
    "psychic": _("Psychic resistance"),
}

Manoeuvre = Literal["takedown", "disarm", "trap"]
Proportion = Literal["normal", "enormous", "giant"]
MANOEUVRES = {"takedown": _("Takedown"), "disarm": _("Disarm"), "trap": _("Trap")}

Shooting = Literal["point_blank", "aimed_1", "aimed_2", "aimed_3", "moved", "full_speed", "cover"]
SHOOTING = {
    "point_blank": _("Point blank"),
    "aimed_1": _("Aimed for 1 round"),
    "aimed_2": _("Aimed for 2 rounds"),
    "aimed_3": _("Aimed for 3 rounds"),
    "moved": _("Moved over a quarter"),
    "full_speed": _("At full speed"),
    "cover": _("Target in cover"),
}

Aim = Literal[
    "eye",
    "neck",
    "head",
    "elbow",
    "heart",
    "groin",
    "foot",
    "hand",
    "knee",
    "wrist",
    "shoulder",
    "abdomen",
    "arm",
    "thigh",
    "calf",
    "torso",
]
PARTS = {
    "eye": _("eye"),
    "neck": _("neck"),
    "head": _("head"),
    "elbow": _("elbow"),
    "heart": _("heart"),
    "groin": _("groin"),
    "foot": _("foot"),
    "hand": _("hand"),
    "knee": _("knee"),
    "wrist": _("wrist"),
    "shoulder": _("shoulder"),
    "abdomen": _("abdomen"),
    "arm": _("arm"),
    "thigh": _("thigh"),
    "calf": _("calf"),
    "torso": _("torso"),
    "ribs": _("ribs"),
    "stomach": _("stomach"),
    "kidneys": _("kidneys"),
    "chest": _("chest"),
    "right_upper_arm": _("right upper arm"),
    "right_lower_arm": _("right forearm"),
    "right_hand": _("right hand"),
    "left_upper_arm": _("left upper arm"),
    "left_lower_arm": _("left forearm"),
    "left_hand": _("left hand"),
    "right_thigh": _("right thigh"),
    "right_calf": _("right calf"),
    "right_foot": _("right foot"),
    "left_thigh": _("left thigh"),
    "left_calf": _("left calf"),
    "left_foot": _("left foot"),
}
"""What a blow can aim at, then what only the location table names."""

SCORES = {
    "attack": _("Attack"),
    "parry": _("Parry"),
    "dodge": _("Dodge"),
    "magic_projection": _("Magic projection"),
    "psychic_projection": _("Psychic projection"),
    "initiative": _("Initiative"),
    "magic_defence": _("Magic projection"),
    "psychic_defence": _("Psychic projection"),
    "psychic_potential": _("Psychic potential"),
    "withstand_pain": _("Withstand Pain"),
    **{f"{name}_resistance": title for name, title in RESISTANCES.items()},
    "acrobatics": _("Acrobatics"),
    "strength": _("Strength"),
    "dexterity": _("Dexterity"),
    "agility": _("Agility"),
}
