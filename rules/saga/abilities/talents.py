"""The talents that apply by themselves, or ask."""

from rules.engine.abilities.definitions import Ability, Trigger
from rules.engine.abilities.vocabulary import either, no
from rules.engine.values.bonuses import Bonus, Condition
from rules.engine.values.text import Text, _
from rules.saga.abilities.phrases import REMIND, WITH_IT, grant, in_formula, lower_ranks


def _inspire_fear(name: Text, rank: int, penalty: int) -> Ability:
    return Ability(
        name,
        _("Living foes of no higher level take −1, −2 or −5, by rank, on what they aim at its owner."),
        [
            Bonus("attack", penalty, ["single"], whom="opponent"),
            Bonus("power_check", penalty, whom="opponent"),
        ],
        when=["targeted", "opponent_foe", "opponent_living", no("opponent_higher")],
        replaces=lower_ranks("inspire_fear", rank),
    )


_SABER_IN_HAND = no("lightsaber_dropped")
_ON_A_BODY: list[Condition] = ["hit", no("opponent_machine")]
_MORE_DAMAGE = _("+2 damage with these weapons.")

TALENTS = [
    Ability(
        _("Armored Defense"),
        _("Reflex takes the better of the armour and the heroic level."),
        [in_formula("reflex", "level_over_armour")],
    ),
    Ability(
        _("Improved Armored Defense"),
        _("Reflex takes the better of the armour, and the heroic level plus half the armour."),
        [in_formula("reflex", "level_and_half_armour")],
        replaces=["armored_defense"],
    ),
    Ability(_("Weapon Specialization"), _MORE_DAMAGE, [in_formula("damage", 2, WITH_IT)], choice="weapon"),
    Ability(
        _("Greater Weapon Specialization"), _MORE_DAMAGE, [in_formula("damage", 2, WITH_IT)], choice="weapon"
    ),
    Ability(
        _("Block"),
        _("A Use the Force check that reaches a melee attack negates it."),
        triggers=[
            Trigger("struck", [{"parry": True}], ["melee", _SABER_IN_HAND], _("Block the blow?"), "parry")
        ],
    ),
    Ability(
        _("Deflect"),
        _("A Use the Force check that reaches a ranged attack negates it."),
        triggers=[
            Trigger("struck", [{"parry": True}], ["ranged", _SABER_IN_HAND], _("Deflect the shot?"), "parry")
        ],
    ),
    Ability(
        _("Devastating Attack"),
        _("The threshold of a target that these weapons hit counts 5 less."),
        [Bonus("threshold", -5, ["attacking", "hit", WITH_IT], whom="opponent")],
        choice="weapon",
    ),
    Ability(
        _("Redirect Shot"),
        _("Once a round, a deflected blaster shot becomes one’s own attack, for its dice alone."),
        triggers=[
            Trigger("parried", [{"redirect": True}], ["ranged", "blaster"], _("Redirect the shot?"), "foe")
        ],
        uses=1,
        per="round",
    ),
    Ability(
        _("Sneak Attack"),
        _("+1d6 for each rank on a denied target, within 6 squares if ranged."),
        [Bonus("damage_d6", "rank", ["single", "target_denied", either("melee", {"within": 6})])],
    ),
    Ability(
        _("Power of the Dark Side"),
        _("A Force Point on an attack has one more die to pick from. The Dark Side Score rises by 1."),
        [Bonus("force_point_dice", 1)],
        [Trigger("attacks", [REMIND])],
        option=True,
        when=["force_point"],
        traits=["with_force_point"],
    ),
    Ability(
        _("Knack"),
        _("Once a day for each rank, reroll a failed skill check and keep the better."),
        triggers=[Trigger("check_failed", [{"reroll": "better"}], ask=_("Reroll the check?"))],
        uses="rank",
        per="day",
    ),
    Ability(
        _("Multiattack Proficiency"),
        _("The penalty for several attacks with these weapons is 2 less for each rank."),
        [Bonus("attack", "volley_eased")],
        when=["full_attack", "first_attack", WITH_IT],
        choice="weapon",
        traits=["lasts", "line"],
    ),
    Ability(
        _("Dastardly Strike"),
        _("A single hit moves a denied creature or droid a step down the track."),
        triggers=[Trigger("damage_dealt", [{"steps": 1}], ["single", "target_denied", *_ON_A_BODY])],
    ),
    Ability(
        _("Evasion"),
        _("Area attacks and Force Slam deal half on a hit, and nothing on a miss."),
        [Bonus("evasion", 1)],
    ),
    Ability(_("Tough as Nails"), _("One more second wind a day."), [Bonus("second_winds", 1)]),
    Ability(
        _("Greater Weapon Focus"),
        _("+1 more to attack with these weapons."),
        [in_formula("attack", 1, WITH_IT)],
        choice="weapon",
    ),
    Ability(_("Melee Smash"), _("+1 melee damage."), [in_formula("damage", 1, "melee")]),
    Ability(
        _("Skirmisher"),
        _("Attacking after moving 2 squares, or charging, gives +1 to attacks until one’s next turn."),
        [Bonus("attack", 1)],
        when=["armed", "attacking", either("has_moved", "charge")],
        traits=["lasts"],
    ),
    Ability(
        _("Improved Initiative"),
        _("May reroll initiative. The second roll stands."),
        triggers=[
            Trigger(
                "initiative_rolled", [{"reroll": "second"}], ask=_("Reroll initiative?"), answers="gamble"
            )
        ],
    ),
    Ability(
        _("Hunter’s Mark"),
        _("An aimed shot that gets damage through moves a creature or droid a step down the track."),
        triggers=[Trigger("damage_dealt", [{"steps": 1}], ["aimed", "damage_through", *_ON_A_BODY])],
    ),
    Ability(
        _("Penetrating Attack"),
        _("The damage reduction of a target that these weapons hit counts 5 less."),
        [Bonus("penetration", 5, ["hit", WITH_IT])],
        choice="weapon",
    ),
    Ability(
        _("Channel Aggression"),
        _("For a Force Point, +1d6 a class level on a flanked or denied target, up to 10d6."),
        triggers=[
            Trigger(
                "hit_lands",
                [{"extra_d6": "rank_to_10"}],
                [either("flanking", "target_denied"), no("redirected")],
                _("Channel your aggression?"),
            )
        ],
        traits=["force_point"],
    ),
    Ability(
        _("Keen Shot"),
        _("No penalty for concealment, unless it is total."),
        [Bonus("attack", 2, ["concealed"])],
    ),
    Ability(
        _("Elusive Target"),
        _("Shots into its melee take a further −5, even with Precise Shot."),
        [Bonus("attack", -5, ["targeted", "into_melee"], whom="opponent")],
    ),
    _inspire_fear(_("Inspire Fear I"), 1, -1),
    _inspire_fear(_("Inspire Fear II"), 2, -2),
    _inspire_fear(_("Inspire Fear III"), 3, -5),
    Ability(
        _("Stunning Strike"),
        _("Melee damage that reaches the threshold costs one more step."),
        triggers=[Trigger("damage_dealt", [{"steps": 1}], ["melee", "threshold_reached"])],
    ),
    Ability(
        _("Cover Fire"),
        _("Each pistol or rifle attack gives allies within 6 squares +1 Reflex, until one’s next turn."),
        triggers=[
            Trigger("attacks", [grant("next_turn", Bonus("reflex", 1), on="allies", within=6)], ["small_arm"])
        ],
    ),
    Ability(
        _("Dark Side Adept"),
        _("May reroll the check of a dark side power. The second roll stands."),
        triggers=[
            Trigger(
                "dark_power_rolled",
                [{"reroll": "second"}],
                ask=_("Reroll the power’s check?"),
                answers="gamble",
            )
        ],
    ),
    Ability(
        _("Lucky Shot"),
        _("Once a day for each rank, reroll a single attack that missed and keep the better."),
        triggers=[Trigger("missed", [{"reroll": "better"}], ask=_("Reroll the attack?"))],
        uses="rank",
        per="day",
    ),
    Ability(
        _("Ataru"),
        _("DEX replaces a lower STR in lightsaber damage, and is doubled where STR would be."),
        [in_formula("damage", "dexterity_on_damage", "melee", "lightsaber")],
    ),
    Ability(
        _("Controlled Burst"),
        _("The penalty of autofire or Burst Fire is −2."),
        [
            Bonus("attack", 3, [either("autofire", {"paying": "burst_fire"})]),
            Bonus("attack", 5, [{"paying": "burst_fire"}, "weak"]),
        ],
        traits=["line"],
    ),
    Ability(
        _("Riposte"),
        _("Once a fight, after a Block that succeeds, a lightsaber attack on that foe."),
        triggers=[Trigger("parried", [{"riposte": True}], ["melee", "has_lightsaber"], _("Riposte?"))],
        uses=1,
    ),
    Ability(
        _("Soresu"),
        _("Reroll a failed Block or Deflect."),
        triggers=[Trigger("parry_failed", [{"reroll": "second"}], ask=_("Reroll the Block or Deflect?"))],
    ),
    Ability(
        _("Trigger Work"),
        _("Rapid Shot has no penalty."),
        [Bonus("attack", 2), Bonus("attack", 3, ["weak"])],
        when=[{"paying": "rapid_shot"}],
        traits=["line"],
    ),
]
