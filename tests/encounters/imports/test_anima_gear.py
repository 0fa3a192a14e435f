"""A Foundry actor's armour and weapons give the figures that Foundry shows."""

import json

import msgspec
import pytest

from rules.anima import totals
from rules.anima.sheet import Sheet
from rules.engine.values.cards import sum_of
from tests.encounters.imports.samples import sheet


def item(kind, **figures):
    stats = {name: each if isinstance(each, dict) else {"value": each} for name, each in figures.items()}
    return {"_id": kind, "name": kind, "type": kind, "system": {"equipped": {"value": True}} | stats}


def read(*items, wear=0, extra=0):
    system = {
        "general": {"modifiers": {"extraDamage": {"value": extra}}},
        "characteristics": {"primaries": {"strength": 5}, "secondaries": {"initiative": 70}},
        "combat": {"attack": 100, "block": 90, "wearArmor": wear, "totalArmor": {"at": {"cut": 7}}},
    }
    return msgspec.convert(
        sheet("anima", json.dumps({"name": "Ode", "system": system, "items": items})), Sheet
    )


def figures(actor):
    """Initiative, attack, parry and damage with its first weapon."""
    sums = (totals.initiative, totals.attack, totals.parry, totals.damage)
    return tuple(sum_of(each(actor, actor.weapons[0])) for each in sums)


SWORD = item("weapon", damage=50)
MAIL = item("armor", cut=4, naturalPenalty=-15, wearArmorRequirement=30)
JERKIN = item("armor", cut=1)
HEAVY = {"strRequired": {"oneHand": {"base": {"value": 8}}, "twoHands": {"base": {"value": 6}}}}
BOW = {"isRanged": True, "shotType": "shot", "range": 50}


@pytest.mark.parametrize(
    ("worn", "cut"),
    [
        ([], 0),
        ([JERKIN], 1),
        ([JERKIN, item("armor", cut=6, localization="head")], 1),
        ([JERKIN, item("armor", cut=6, equipped=False)], 1),
        ([MAIL, JERKIN, JERKIN], 5),
    ],
)
def test_armour_is_what_is_worn_on_the_body_whatever_total_was_stored(worn, cut):
    assert read(*worn).armour.cut == cut


@pytest.mark.parametrize(
    ("worn", "wear", "expected"),
    [
        ([MAIL], 30, (35, 100, 90, 50)),
        ([MAIL], 40, (45, 100, 90, 50)),
        ([MAIL], 200, (50, 100, 90, 50)),
        ([MAIL], 5, (23, 75, 65, 50)),
        ([MAIL, JERKIN], 200, (30, 100, 90, 50)),
        ([MAIL, item("armor", type="natural"), item("armor", localization="head")], 200, (50, 100, 90, 50)),
        ([item("armor", naturalPenalty=-15, wearArmorRequirement=30, quality=10)], 20, (45, 100, 90, 50)),
    ],
)
def test_armour_weighs_on_whoever_wears_it(worn, wear, expected):
    assert figures(read(SWORD, *worn, wear=wear)) == expected


@pytest.mark.parametrize(
    ("stats", "extra", "expected"),
    [
        ({"sizeProportion": "enormous"}, 0, (10, 100, 90, 80)),
        ({"sizeProportion": "giant"}, 0, (10, 100, 90, 110)),
        ({"sizeProportion": "giant"}, 10, (10, 100, 90, 120)),
        (HEAVY, 0, (50, 70, 60, 55)),
        (HEAVY | {"manageabilityType": "two_hands"}, 0, (50, 90, 80, 55)),
        (HEAVY | {"attack": {"special": {"value": 5}}}, 0, (50, 75, 60, 55)),
    ],
)
def test_a_big_weapon_has_its_drawbacks(stats, extra, expected):
    assert figures(read(item("weapon", damage=55, **stats), extra=extra)) == expected


@pytest.mark.parametrize(
    ("launcher", "ammunition", "attack", "damage"),
    [
        ({}, {"quality": 10}, 100, 50),
        ({"quality": 10}, {}, 110, 30),
        ({"quality": 5}, {"quality": 15}, 105, 60),
        ({"hasOwnStr": True, "weaponStrength": 8}, {}, 100, 40),
        ({"hasOwnStr": False, "weaponStrength": 8}, {}, 100, 30),
        ({"sizeProportion": "giant"}, {"quality": 5}, 100, 70),
    ],
)
def test_a_shot_deals_what_its_ammunition_and_its_launchers_own_strength_give(
    launcher, ammunition, attack, damage
):
    actor = read(item("weapon", **BOW, **launcher), item("ammo", damage=30, **ammunition))
    assert figures(actor)[1::2] == (attack, damage)
