"""What applies by itself, and the options of an attack: one row for each ability."""

import pytest

from tests.rules.saga.helpers import attack, do, fight, foe, hero, refusal

BLADE = {"name": "blade", "damage": "1d8"}
SABER = {"name": "saber", "damage": "1d8", "lightsaber": True, "two_handed": True}
KNIFE = {"name": "knife", "damage": "1d8", "light": True}
RIFLE = {"name": "rifle", "damage": "1d8", "range": "rifle"}
ARMED = {
    "level": 4,
    "base_attack": 4,
    "strength": 14,
    "dexterity": 18,
    "weapons": [BLADE, SABER, KNIFE, RIFLE],
}
"""A d20 of 10 and dice of 1 make 16 for 5 (blade), 16 for 7 (saber) and 18 for 3 (rifle)."""
DUMMY = {"hp": 200, "printed": {"reflex": 1, "flat_footed": 1, "threshold": 100}}
AIM, SURPRISED = do("aim"), {"surprised": True}


def shot(**keys):
    return attack(weapon="rifle", **keys)


def blow(abilities, turn, dice=1, face=10, target=None, start=None, **sheet):
    ana = hero(turn, sheet=ARMED | sheet | {"abilities": abilities}, attack=[face], damage=[1] * dice)
    bo = foe(sheet=DUMMY | (target or {}), start=start, initiative=() if start == SURPRISED else (1,))
    return fight(ana, bo)


@pytest.mark.parametrize(
    ("abilities", "turn", "dice", "expected"),
    [
        (["Weapon Proficiency (Rifles)"], [attack()], 1, (11, 5)),
        (["Weapon Proficiency (Rifles)", "Exotic Weapon Proficiency (blade)"], [attack()], 1, (16, 5)),
        (["point blank SHOT"], [shot(distance=30)], 1, (19, 4)),
        (["Point-Blank Shot"], [attack()], 1, (16, 5)),
        (["Weapon Focus(rifles)", "Greater Weapon Focus ( Rifles )"], [shot()], 1, (20, 3)),
        (["Weapon Focus (Rifles)", "Weapon Focus (rifle)"], [shot()], 1, (19, 3)),
        (
            ["Weapon Specialization (blade)", "Greater Weapon Specialization (Simple Weapons)"],
            [attack()],
            1,
            (16, 9),
        ),
        (["Precise Shot"], [shot(into_melee=True)], 1, (18, 3)),
        (["Weapon Finesse"], [attack(weapon="knife")], 1, (18, 5)),
        (["Weapon Finesse"], [attack()], 1, (16, 5)),
        (["Ataru", "Melee Smash"], [attack(weapon="saber")], 1, (16, 12)),
        (["Careful Shot", "Deadeye"], [AIM, shot()], 2, (19, 4)),
        (["Far Shot"], [shot(distance=300)], 1, (13, 3)),
        (["Keen Shot"], [shot(concealment="normal")], 1, (18, 3)),
        (["Keen Shot"], [shot(concealment="total")], 1, (13, 3)),
        (["Powerful Charge"], [do("charge", target="Bo")], 1, (20, 7)),
        (["Charging Fire", "Powerful Charge"], [do("charge", target="Bo", weapon="rifle")], 1, (18, 3)),
        (["Skirmisher"], [do("move", distance=2), shot()], 1, (19, 3)),
        (["Skirmisher"], [do("move", distance=1), shot()], 1, (18, 3)),
        (["Rapid Shot"], [shot(using=["Rapid Shot"])], 2, (16, 4)),
        (["Rapid Shot", "Trigger Work"], [shot(using=["Rapid Shot"])], 2, (18, 4)),
        (["Burst Fire", "Rapid Shot"], [shot(using=["Burst Fire", "Rapid Shot"])], 3, (11, 5)),
        (["Burst Fire", "Controlled Burst"], [shot(using=["Burst Fire"])], 3, (16, 5)),
        (
            ["Controlled Burst"],
            [do("area_attack", targets=["Bo"], weapon="rifle", autofire=True)],
            1,
            (16, 3),
        ),
        (["Rapid Strike"], [attack(using=["Rapid Strike"])], 2, (14, 6)),
        (["Mighty Swing"], [attack(using=["Mighty Swing"])], 2, (16, 6)),
        (["Acrobatic Strike"], [attack(using=["Acrobatic Strike"])], 1, (18, 5)),
        (["Flurry"], [attack(weapon="knife", using=["Flurry"])], 1, (18, 5)),
        (["Power Attack"], [attack(weapon="saber", using=["Power Attack (3)"])], 1, (13, 13)),
        (["Melee Defense"], [attack(using=["Melee Defense (4)"])], 1, (12, 5)),
        (["Whirlwind Attack"], [do("area_attack", targets=["Bo"], using=["Whirlwind Attack"])], 1, (16, 5)),
        (["Hunter's Target (3)"], [do("power", power="Hunter’s Target", targets=["Bo"]), shot()], 1, (18, 6)),
    ],
)
def test_an_attack_and_its_damage(abilities, turn, dice, expected):
    totals = blow(abilities, turn, dice)["Ana"]["totals"]
    assert (*totals["attack"], *totals["damage"]) == expected


@pytest.mark.parametrize(
    ("abilities", "keys", "total"),
    [
        (["Elusive Target"], {"into_melee": True}, 8),
        (["Inspire Fear I"], {}, 17),
        (["Inspire Fear I", "Inspire Fear II"], {}, 16),
        (["Inspire Fear III"], {}, 13),
    ],
)
def test_a_target_makes_an_attack_harder(abilities, keys, total):
    assert blow([], [shot(**keys)], target={"level": 4, "abilities": abilities})["Ana"]["totals"][
        "attack"
    ] == [total]


@pytest.mark.parametrize(
    ("abilities", "turn", "dice", "target", "start", "left"),
    [
        (["Sneak Attack (+3d6)"], [attack()], 4, {}, SURPRISED, (192, 0)),
        (["Dastardly Strike"], [attack()], 1, {}, SURPRISED, (195, 1)),
        (["Dastardly Strike"], [attack()], 1, {"kind": "vehicle"}, SURPRISED, (195, 0)),
        (["Hunter’s Mark"], [AIM, shot()], 1, {}, None, (197, 1)),
        (["Hunter’s Mark"], [AIM, shot()], 1, {"damage_reduction": 3}, None, (200, 0)),
        (["Penetrating Attack (blade)"], [attack()], 1, {"damage_reduction": 7}, None, (197, 0)),
        (["Devastating Attack (blade)"], [attack()], 1, {"printed": {"threshold": 10}}, None, (195, 1)),
        (["Stunning Strike"], [attack()], 1, {"printed": {"threshold": 5}}, None, (195, 2)),
        (["Power Attack"], [attack(using=["Power Attack (4)"])], 1, {"kind": "object"}, None, (195, 0)),
        ([], [do("area_attack", targets=["Bo"])], 1, {"abilities": ["Evasion"]}, None, (198, 0)),
    ],
)
def test_what_a_hit_leaves(abilities, turn, dice, target, start, left):
    bo = blow(abilities, turn, dice, target=target, start=start)["Bo"]
    assert (bo["hp"], bo["condition"]) == left


def test_triple_crit_triples_everything():
    assert blow(["Triple Crit (blade)"], [attack()], face=20)["Ana"]["totals"]["damage"] == [15]


@pytest.mark.parametrize(
    ("abilities", "expected"),
    [
        (["Martial Arts I"], {"reflex": 17}),
        (["Martial Arts I", "Martial Arts II"], {"reflex": 18}),
        (["Martial Arts III"], {"reflex": 19}),
        (["Improved Defenses"], {"reflex": 17, "fortitude": 15, "will": 15, "threshold": 15}),
        (["Improved Damage Threshold", "Improved Damage Threshold"], {"threshold": 24, "fortitude": 14}),
        (["Armored Defense"], {"reflex": 18}),
        (["Armored Defense", "Improved Armored Defense"], {"reflex": 19}),
        (["Toughness", "Unstoppable Force", "Mobility"], {"hp": 40, "reflex": 16, "will": 14}),
    ],
)
def test_defences(abilities, expected):
    ana = fight(hero(sheet=ARMED | {"armour_bonus": 2, "abilities": abilities}), foe())["Ana"]
    assert {name: ana[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("abilities", "total"),
    [
        (["Skill Training (Initiative)"], 25),
        (["Skill Focus (Initiative)", "Skill Training (Initiative)"], 30),
    ],
)
def test_a_skill(abilities, total):
    assert fight(hero(sheet={"abilities": abilities}), foe())["Ana"]["totals"]["initiative"] == [total]


@pytest.mark.parametrize(
    ("abilities", "using", "totals"),
    [
        (["Double Attack (blade)"], ["Double Attack"], [2, 2]),
        (["Triple Attack (blade)", "Multiattack Proficiency (blade) (2)"], ["Triple Attack"], [1, 1, 1]),
        (["Double Attack (blade)", "Multiattack Proficiency (blade) (4)"], ["Double Attack"], [7, 7]),
        ([], ["Second Weapon (rifle)"], [-3, -1]),
        (["Dual Weapon Mastery I"], ["Second Weapon (knife)"], [2, 2]),
        (["Dual Weapon Mastery I", "Dual Weapon Mastery II"], ["Second Weapon (knife)"], [5, 5]),
        (["Dual Weapon Mastery III"], ["Second Weapon (knife)"], [7, 7]),
    ],
)
def test_several_attacks(abilities, using, totals):
    turn = [do("full_attack", target="Bo", using=using)]
    ana = hero(turn, sheet=ARMED | {"abilities": abilities}, attack=[1] * len(totals))
    assert fight(ana, foe())["Ana"]["totals"]["attack"] == totals


@pytest.mark.parametrize(
    ("abilities", "using", "faces"),
    [(["Strong in the Force"], [], [8]), (["Power of the Dark Side"], ["Power of the Dark Side"], [2, 6])],
)
def test_force_point_dice(abilities, using, faces):
    sheet = {"force_points": 1, "abilities": abilities}
    ana = hero([attack(force_point=True, using=using)], sheet=sheet, attack=[1], force_point=faces)
    assert fight(ana, foe())["Ana"]["totals"]["force_point"] == [max(faces)]


@pytest.mark.parametrize(
    ("abilities", "turn", "reason"),
    [
        ([], [attack(using=["Rapid Strike"])], "no option named"),
        (["Rapid Shot"], [attack(using=["Rapid Shot"])], "does not suit"),
        (
            ["Double Attack (Rifles)"],
            [do("full_attack", target="Bo", using=["Double Attack"])],
            "does not suit",
        ),
        (["Flurry"], [attack(using=["Flurry"])], "does not suit"),
        (["Pin"], [attack(using=["Pin"])], "does not suit"),
        (["Power of the Dark Side"], [attack(using=["Power of the Dark Side"])], "does not suit"),
        (["Melee Defense"], [attack(using=["Melee Defense (5)"])], "takes an amount"),
        (["Mighty Swing"], [do("move"), attack(using=["Mighty Swing"])], "whole turn"),
        ([], [attack(using=["Aid Another (Bo)"])], "Name the ally"),
        ([], [attack(using=["Disarm (spear)"])], "no such weapon"),
        ([], [do("charge", target="Bo", weapon="rifle")], "needs a melee weapon"),
    ],
)
def test_a_refused_option(abilities, turn, reason):
    assert reason in refusal(hero(turn, sheet=ARMED | {"abilities": abilities}), foe())
