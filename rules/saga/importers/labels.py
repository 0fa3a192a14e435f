"""The labels of a stat block, as patterns over folded text. Line breaks and colons may be missing."""

import re

NUMBER = r"([0-9]{1,3}(?:[,.][0-9]{3})(?![0-9])|[0-9]{1,6}(?![0-9]|[.,][0-9]|d[0-9]))"
THOUSANDS = rf"([0-9]{{1,2}}[\x20'][0-9]{{3}}(?![0-9]|d[0-9])|{NUMBER})"
SIGNED = r"([-+?]? ?[0-9]{1,3}(?![0-9]|[.,][0-9]|d[0-9]))"
"""A minus that Windows-1252 could not hold is saved as a question mark."""
_THEN = r"\.?\s{0,3}[:=]?\s{0,3}"


def _label(words: str, value: str = "") -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z]){_THEN}{value}".replace(" ", r"\s"))


_ABILITIES = {
    "strength": "str|strength|for|force",
    "dexterity": "dex|dexterity|dexterite",
    "constitution": "con|constitution",
    "intelligence": "int|intelligence",
    "wisdom": "wis|wisdom|sag|sagesse",
    "charisma": "cha|charisma|charisme",
}
FIGURES = {
    "printed.reflex": r"ref|reflex(?:es?)?(?: defen[sc]e)?",
    "printed.fortitude": r"fort|fortitude(?: defen[sc]e)?|vig|vigueur",
    "printed.will": r"will(?: defen[sc]e)?|vol|volonte",
    "printed.flat_footed": r"flat-? ?foot(?:ed)?|ff|depourvue?|surprise?",
    "hp": r"hp|hit ?points?|pv|pdv|points de vie",
    "printed.threshold": r"(?:damage )?threshold|dt|seuil(?: des? (?:blessures?|degats?|dommages?))?",
    "printed.initiative": r"init(?:iative)?(?: ?\([a-z ]{1,30}\))?",
    "base_attack": r"base (?:atk|attack)(?: bonus)?|bab|bba|bonus de base a l'attaque|attaque de base",
    "force_points": r"force points?|points? de force",
    "shield_rating": r"sr|shield rating|boucliers?|ecrans?",
    "damage_reduction": r"dr|damage reduction|rd|reduction des? (?:degats|dommages)",
    **_ABILITIES,
}
"""The words for each field of the sheet."""

REFLEX = _label(FIGURES["printed.reflex"], NUMBER)
FORTITUDE = _label(FIGURES["printed.fortitude"], NUMBER)
WILL = _label(FIGURES["printed.will"], NUMBER)
FLAT_FOOTED = _label(FIGURES["printed.flat_footed"], NUMBER)
HIT_POINTS = _label(FIGURES["hp"], THOUSANDS)
THRESHOLD = _label(FIGURES["printed.threshold"], NUMBER)
INITIATIVE = _label(FIGURES["printed.initiative"], f"(?:use the force ?)?{SIGNED}")
BASE_ATTACK = _label(FIGURES["base_attack"], SIGNED)
FORCE_POINTS = _label(FIGURES["force_points"], NUMBER)
BARE_FORCE = _label("force", NUMBER)
USE_THE_FORCE = _label("use the force|utilisation de la force", r"([-+] ?[0-9]{1,3})")
SHIELDS = _label(FIGURES["shield_rating"], NUMBER)
REDUCTION = _label(FIGURES["damage_reduction"], NUMBER)
SPEED = _label(
    r"speed|vitesse|deplacement", r"(?=[0-9]|walk|fly|swim|climb|burrow|hover|immobile|vol|nage|-)"
)
ATTACKS = _label(
    r"(?:(?P<melee>melee|corps(?:-| )a(?:-| )corps|cac|contact)|ranged|(?:a )?distance|tir)(?: attacks?)?"
    r"(?! (?:weapons?|defen[sc]e|duelist|automatique))"
)
ABILITIES = {name: _label(words, rf"(?:{NUMBER}|-)") for name, words in _ABILITIES.items()}
SKILLS = _label("skills|competences")
FEATS = _label("feats|dons")
TALENTS = _label("talents")
POWERS = _label(r"force powers?(?: suite| known)?|pouvoirs(?: de (?:la )?force)?")
OPTIONS = _label(r"(?:atk|attack) options|special actions|options d'attaque|actions speciales")
SECTION = _label(
    r"base (?:atk|attack|stats)|bab|bba|bonus de base|attaque de base|fighting space|grp"
    r"|(?:atk|attack) options"
    r"|special (?:actions|qualities)|force (?:powers?|secrets|techniques|regimens)|species traits|abilities"
    r"|talents|feats|skills|possessions|languages|immune|offense|options d'attaque|actions speciales|pouvoirs"
    r"|caracteristiques|dons|competences|equipement|langues"
)
"""Ends whatever list comes before it."""
BEFORE_DEFENCES = _label(
    r"(?:destiny(?: points?)?|force(?: points?)?|dark ?side(?: score| points?)?|cote obscur|points? de \w+)"
    r"(?= ?:? ?[0-9])|senses|sens|languages|langues|defen[sc]es?(?= ?(?::|$|ref|de ref))|def"
)

HEADING = re.compile(
    r"(?:statistics\s?)?(?:\(\s?(?:cl|fp|nc|nd)\s?:?\s?(?:[-0-9?]|var)[^()\n]{0,30}\)"
    r"|(?<![a-z0-9])(?:cl|nc)\s?:?\s?[0-9][0-9/]{0,4}(?= ?(?:\n|$|[a-z])))"
)
"""What follows a name: its challenge level."""

SIZES = {
    "fine": "fine|infime",
    "diminutive": "diminutive|minuscule",
    "tiny": "tiny|tres petite?",
    "small": "small|petite?",
    "medium": "medium|moyen(?:ne)?",
    "huge": "huge|tres grande?",
    "large": "large|grande?",
    "gargantuan": "gargantuan|gigantesque",
    "colossal": "colossale?",
}
SIZE = re.compile(r"\b(?:" + "|".join(f"(?P<{size}>{words})" for size, words in SIZES.items()) + r")\b")
