"""The feats that apply by themselves, or ask."""

from rules.engine.abilities.definitions import Ability, Activity, Trigger
from rules.engine.abilities.vocabulary import either, no
from rules.engine.values.bonuses import Bonus
from rules.engine.values.text import Text, _
from rules.saga.abilities.phrases import WITH_IT, grant, in_formula, lower_ranks, weapon_dice


def _martial_arts(name: Text, rank: int) -> Ability:
    return Ability(
        name,
        _("For each rank, +1 dodge to Reflex and a larger die for bare hands."),
        [
            in_formula("reflex", rank, kind="dodge"),
            Bonus("reflex", -rank, ["printed_dodge_lost"]),
            Bonus("unarmed_die", rank),
        ],
        replaces=lower_ranks("martial_arts", rank),
    )


def _dual_weapon_mastery(name: Text, rank: int, eased: int) -> Ability:
    return Ability(
        name,
        _("A second weapon costs −5, −2 or nothing, by rank, instead of −10."),
        [Bonus("attack", eased)],
        when=[{"paying": "second_weapon"}, "first_attack"],
        traits=["lasts", "line"],
        replaces=lower_ranks("dual_weapon_mastery", rank),
    )


_PROFICIENT = _("No −5 to attack with these weapons.")
_CLEAVE = Trigger(
    "downs", [{"cleave": True}], ["melee"], _("Cleave into another foe?"), "foe_in_reach", "cleave"
)

FEATS = [
    Ability(_("Weapon Proficiency"), _PROFICIENT, choice="weapon"),
    Ability(_("Exotic Weapon Proficiency"), _PROFICIENT, choice="weapon"),
    Ability(
        _("Skill Focus"),
        _("+5 competence to that skill."),
        [in_formula("skills", 5, "chosen_skill", kind="competence")],
        choice="skill",
    ),
    Ability(
        _("Point-Blank Shot"),
        _("+1 to ranged attack and damage within the first range band."),
        [Bonus("attack", 1), Bonus("damage", 1)],
        when=["point_blank"],
    ),
    Ability(
        _("Weapon Focus"),
        _("+1 to attack with these weapons."),
        [in_formula("attack", 1, WITH_IT)],
        choice="weapon",
    ),
    Ability(_("Skill Training"), _("Trained in that skill."), choice="skill"),
    Ability(_("Precise Shot"), _("No −5 for shooting into a melee."), [Bonus("attack", 5, ["into_melee"])]),
    _martial_arts(_("Martial Arts I"), 1),
    _martial_arts(_("Martial Arts II"), 2),
    _martial_arts(_("Martial Arts III"), 3),
    Ability(
        _("Improved Defenses"),
        _("+1 to the three defences."),
        [in_formula("reflex", 1), in_formula("fortitude", 1, "fortitude_formula"), in_formula("will", 1)],
    ),
    Ability(
        _("Dodge"),
        _("+1 dodge against one foe’s single attacks, until another is named."),
        action=Activity(
            "free",
            "other",
            [
                grant(
                    "fight",
                    Bonus("reflex", 1, ["single", "against_marked"], "dodge"),
                    on="self",
                    marks=True,
                    replaces=True,
                )
            ],
        ),
    ),
    Ability(
        _("Weapon Finesse"),
        _("DEX replaces a lower STR to attack with a light weapon, a lightsaber or bare hands."),
        [in_formula("attack", "dexterity_over_strength", "melee", either("light", "lightsaber", "unarmed"))],
    ),
    Ability(
        _("Running Attack"), _("One move action may be split around an attack."), [Bonus("running_attack", 1)]
    ),
    Ability(_("Shake It Off"), _("Recovering takes two swift actions."), [Bonus("recover_swifts", -1)]),
    Ability(
        _("Coordinated Attack"),
        _("Aid Another needs no roll in melee or within the first range band."),
        [Bonus("sure_aid", 1, [either("melee", "point_blank")])],
    ),
    Ability(_("Toughness"), _("+1 hit point a level, already counted in the sheet’s hit points.")),
    Ability(
        _("Improved Damage Threshold"),
        _("+5 to the threshold, each time it is taken."),
        [in_formula("threshold", "rank", times=5)],
    ),
    _dual_weapon_mastery(_("Dual Weapon Mastery I"), 1, 5),
    _dual_weapon_mastery(_("Dual Weapon Mastery II"), 2, 8),
    _dual_weapon_mastery(_("Dual Weapon Mastery III"), 3, 10),
    Ability(_("Careful Shot"), _("+1 to an aimed shot."), [Bonus("attack", 1, ["aimed"])], traits=["line"]),
    Ability(_("Strong in the Force"), _("Force Point dice are d8."), [Bonus("force_point_sides", 2)]),
    Ability(
        _("Deadeye"), _("One more weapon die on an aimed shot."), [weapon_dice(1, "aimed")], traits=["line"]
    ),
    Ability(
        _("Combat Reflexes"),
        _("The DEX bonus in extra attacks of opportunity a round, even flat-footed."),
        [Bonus("opportunities", "dexterity_bonus"), Bonus("wary", 1)],
    ),
    Ability(
        _("Mobility"),
        _("+5 dodge against attacks of opportunity provoked by moving."),
        [Bonus("reflex", 5, ["opportunity"], "dodge")],
    ),
    Ability(
        _("Charging Fire"), _("A charge may end in a shot, without the +2."), [Bonus("charging_fire", 1)]
    ),
    Ability(
        _("Cleave"),
        _("Once a round, a melee attack that brings its target to 0 hit points is repeated on another."),
        triggers=[_CLEAVE],
        uses=1,
        per="round",
    ),
    Ability(
        _("Great Cleave"), _("Cleave, any number of times a round."), triggers=[_CLEAVE], replaces=["cleave"]
    ),
    Ability(
        _("Powerful Charge"),
        _("A melee charge has +2 more to attack, and half the level to damage."),
        [Bonus("attack", 2), Bonus("damage", "half_level")],
        when=["charge", "melee"],
        traits=["line"],
    ),
    Ability(_("Far Shot"), _("Range penalties are 0, 0, −2 and −5."), [Bonus("attack", "range_eased")]),
    Ability(
        _("Triple Crit"),
        _("A critical with these weapons triples the damage."),
        [Bonus("critical", 1, [WITH_IT])],
        choice="weapon",
    ),
    Ability(
        _("Improved Disarm"),
        _("+5 to Disarm and Force Disarm, and a miss grants no attack."),
        [
            Bonus("attack", 5, [{"using": "disarm"}]),
            Bonus("power_check", 5, [{"using": "force_disarm"}]),
            Bonus("safe_disarm", 1),
        ],
    ),
    Ability(
        _("Republic Military Training"),
        _("Once a fight, in cover: damage reduction 10 against one hit."),
        triggers=[Trigger("hit_stands", [{"reduce": 10}], ["in_cover"], _("Duck behind the cover?"))],
        uses=1,
    ),
    Ability(
        _("Extra Second Wind"),
        _("One more second wind a day, each time it is taken."),
        [Bonus("second_wind_feats", "rank")],
    ),
    Ability(_("Crush"), _("A Pin that succeeds also deals bare-handed damage."), [Bonus("crush", 1)]),
    Ability(
        _("Unstoppable Force"),
        _("+5 insight to the Fortitude or Will that a Force power must reach."),
        [Bonus("fortitude", 5, [no("threshold")], "insight"), Bonus("will", 5, type="insight")],
        when=["force_power", "targeted"],
    ),
]
