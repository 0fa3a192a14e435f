"""A boarding in a cargo bay, with characters of our own."""

from rules.engine.sample import Sample, SampleCharacter
from rules.engine.values.text import _

_PISTOL = {"name": _("blaster pistol"), "damage": "3d6", "range": "pistol", "stun_setting": True}
_CARBINE = {"name": _("blaster carbine"), "damage": "3d8", "range": "rifle"}

_ILSA = {
    "level": 4,
    "hp": 48,
    "base_attack": 4,
    "force_points": 5,
    "strength": 14,
    "dexterity": 14,
    "constitution": 12,
    "wisdom": 14,
    "charisma": 14,
    "class_bonus": {"reflex": 1, "fortitude": 1, "will": 1},
    "trained": ["initiative", "acrobatics"],
    "always_reacts": True,
    "use_the_force": 9,
    "weapons": [{"name": _("lightsaber"), "damage": "2d8", "lightsaber": True, "two_handed": True}],
    "abilities": [
        "Block",
        "Deflect",
        "Redirect Shot",
        "Weapon Focus (Lightsabers)",
        "Power Attack",
        "Battle Strike",
        "Force Slam",
        "Move Object",
        "Surge",
        "Force Sensitivity",
    ],
}
_DORN = {
    "level": 4,
    "hp": 44,
    "base_attack": 4,
    "force_points": 4,
    "strength": 12,
    "dexterity": 16,
    "constitution": 14,
    "class_bonus": {"reflex": 1, "fortitude": 2},
    "trained": ["initiative"],
    "weapons": [_PISTOL, {"name": _("frag grenade"), "damage": "4d6", "range": "thrown", "area": True}],
    "abilities": [
        "Sneak Attack",
        "Dastardly Strike",
        "Skirmisher",
        "Precise Shot",
        "Fool’s Luck",
    ],
}
_BREN = {
    "level": 4,
    "hp": 52,
    "base_attack": 4,
    "force_points": 4,
    "strength": 14,
    "dexterity": 14,
    "constitution": 14,
    "intelligence": 12,
    "class_bonus": {"reflex": 1, "fortitude": 2},
    "armour_bonus": 3,
    "trained": ["knowledge_tactics"],
    "weapons": [_CARBINE, {"name": _("vibroblade"), "damage": "2d6", "group": "advanced"}],
    "abilities": [
        "Armored Defense",
        "Cover Fire",
        "Assault Tactics",
        "Weapon Focus (Rifles)",
        "Point-Blank Shot",
        "Rapid Shot",
    ],
}
_TALLY = {
    "kind": "droid",
    "size": "small",
    "level": 2,
    "hp": 22,
    "base_attack": 1,
    "force_points": 2,
    "dexterity": 14,
    "intelligence": 16,
    "class_bonus": {"reflex": 2, "will": 1},
    "weapons": [{"name": _("ion pistol"), "damage": "3d6", "range": "pistol", "ion": True}],
}
_RAIDER = {
    "level": 0,
    "nonheroic_level": 4,
    "hp": 14,
    "base_attack": 3,
    "dexterity": 12,
    "constitution": 12,
    "armour_bonus": 3,
    "weapons": [_CARBINE],
}
_CAPTAIN = {
    "level": 4,
    "hp": 42,
    "base_attack": 4,
    "force_points": 1,
    "strength": 16,
    "dexterity": 12,
    "constitution": 12,
    "class_bonus": {"reflex": 1, "fortitude": 2},
    "weapons": [{"name": _("vibro-axe"), "damage": "2d10", "two_handed": True}, _PISTOL],
    "abilities": ["Power Attack", "Cleave", "Devastating Attack (Simple Weapons)"],
}
_CANNON = _("twin cannon")
_SENTRY = {
    "kind": "droid",
    "size": "large",
    "level": 0,
    "nonheroic_level": 6,
    "hp": 30,
    "speed": 4,
    "shield_rating": 10,
    "damage_reduction": 2,
    "printed": {
        "reflex": 14,
        "flat_footed": 13,
        "fortitude": 13,
        "will": 10,
        "threshold": 18,
        "initiative": 4,
    },
    "weapons": [{"name": _CANNON, "range": "rifle", "printed_attack": 7, "printed_damage": "3d8"}],
    "full_attack": [{"weapon": _CANNON, "modifier": -5}, {"weapon": _CANNON, "modifier": -5}],
}

SAMPLE = Sample(
    name=_("Ambush in Bay Nine"),
    summary=_(
        "A Jedi, a scoundrel and a soldier catch four pirates looting their hold. Two droids wait in reserve."
    ),
    characters=[
        SampleCharacter("Ilsa Venn", _ILSA, player=True),
        SampleCharacter("Dorn Kessik", _DORN, player=True),
        SampleCharacter("Bren Tavo", _BREN, player=True),
        SampleCharacter(_("Pirate"), _RAIDER, copies=3, start={"surprised": True}),
        SampleCharacter(_("Captain Orrug"), _CAPTAIN, start={"surprised": True}),
        SampleCharacter("TL-40", _TALLY, player=True, copies=0),
        SampleCharacter(_("Sentry droid"), _SENTRY, copies=0),
    ],
)
