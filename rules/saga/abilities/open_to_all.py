"""The stances, options and actions that every fighter has."""

from functools import partial

from rules.engine.abilities.definitions import Ability, Activity
from rules.engine.abilities.modifiers import STACKS
from rules.engine.abilities.vocabulary import no
from rules.engine.values.bonuses import Bonus
from rules.engine.values.text import _
from rules.saga.abilities.phrases import REMIND, in_formula

_Open = partial(Ability, everyone=True)
_NIMBLE = {"trained": "acrobatics"}

OPEN_TO_ALL = [
    _Open(
        _("Charge"),
        _("A charge gives +2 to its attack, and −2 to Reflex until one’s next turn."),
        [Bonus("reflex", -2)],
        when=[{"stance": "charge"}],
    ),
    _Open(
        _("Fighting defensively"),
        _("−5 to attacks and +2 to Reflex, or +5 if trained in Acrobatics."),
        [
            Bonus("attack", -5, ["armed"]),
            Bonus("reflex", 2, type="dodge"),
            Bonus("reflex", 3, [_NIMBLE], "dodge"),
        ],
        when=[{"stance": "defensive"}],
    ),
    _Open(
        _("Total defence"),
        _("No attacks, and +5 to Reflex, or +10 if trained in Acrobatics."),
        [Bonus("reflex", 5, type="dodge"), Bonus("reflex", 5, [_NIMBLE], "dodge")],
        when=[{"stance": "total_defence"}],
    ),
    _Open(
        _("Aid Another"),
        _("No damage. A total of 10 gives an ally +2 on its next attack on that target."),
        option=True,
        when=["single"],
        choice="ally",
        traits=["manoeuvre", STACKS],
    ),
    _Open(
        _("Second Weapon"),
        _("A full attack makes one more attack, with that weapon. −10 to all attacks."),
        [Bonus("attack", -10)],
        option=True,
        when=["full_attack"],
        choice="own_weapon",
        traits=["volley", "lasts", "line"],
    ),
    _Open(
        _("Disarm"),
        _("In melee, against Reflex + 10, at −5 against two hands: the weapon drops."),
        [Bonus("attack", -5, ["against_two_hands"]), Bonus("reflex", 10, whom="opponent")],
        option=True,
        when=["single", "melee"],
        choice="their_weapon",
        traits=["manoeuvre"],
    ),
    _Open(
        _("Pick Up"),
        _("Takes back one’s dropped weapons."),
        action=Activity("move", do=[{"pick_up": True}]),
        when=["has_dropped"],
    ),
    _Open(
        _("Regain"),
        _("For a Force Point, one spent use returns to the suite."),
        action=Activity("free", do=[{"regain": True}]),
        choice="force_power",
        traits=["force_point"],
    ),
    _Open(
        _("Grab"),
        _(
            "An unarmed attack, at −5 without Pin or Trip. The target cannot move, and attacks at −2 "
            "unless its weapon is light or natural."
        ),
        action=Activity("standard", "other", [REMIND], reach=1),
    ),
    _Open(
        _("Not proficient"),
        _("−5 to attack with a weapon outside the proficiencies that the sheet lists."),
        [in_formula("attack", -5, "unproficient", no("redirected"))],
    ),
]
