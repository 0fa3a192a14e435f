"""The talents that are actions."""

from rules.engine.abilities.definitions import Ability, Activity, Operation
from rules.engine.abilities.vocabulary import no
from rules.engine.values.bonuses import Bonus, Condition
from rules.engine.values.text import _
from rules.saga.abilities.phrases import REMIND, grant

_ON_MARKED: list[Condition] = ["single", "against_marked"]
_REGAIN: list[Operation] = [{"regain": True}]

TALENT_ACTIONS = [
    Ability(
        _("Born Leader"),
        _("Once a fight, living allies gain +1 insight to attacks, until its user falls."),
        action=Activity("swift", "allies", [grant("led", Bonus("attack", 1, type="insight"))]),
        uses=1,
        traits=["mind", "proposed"],
    ),
    Ability(
        _("Inspire Confidence"),
        _("Living allies gain +1 morale to attacks and skill checks, until its user falls."),
        action=Activity(
            "standard",
            "allies",
            [grant("led", Bonus("attack", 1, type="morale"), Bonus("skills", 1, type="morale"))],
        ),
        traits=["mind", "proposed"],
    ),
    Ability(
        _("Coordinate"),
        _("Living allies’ Aid Another gives 1 more for each rank, up to 5, until one’s next turn."),
        action=Activity("standard", "allies", [grant("next_turn", Bonus("aid", "rank_to_5"))]),
        traits=["mind"],
    ),
    Ability(
        _("Equilibrium"),
        _("For a Force Point, back to step 0, and no longer persistent."),
        action=Activity("swift", do=[{"steady": True}]),
        traits=["force_point", "proposed"],
    ),
    Ability(
        _("Lightsaber Defense"),
        _("+1 deflection to Reflex for each rank, up to 3, until one’s next turn, unless denied."),
        action=Activity(
            "swift", do=[grant("next_turn", Bonus("reflex", "rank_to_3", [no("denied")], "deflection"))]
        ),
        when=["has_lightsaber"],
        traits=["proposed"],
    ),
    Ability(
        _("Deployment Tactics"),
        _("On Knowledge (Tactics) 15, self and allies have +1 or +2 competence to flanking attacks."),
        action=Activity(
            "move",
            "party",
            [grant("next_turn", Bonus("attack", "tactics", ["melee", "flanking"], "competence"))],
            check="knowledge_tactics",
            tiers=[15],
        ),
        traits=["mind"],
    ),
    Ability(
        _("Indomitable"),
        _("Once a day for each rank, back to step 0, unless the condition is persistent."),
        action=Activity("swift", do=[{"steady": True}]),
        when=[no("persistent")],
        uses="rank",
        per="day",
        traits=["proposed"],
    ),
    Ability(
        _("Adept Negotiator"),
        _("Persuasion against Will moves a living target a step down. At step 4 it stops fighting."),
        action=Activity(
            "standard",
            "other",
            [REMIND | {"when": ["opponent_last_step"]}, {"steps": 1, "when": [no("opponent_last_step")]}],
            check="persuasion",
            against="resolve",
            affects=["opponent_living"],
        ),
        traits=["mind"],
    ),
    Ability(
        _("Fool’s Luck"),
        _("For a Force Point and for the fight, luck: +1 to attacks, +5 to skills or +1 to defences."),
        action=Activity(
            "standard",
            do=[
                grant("fight", Bonus("attack", 1, type="luck"), when=[{"chose": "attacks"}]),
                grant("fight", Bonus("skills", 5, type="luck"), when=[{"chose": "checks"}]),
                grant("fight", Bonus("defences", 1, type="luck"), when=[{"chose": "defences"}]),
            ],
        ),
        choice="luck",
        traits=["force_point"],
    ),
    Ability(
        _("Assault Tactics"),
        _("On Knowledge (Tactics) 15, hits by self and allies on one target deal +1d6."),
        action=Activity(
            "move",
            "other",
            [grant("next_turn", Bonus("damage_d6", 1, _ON_MARKED), on="party", marks=True)],
            check="knowledge_tactics",
            tiers=[15],
        ),
        traits=["mind"],
    ),
    Ability(
        _("Disruptive"),
        _("Enemies’ morale and insight bonuses do not count, until one’s next turn."),
        action=Activity("two_swift", "enemies", [grant("next_turn", Bonus("disrupted", 1))]),
    ),
    Ability(
        _("Bolster Ally"),
        _("Once a fight for each ally: a step up and, at half hit points, its level in bonus ones."),
        action=Activity(
            "standard",
            "ally",
            [{"bolster": True}],
            affects=["opponent_living", "opponent_active", no("opponent_foe"), no("opponent_bolstered")],
        ),
        traits=["mind"],
    ),
    Ability(
        _("Battle Meditation"),
        _("For a Force Point, self and living allies within 6 squares gain +1 insight to attacks."),
        action=Activity("full_round", "party", [grant("led", Bonus("attack", 1, type="insight"))], reach=6),
        traits=["mind", "force_point"],
    ),
    Ability(
        _("Telekinetic Savant"),
        _("Once a fight for each rank, one spent use of a telekinetic power returns."),
        action=Activity("swift", do=_REGAIN),
        uses="rank",
        choice="telekinetic",
        traits=["proposed"],
    ),
    Ability(
        _("Force Focus"),
        _("On Use the Force 15, one spent use returns to the suite."),
        action=Activity("full_round", do=_REGAIN, check="use_the_force", tiers=[15]),
        choice="force_power",
    ),
    Ability(
        _("Damage Reduction 10"),
        _("For a Force Point, damage reduction 10 for ten rounds."),
        action=Activity("standard", do=[grant("ten_rounds", Bonus("damage_reduction", 10))]),
        traits=["force_point"],
    ),
    Ability(
        _("Walk the Line"),
        _("Enemies within 6 squares have −2 to their defences, until one’s next turn."),
        action=Activity("standard", "enemies", [grant("next_turn", Bonus("defences", -2))], reach=6),
    ),
    Ability(
        _("Dark Presence"),
        _("Self and allies within 6 squares have +1 Force to their defences, until its user falls."),
        action=Activity("standard", "party", [grant("led", Bonus("defences", 1, type="force"))], reach=6),
        traits=["proposed"],
    ),
    Ability(
        _("Hunter’s Target"),
        _("Once a fight, name a foe: single hits on it deal 1 more for each class level."),
        action=Activity(
            "free", "other", [grant("fight", Bonus("damage", "rank", _ON_MARKED), on="self", marks=True)]
        ),
        uses=1,
        traits=["proposed"],
    ),
]
