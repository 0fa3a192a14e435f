"""The text's pilot and cruiser against raiders, and a boarding party for the fight after it."""

from rules.engine.sample import Sample, SampleCharacter
from rules.engine.values.text import _

_GUNNERY, _PISTOL, _THROWING = _("gunnery"), _("pistol"), _("throwing")
_ENERGY, _PHYSICAL = _("energy"), _("physical")

_PILOT = {
    "speed": 12,
    "reflex": 11,
    "dodge": 11,
    "hp": 40,
    "psychic_defence": 6,
    "skills": {_GUNNERY: 14, _("piloting"): 15},
    "weapons": [{"name": _("twin lasers"), "skill": _GUNNERY, "damage": "3d6", "type": _ENERGY}],
    "protections": [{"name": _("deflector"), "type": _ENERGY, "points": 6}],
}
_CRUISER = {
    "speed": 2,
    "hp": 100,
    "endurance": 0,
    "can_react": False,
    "skills": {_GUNNERY: 11, _("repair"): 12},
    "weapons": [
        {"name": _("laser battery"), "skill": _GUNNERY, "damage": "3d10", "type": _ENERGY},
        {"name": _("flak burst"), "skill": _GUNNERY, "damage": "2d6+2", "type": _PHYSICAL, "area": True},
    ],
    "protections": [{"name": _("plating"), "type": _ENERGY, "points": 20}],
}
_RAIDER = {
    "speed": 8,
    "reflex": 8,
    "dodge": 10,
    "hp": 20,
    "skills": {_GUNNERY: 12},
    "weapons": [
        {"name": _("laser"), "skill": _GUNNERY, "damage": "3d10", "type": _ENERGY},
        {"name": _("cannon"), "skill": _GUNNERY, "damage": "2d10+5", "type": _PHYSICAL},
    ],
}
_INTERCEPTOR = {
    "speed": 14,
    "reflex": 10,
    "dodge": 12,
    "hp": 14,
    "skills": {_GUNNERY: 10},
    "weapons": [{"name": _("light laser"), "skill": _GUNNERY, "damage": "2d8", "type": _ENERGY}],
}
_MARINE = {
    "speed": 10,
    "reflex": 10,
    "dodge": 9,
    "hp": 20,
    "psychic_defence": 5,
    "skills": {_PISTOL: 14, _THROWING: 12},
    "weapons": [
        {"name": _PISTOL, "skill": _PISTOL, "damage": "1d8+2", "type": _PHYSICAL},
        {"name": _("grenade"), "skill": _THROWING, "damage": "2d6+2", "type": _PHYSICAL, "area": True},
    ],
    "protections": [
        {"name": _("vest"), "type": _PHYSICAL, "points": 3},
        {"name": _("helmet"), "type": _PHYSICAL, "points": 1},
    ],
}
_SEER = {
    "speed": 7,
    "reflex": 7,
    "dodge": 8,
    "hp": 12,
    "endurance": 8,
    "psychic_attack": 13,
    "psychic_defence": 12,
    "psychic_damage": "2d4",
}
_PIRATE = {
    "speed": 9,
    "reflex": 7,
    "dodge": 7,
    "hp": 12,
    "psychic_defence": 4,
    "skills": {_PISTOL: 11},
    "weapons": [{"name": _PISTOL, "skill": _PISTOL, "damage": "1d8+2", "type": _PHYSICAL}],
    "protections": [{"name": _("vest"), "type": _PHYSICAL, "points": 2}],
}

SAMPLE = Sample(
    name=_("Raid on the Pégasus"),
    summary=_(
        "A fighter pilot and a cruiser against two raiders. A boarding party waits for your second fight."
    ),
    characters=[
        SampleCharacter("Ilka", _PILOT, player=True),
        SampleCharacter("Pégasus", _CRUISER, player=True),
        SampleCharacter(_("Interceptor"), _INTERCEPTOR),
        SampleCharacter(_("Raider"), _RAIDER),
        SampleCharacter("Doran", _MARINE, player=True, copies=0),
        SampleCharacter(_("Seer"), _SEER, copies=0),
        SampleCharacter(_("Pirate"), _PIRATE, copies=0),
    ],
)
