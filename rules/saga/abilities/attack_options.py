"""The feats that are chosen before an attack."""

from functools import partial

from rules.engine.abilities.definitions import Ability
from rules.engine.abilities.vocabulary import either, no
from rules.engine.values.bonuses import Bonus, Condition
from rules.engine.values.text import _
from rules.saga.abilities.phrases import WITH_IT, weapon_dice

_Option = partial(Ability, option=True)
_GRAPPLE: list[Condition] = ["single", "unarmed", "opponent_graspable"]
_ON_FLESH: list[Condition] = ["melee", no("opponent_machine")]

ATTACK_OPTIONS = [
    _Option(
        _("Double Attack"),
        _("A full attack makes two attacks. −5 to all attacks until one’s next turn."),
        [Bonus("attack", -5)],
        when=["full_attack", WITH_IT],
        choice="weapon",
        traits=["volley", "lasts", "line"],
    ),
    _Option(
        _("Triple Attack"),
        _("A full attack makes three attacks. −10 to all attacks until one’s next turn."),
        [Bonus("attack", -10)],
        when=["full_attack", WITH_IT],
        choice="weapon",
        traits=["volley", "lasts", "line"],
    ),
    _Option(
        _("Rapid Shot"),
        _("One more weapon die on a shot, at −2, or −5 below STR 13."),
        [Bonus("attack", -2), Bonus("attack", -3, ["weak"]), weapon_dice(1)],
        when=["single", "ranged"],
        traits=["line"],
    ),
    _Option(
        _("Melee Defense"),
        _("Up to 5 off attacks, and as much dodge to Reflex, until one’s next turn."),
        [Bonus("attack", "amount", times=-1), Bonus("reflex", "amount", type="dodge")],
        when=["single", "melee", no("full_attack")],
        most="base_attack_to_5",
        traits=["lasts"],
    ),
    _Option(
        _("Rapid Strike"),
        _("One more weapon die in melee, at −2, or −5 below DEX 13 unless the weapon is light."),
        [Bonus("attack", -2), Bonus("attack", -3, ["clumsy", no("light")]), weapon_dice(1)],
        when=["single", "melee"],
        traits=["line"],
    ),
    _Option(
        _("Power Attack"),
        _("Up to the base attack off melee attacks, and as much on damage, or double with two hands."),
        [
            Bonus("attack", "amount", ["melee"], times=-1),
            Bonus("damage", "amount", _ON_FLESH),
            Bonus("damage", "amount", [*_ON_FLESH, "two_hands"]),
        ],
        when=["melee"],
        most="base_attack",
        traits=["lasts", "line"],
    ),
    _Option(
        _("Acrobatic Strike"),
        _("+2 competence to attack, after tumbling past the target."),
        [Bonus("attack", 2, type="competence")],
        when=["single"],
        traits=["line"],
    ),
    _Option(
        _("Mighty Swing"),
        _("One more weapon die in melee, for two swift actions more."),
        [weapon_dice(1)],
        when=["single", "melee", "first_attack", no("full_attack")],
        traits=["line", "whole_turn"],
    ),
    _Option(
        _("Burst Fire"),
        _("Two more weapon dice on one target, at −5, or −10 below STR 13."),
        [Bonus("attack", -5), Bonus("attack", -5, ["weak"]), weapon_dice(2)],
        when=["single", "can_autofire"],
        traits=["line"],
    ),
    _Option(
        _("Pin"),
        _("A target that loses the grapple is denied, and cannot act or react, until one’s next turn."),
        when=_GRAPPLE,
        traits=["manoeuvre"],
    ),
    _Option(
        _("Trip"), _("A target that loses the grapple falls prone."), when=_GRAPPLE, traits=["manoeuvre"]
    ),
    _Option(
        _("Whirlwind Attack"),
        _("For a full round, a melee area attack on those in reach."),
        when=["area", "melee"],
        traits=["whole_turn"],
    ),
    _Option(
        _("Flurry"),
        _("With a light weapon or a lightsaber, +2 to melee attacks and −5 Reflex until one’s next turn."),
        [Bonus("attack", 2, ["melee"]), Bonus("reflex", -5)],
        when=["melee", either("light", "lightsaber")],
        traits=["lasts", "line"],
    ),
]
