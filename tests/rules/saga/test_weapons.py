import pytest

from rules.engine.odds.rules import plain_attack
from rules.engine.scripts.script import set_up
from tests.rules.saga.helpers import CLUB, PISTOL, SAGA, attack, do, fight, foe, hero, script

TOUGH = {"hp": 200, "printed": {"threshold": 70}}


def armed(damage, **keys):
    return {"weapons": [PISTOL | {"printed_damage": damage, **keys}]}


@pytest.mark.parametrize(
    ("damage", "faces", "total"), [("5d10x2", [1, 2, 3, 4, 9], 38), ("2d6+1d4+4", [6, 6, 4], 20)]
)
def test_damage_is_thrown_as_written(damage, faces, total):
    ana = hero([attack()], sheet=armed(damage), attack=[15], damage=faces)
    assert fight(ana, foe([], sheet=TOUGH))["Bo"]["hp"] == 200 - total


@pytest.mark.parametrize(
    ("damage", "least", "step", "mean"), [("5d10x2", 10, 2, 55), ("2d6+1d4+4", 7, 1, 13.5)]
)
def test_the_odds_count_sums_and_multipliers(damage, least, step, mean):
    opening = set_up(script([hero(sheet=armed(damage)), foe(sheet=TOUGH)]), {"saga": SAGA})
    odds = plain_attack(opening.game.odds_rules, opening, "Ana", "Bo").odds(opening)
    assert sorted(odds.damage)[:3] == [0, least, least + step]
    assert odds.mean_damage == pytest.approx((odds.hit + 0.05) * mean)


@pytest.mark.parametrize(("keys", "totals"), [({}, [13, 13]), ({"routine": 2}, [16, 14, 12])])
def test_one_of_several_full_attacks_is_chosen(keys, totals):
    lines = [{"weapon": "club", "modifier": -2}] * 2
    lines += [{"weapon": "pistol", "modifier": each, "routine": 2} for each in (1, -1, -3)]
    dice = {"attack": [15] * len(totals), "damage": [1] * len(totals)}
    sheet = {"weapons": [CLUB, PISTOL], "full_attack": lines}
    ana = hero([do("full_attack", target="Bo", **keys)], sheet=sheet, **dice)
    assert fight(ana, foe([]))["Ana"]["totals"]["attack"] == totals


@pytest.mark.parametrize("autofire", [True, False])
@pytest.mark.parametrize(("printed", "total"), [({"printed_attack": 2}, 17), ({}, 10)])
def test_an_autofire_weapon_takes_its_penalty_once(autofire, printed, total):
    spray = do("area_attack", targets=["Bo"], autofire=autofire)
    ana = hero([spray], sheet=armed("1d6", autofire=True, **printed), attack=[15], damage=[2])
    assert fight(ana, foe([]))["Ana"]["totals"]["attack"] == [total]


@pytest.mark.parametrize("setting", ["stun_setting", "ion_setting"])
def test_the_other_setting_has_its_own_damage(setting):
    sheet = armed("3d6+2", setting_damage="2d6+2", **{setting: True})
    ana = hero(
        [attack()], [do("switch_mode"), attack()], sheet=sheet, attack=[15, 15], damage=[1, 1, 1, 3, 3]
    )
    assert fight(ana, foe([], []))["Bo"]["hp"] == 40 - 5 - 4
