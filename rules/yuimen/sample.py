"""The tutorial's fight, and a company for a larger one after it."""

from rules.engine.sample import Sample, SampleCharacter
from rules.engine.values.text import _

_PHIL = {
    "level": 1,
    "hp": 20,
    "force": 5,
    "endurance": 3,
    "initiative": 1,
    "masteries": {"armed": 5},
    "dodges": {"unarmed": 2},
    "weapons": [{"name": _("staff"), "force": 2}],
    "equipment": [{"name": _("rags"), "endurance": 2}, {"name": _("necklace"), "endurance": 2}],
}
_RAT = {
    "level": 2,
    "hp": 10,
    "force": 5,
    "endurance": 3,
    "initiative": 2,
    "masteries": {"unarmed": 3},
    "dodges": {"armed": 2, "unarmed": 5, "ranged": 2, "magic": 3},
}
_MAELIS = {
    "level": 3,
    "hp": 16,
    "mana": 8,
    "force": 2,
    "magic": 6,
    "endurance": 2,
    "initiative": 5,
    "masteries": {"magic": 12, "armed": 3},
    "dodges": {"unarmed": 4, "armed": 3, "ranged": 3, "magic": 6},
    "weapons": [{"name": _("hazel wand"), "magic": 1}],
    "spells": [
        {"name": _("Ember"), "level": 3, "damage": 2},
        {"name": _("Mend"), "level": 5, "target": "ally", "healing": 6},
        {"name": _("Bark skin"), "level": 2, "target": "ally", "bonus": {"endurance": 3}, "duration": 2},
    ],
    "potions": [{"name": _("healing draught"), "healing": 4, "doses": 3, "gourd": True}],
}
_BANDIT = {
    "level": 2,
    "hp": 9,
    "force": 4,
    "endurance": 2,
    "initiative": 3,
    "masteries": {"armed": 4},
    "dodges": {"armed": 2, "unarmed": 2},
    "weapons": [{"name": _("cudgel"), "force": 2}],
}
_CHIEF = {
    "level": 4,
    "hp": 18,
    "ki": 4,
    "force": 5,
    "endurance": 3,
    "initiative": 6,
    "masteries": {"armed": 8},
    "dodges": {"armed": 5, "unarmed": 5, "ranged": 3, "magic": 1},
    "weapons": [{"name": _("sabre"), "force": 2}, {"name": _("dagger"), "force": 1}],
    "equipment": [{"name": _("leather coat"), "endurance": 3}],
    "techniques": [{"name": _("Lunge"), "initiative_cost": 3, "ki_cost": 2, "damage": 2, "acts_first": True}],
}

SAMPLE = Sample(
    name=_("Phil and the rat"),
    summary=_("The tutorial: one warrior, one rat. A mage and some bandits wait for your second fight."),
    characters=[
        SampleCharacter("Phil", _PHIL, player=True),
        SampleCharacter(_("Rat"), _RAT),
        SampleCharacter("Maëlis", _MAELIS, player=True, copies=0),
        SampleCharacter(_("Bandit"), _BANDIT, copies=0),
        SampleCharacter(_("Bandit chief"), _CHIEF, copies=0),
    ],
)
