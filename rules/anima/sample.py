"""A fight at a toll bridge, with a little of everything that the rules hold."""

from rules.engine.sample import Sample, SampleCharacter
from rules.engine.values.text import _

_YSOLDE = {
    "hp": 130,
    "initiative": 65,
    "attack": 130,
    "parry": 120,
    "dodge": 60,
    "physical_resistance": 45,
    "acrobatics": 60,
    "strength": 7,
    "dexterity": 7,
    "agility": 9,
    "constitution": 7,
    "armour": {"cut": 2, "thrust": 2, "impact": 1, "heat": 1, "cold": 2},
    "armour_fortitude": 13,
    "weapons": [
        {"name": _("Longsword"), "damage": 50, "breakage": 3, "fortitude": 13},
        {"name": _("Buckler"), "damage": 15, "type": "impact", "shield": True, "fortitude": 14},
    ],
}
_TOBIAH = {
    "hp": 95,
    "initiative": 80,
    "attack": 115,
    "parry": 30,
    "dodge": 105,
    "physical_resistance": 35,
    "acrobatics": 90,
    "dexterity": 9,
    "agility": 8,
    "constitution": 6,
    "armour": {"cut": 1, "impact": 1, "cold": 1},
    "weapons": [
        {"name": _("Short bow"), "kind": "fired", "damage": 40, "type": "thrust", "range": 80},
        {"name": _("Dagger"), "damage": 30, "type": "thrust", "size": "small", "initiative": 20},
    ],
    "ki": 30,
    "ki_accumulation": {"dexterity": 2, "agility": 2},
    "techniques": [
        {
            "name": _("Kestrel’s eye"),
            "cost": {"dexterity": 3, "agility": 2},
            "bonus": {"attack": 40, "damage": 10},
        }
    ],
}
_WREN = {
    "hp": 85,
    "initiative": 55,
    "attack": 30,
    "dodge": 50,
    "magic_projection": 115,
    "physical_resistance": 30,
    "dexterity": 7,
    "power": 10,
    "intelligence": 9,
    "magic_resistance": 50,
    "psychic_resistance": 40,
    "withstand_pain": 30,
    "zeon": 480,
    "magic_accumulation": 50,
    "spells": [
        {
            "name": _("Cinder dart"),
            "kind": "attack",
            "type": "heat",
            "grades": [
                {"cost": 40, "intelligence": 6, "damage": 60},
                {"cost": 90, "intelligence": 8, "damage": 90},
                {"cost": 140, "intelligence": 9, "damage": 100, "area": 3},
                {"cost": 220, "intelligence": 12, "damage": 160, "area": 5},
            ],
        },
        {
            "name": _("Candle ward"),
            "kind": "defence",
            "grades": [
                {"cost": 30, "maintenance": 5, "shield": 150},
                {"cost": 80, "intelligence": 8, "maintenance": 10, "shield": 400},
            ],
        },
        {
            "name": _("Leaden limbs"),
            "kind": "spiritual",
            "grades": [{"cost": 50, "maintenance": 10, "resistance": 110, "state": "minor_paralysis"}],
        },
        {"name": _("Steady hand"), "grades": [{"cost": 30, "rounds": 3, "bonus": {"attack": 20}}]},
        {
            "name": _("Pilgrim’s lamp"),
            "daily": True,
            "text": _("A small light follows the caster."),
            "grades": [{"cost": 20, "maintenance": 5}],
        },
    ],
    "weapons": [
        {"name": _("Quarterstaff"), "damage": 30, "type": "impact", "two_handed": True, "fortitude": 11},
    ],
}
_DRAVEC = {
    "hp": 160,
    "initiative": 55,
    "attack": 120,
    "parry": 110,
    "dodge": 50,
    "physical_resistance": 50,
    "acrobatics": 30,
    "strength": 8,
    "dexterity": 8,
    "agility": 6,
    "constitution": 8,
    "armour": {"cut": 3, "thrust": 3, "impact": 2, "heat": 1},
    "armour_fortitude": 15,
    "weapons": [
        {"name": _("Sabre"), "damage": 45, "quality": 5, "initiative": 10, "breakage": 3, "fortitude": 12},
        {"name": _("Wind cut"), "supernatural": "ki", "kind": "thrown", "damage": 50, "range": 30},
    ],
}
_GUARD = {
    "hp": 80,
    "initiative": 40,
    "attack": 75,
    "parry": 60,
    "dodge": 40,
    "physical_resistance": 30,
    "strength": 6,
    "dexterity": 6,
    "armour": {"cut": 1, "thrust": 1, "impact": 1},
    "weapons": [{"name": _("Spear"), "damage": 40, "type": "thrust", "initiative": 5, "breakage": 2}],
}
_LANTERN_MAN = {
    "hp": 85,
    "initiative": 60,
    "dodge": 60,
    "psychic_projection": 110,
    "physical_resistance": 30,
    "power": 8,
    "psychic_resistance": 55,
    "psychic_potential": 90,
    "psychic_points": 4,
    "innate_slots": 1,
    "powers": [
        {
            "name": _("Pale flame"),
            "kind": "attack",
            "type": "cold",
            "grades": [
                {"difficulty": 20, "fatigue": 2},
                {"difficulty": 120, "damage": 50},
                {"difficulty": 180, "damage": 80},
            ],
        },
        {
            "name": _("Wall of fog"),
            "kind": "defence",
            "maintained": True,
            "stops_supernatural": False,
            "grades": [
                {"difficulty": 20, "fatigue": 1},
                {"difficulty": 80, "shield": 120},
                {"difficulty": 140, "shield": 250},
            ],
        },
    ],
}
_GOLEM = {
    "hp": 600,
    "damage_resistance": True,
    "initiative": 10,
    "attack": 100,
    "physical_resistance": 70,
    "strength": 12,
    "agility": 4,
    "constitution": 12,
    "armour": {"cut": 5, "thrust": 6, "impact": 3, "heat": 6, "cold": 4, "electricity": 6},
    "weapons": [{"name": _("Stone fist"), "damage": 60, "type": "impact", "size": "large", "breakage": 6}],
}

SAMPLE = Sample(
    name=_("The toll bridge at Varn"),
    summary=_("A duellist, an archer and a mage meet a captain and his guards. A psychic and a golem wait."),
    characters=[
        SampleCharacter("Ysolde Marrec", _YSOLDE, player=True),
        SampleCharacter("Tobiah Quill", _TOBIAH, player=True),
        SampleCharacter(_("Brother Wren"), _WREN, player=True),
        SampleCharacter(_("Captain Dravec"), _DRAVEC),
        SampleCharacter(_("Toll guard"), _GUARD, copies=2),
        SampleCharacter(_("The Lantern Man"), _LANTERN_MAN, copies=0),
        SampleCharacter(_("Bridge golem"), _GOLEM, copies=0),
    ],
)
