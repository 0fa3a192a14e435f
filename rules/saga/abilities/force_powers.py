"""The Force powers. The suite holds as many uses of each as the times that it is taken."""

from functools import partial

from rules.engine.abilities.definitions import Ability, Activity, Operation, Trigger
from rules.engine.abilities.vocabulary import either, no
from rules.engine.values.bonuses import Amount, Bonus
from rules.engine.values.text import _
from rules.saga.abilities.phrases import REMIND, grant
from rules.saga.combat.lasting import HOLD

_Power = partial(Ability, uses="rank")
_Use = partial(Activity, cost="standard", targets="other", check="use_the_force", reach=12)
_SUITE = ["force", "force_power"]
_TIERS = [15, 20, 25]
_RAGE = Bonus("attack", [2, 4, 6], ["melee"], "rage"), Bonus("damage", [2, 4, 6], ["melee"], "rage")


def _d6(count: Amount, *, boosts: bool = True, half: bool = False) -> Operation:
    """A boost adds 2d6."""
    return {"damage": count, "plus": ["boost", "boost"] if boosts else [], "half": half}


FORCE_POWERS = [
    _Power(
        _("Move Object"),
        _(
            "Hurls an object at a target, or one target at another, for 2d6 to 10d6. Boost: a size "
            "more, +2d6."
        ),
        action=_Use(
            targets="one_or_two", do=[_d6([2, 4, 6, 8, 10])], against="hurl", tiers=[15, 20, 25, 30, 35]
        ),
        traits=[*_SUITE, "telekinetic", "boost", "proposed"],
    ),
    _Power(
        _("Rebuke"),
        _("Reaching a power’s total cancels it for oneself. By 5 more, it strikes its user."),
        triggers=[Trigger("power_aimed", [{"rebuke": True}], ask=_("Rebuke the power?"), answers="check")],
        traits=_SUITE,
    ),
    _Power(
        _("Battle Strike"),
        _("The next attack has +1 and deals +1d6, +2d6 or +3d6. Boost: +2d6."),
        action=_Use(
            cost="swift",
            targets="self",
            tiers=_TIERS,
            do=[
                grant(
                    "users_next_turn",
                    Bonus("attack", 1, ["armed"], "force"),
                    Bonus("damage_d6", [1, 2, 3]),
                    Bonus("damage_d6", "boost", times=2),
                )
            ],
        ),
        traits=[*_SUITE, "boost", "proposed"],
    ),
    _Power(
        _("Surge"),
        _("Speed +2, +4 or +6, and Jump +10, +20 or +30, until one’s next turn. Boost: +2 and +10."),
        action=_Use(
            cost="free",
            targets="self",
            tiers=[10, 15, 20],
            do=[
                grant(
                    "next_turn",
                    Bonus("speed", [2, 4, 6]),
                    Bonus("speed", "boost", times=2),
                    Bonus("jump", [10, 20, 30]),
                    Bonus("jump", "boost", times=10),
                )
            ],
        ),
        traits=[*_SUITE, "boost"],
    ),
    _Power(
        _("Mind Trick"),
        _(
            "Against Will: a feint, which denies it against one’s next attack, or a distraction, a "
            "suggestion or flight."
        ),
        action=_Use(
            against="will",
            affects=["opponent_living", "opponent_thinks"],
            do=[
                grant(
                    "fight",
                    Bonus("feint", 1, ["single", "against_marked"]),
                    on="self",
                    marks=True,
                    when=[{"chose": "feint"}],
                ),
                REMIND | {"when": [no({"chose": "feint"})]},
            ],
        ),
        choice="trick",
        traits=[*_SUITE, "mind"],
    ),
    _Power(
        _("Force Slam"),
        _("All in a 6-square cone, against Fortitude and size: 4d6 and prone, or half. Boost: +2d6."),
        action=_Use(
            targets="others",
            reach=6,
            against="bulk",
            do=[_d6(4), {"knock_prone": True}],
            miss=[_d6(4, half=True)],
        ),
        traits=[*_SUITE, "telekinetic", "area", "boost", "proposed"],
    ),
    _Power(
        _("Farseeing"),
        _("At any range, against Will: a glimpse of the target."),
        action=_Use(cost="full_round", targets="far", reach=0, against="will", do=[REMIND]),
        traits=_SUITE,
    ),
    _Power(
        _("Force Thrust"),
        _("Beating its Strength roll pushes it back, for 1d6 into a wall. Boost: it has −5, and +2d6."),
        action=_Use(against="strength", do=[{"push": True}, _d6(1) | {"when": [{"chose": "wall"}]}]),
        choice="push",
        traits=[*_SUITE, "telekinetic", "boost"],
    ),
    _Power(
        _("Force Grip"),
        _(
            "Against Fortitude and size: 2d6, 4d6 or 6d6, and it is held to one swift action, or "
            "half. Boost: +2d6."
        ),
        action=_Use(
            against="bulk",
            tiers=_TIERS,
            do=[
                _d6([2, 4, 6]),
                grant("bearers_next_turn", Bonus("gripped", 1)),
                grant("users_next_turn", Bonus(HOLD, 1)),
            ],
            miss=[_d6([2, 4, 6], half=True)],
        ),
        traits=[*_SUITE, "telekinetic", "boost", "proposed"],
    ),
    _Power(
        _("Dark Rage"),
        _("+2, +4 or +6 to melee attack and damage in this turn. Boost: for the fight."),
        action=_Use(
            cost="swift",
            targets="self",
            tiers=_TIERS,
            do=[grant("this_turn", *_RAGE, when=[no("boosted")]), grant("fight", *_RAGE, when=["boosted"])],
        ),
        traits=[*_SUITE, "dark", "boost", "proposed"],
    ),
    _Power(
        _("Force Lightning"),
        _("Within 6 squares, against Reflex: 8d6 and a step, or half. Boost: a step more."),
        action=_Use(
            reach=6,
            against="reflex",
            do=[_d6(8, boosts=False), {"steps": 1, "plus": ["boost"]}],
            miss=[_d6(8, boosts=False, half=True)],
        ),
        traits=[*_SUITE, "dark", "boost", "proposed"],
    ),
    _Power(
        _("Vital Transfer"),
        _("A touch heals 2, 3 or 4 times the target’s level, and its user loses half. Boost: no loss."),
        action=_Use(
            targets="ally", reach=1, tiers=_TIERS, affects=["opponent_living"], do=[{"transfer": [2, 3, 4]}]
        ),
        traits=[*_SUITE, "boost"],
    ),
    _Power(
        _("Negate Energy"),
        _("Reaching the damage of a lightsaber or a blaster cancels the hit. Boost: it heals that much."),
        triggers=[
            Trigger(
                "damage_thrown",
                [{"absorb": True}],
                [either("lightsaber", "blaster"), no("flat_footed")],
                _("Negate the energy?"),
                "boostable_check",
            )
        ],
        traits=_SUITE,
    ),
    _Power(
        _("Force Disarm"),
        _("A Disarm, with Use the Force as its roll."),
        [
            Bonus("power_check", -5, [{"using": "force_disarm"}, "against_two_hands"]),
            Bonus("reflex", 10, [{"using": "force_disarm"}], whom="opponent"),
        ],
        action=_Use(against="reflex", do=[{"disarm": True}]),
        choice="their_weapon",
        traits=[*_SUITE, "telekinetic"],
    ),
    _Power(
        _("Force Stun"),
        _(
            "Within 6 squares, against Fortitude and size: a step, and one for each 5 more. Boost: a "
            "step more."
        ),
        action=_Use(reach=6, against="bulk", do=[{"steps": 1, "plus": ["fives", "boost"]}]),
        traits=[*_SUITE, "boost", "proposed"],
    ),
    _Power(
        _("Sever Force"),
        _("A dark sider, against Will, spends no Force Point, and takes 0, 1 or 2 steps after each power."),
        action=_Use(
            against="will",
            tiers=[25, 30, 35],
            do=[grant("fight", Bonus("severed", 1), Bonus("backlash", [0, 1, 2]))],
        ),
        traits=_SUITE,
    ),
]
