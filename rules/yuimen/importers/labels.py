"""The forum's names for the figures of a sheet."""

from rules.engine.values.words import key

_MASTERIES = {
    "unarmed": ("sa", "sans arme", "sans armes", "mains nues", "unarmed"),
    "armed": ("aa", "avec arme", "avec armes", "armed"),
    "ranged": ("aj", "arme de jet", "armes de jet", "jet", "ranged"),
    "magic": ("m", "mag", "magie", "magique", "magic"),
}
GROUPS = {
    "masteries": ("maitrise", "maitrises", "mait", "mastery", "masteries"),
    "dodges": ("esquive", "esquives", "esq", "dodge", "dodges"),
}
_PLAIN = {
    "level": ("niveau", "niv", "lvl", "level"),
    "hp": ("pv", "pvs", "points de vie", "point de vie", "vie", "hp", "hit points"),
    "mana": ("mana", "pm", "pms", "points de mana", "points de magie"),
    "ki": ("ki", "pk", "points de ki"),
    "force": ("force", "for", "fo"),
    "magic": ("magie", "mag", "magic"),
    "endurance": ("endurance", "end", "endu"),
    "initiative": ("initiative", "init", "ini"),
}
FIGURES = {word: name for name, words in _PLAIN.items() for word in words} | {
    f"{prefix} {word}": f"{group}.{mastery}"
    for group, prefixes in GROUPS.items()
    for prefix in prefixes
    for mastery, words in _MASTERIES.items()
    for word in words
}
NAMES = {"nom", "name", "nom du personnage", "personnage", "pseudo"}
_LISTS = {
    "weapons": ("arme", "armes", "arme principale", "arme secondaire", "arme de jet", "weapon", "weapons"),
    "equipment": ("equipement", "equipements", "equipment", "armure", "armures", "protections", "bijoux"),
    "skills": ("competence", "competences", "aptitudes", "capacites", "skills"),
    "spells": ("sort", "sorts", "sortileges", "spells"),
    "techniques": (
        "cc",
        "ccs",
        "techniques",
        "capacites de combat",
        "competences de combat",
        "cc aa",
        "cc sa",
        "cc aj",
    ),
    "potions": ("potion", "potions", "gourde", "gourde magique"),
    "bag": ("inventaire", "sac", "objets", "besace", "inventory", "possessions"),
    "money": ("yus", "argent", "bourse", "money"),
}
HEADINGS = {word: name for name, words in (_LISTS | GROUPS).items() for word in words} | dict.fromkeys(
    ("caracteristiques", "caracs", "statistiques", "stats", "fiche", "fiche de personnage", "identite"), ""
)


def figure(label: str, heading: str = "") -> str | None:
    """Under the heading "Esquives", a bare "AA" or "Magie" is a dodge."""
    words = " ".join(word for word in key(label).split() if not word.startswith("naturel") and word != "max")
    return (FIGURES.get(f"{GROUPS[heading][0]} {words}") if heading in GROUPS else None) or FIGURES.get(words)
