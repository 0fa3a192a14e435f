import pytest

from tests.rules.saga.helpers import attack, bystander, do, fight, foe, hero, played, refusal


def spending(*costs):
    return [do("aim") if cost == "aim" else do("other", cost=cost) for cost in costs]


@pytest.mark.parametrize(
    ("costs", "legal"),
    [
        (["swift", "swift", "move"], True),
        (["swift", "swift", "standard"], True),
        (["move", "aim"], True),
        (["free", "full_round", "free"], True),
        (["move", "move", "standard"], False),
        (["standard", "standard"], False),
        (["swift", "full_round"], False),
        (["standard", "move", "aim"], False),
        (["swift"] * 4, False),
    ],
)
def test_actions_trade_down_and_never_up(costs, legal):
    assert (played(hero(spending(*costs)), foe()).refused is None) == legal


@pytest.mark.parametrize("costs", [["aim"], ["full_round"], ["swift", "swift"]])
def test_a_surprise_round_allows_one_simple_action(costs):
    assert "surprise round" in refusal(hero(spending(*costs)), foe(start={"surprised": True}))


def test_only_free_actions_follow_a_charge():
    charge = do("charge", target="Bo")
    assert fight(hero([charge, *spending("free")], attack=[1]), foe())["Ana"]["reflex"] == 9
    assert "No action is left" in refusal(hero([charge, *spending("swift")], attack=[1]), foe())


@pytest.mark.parametrize(
    ("action", "trained", "reflex"),
    [
        ("fight_defensively", [], 13),
        ("fight_defensively", ["acrobatics"], 16),
        ("total_defence", ["acrobatics"], 21),
    ],
)
def test_a_defensive_stance_lasts_until_the_next_turn(action, trained, reflex):
    ana = hero([do(action)], sheet={"trained": trained})
    assert [fight(ana, foe(), rounds=rounds)["Ana"]["reflex"] for rounds in (1, 2)] == [reflex, 11]


@pytest.mark.parametrize(
    ("action", "sheet", "start", "farthest"),
    [
        (do("move"), {"armour": "medium"}, {}, 4),
        (do("move"), {"speed": 7}, {"condition": 4}, 3),
        (do("move", diagonals=2), {}, {}, 4),
        (do("move", mode="fly"), {"speeds": {"fly": 12}, "armour": "heavy"}, {"condition": 4}, 4),
        (do("withdraw"), {}, {}, 3),
    ],
)
def test_what_slows_one_speed_slows_all(action, sheet, start, farthest):
    tries = [hero([action | {"distance": farthest + more}], sheet=sheet, start=start) for more in (0, 1)]
    assert [played(ana, foe(initiative=[1])).refused is None for ana in tries] == [True, False]


def test_a_heavy_load_grounds_a_flier():
    ana = hero([do("move", mode="fly", distance=1)], sheet={"speeds": {"fly": 6}}, start={"heavy_load": True})
    assert "heavy load" in refusal(ana, foe())


def test_a_turn_is_played_out_after_the_last_enemy_falls():
    ana = hero([attack(), do("second_wind")], [attack()], start={"hp": 5}, attack=[19], damage=[9])
    result = played(ana, foe(start={"hp": 1}))
    assert (result.combatants()["Ana"]["hp"], len(result.order)) == (15, 1)


def test_the_dead_are_no_target_and_leave_the_order():
    ana = hero([attack()], [attack()], attack=[19], damage=[20])
    result = played(ana, foe(start={"hp": 1}), bystander())
    assert (result.refused[0], result.order) == ("Ana", [["Ana", "Bo", "Cy"], ["Ana", "Cy"]])


def test_a_tie_with_the_surprised_is_thrown_again_until_it_breaks():
    tied = hero(initiative=[10, 4, 1]), foe(start={"surprised": True}, initiative=[10, 4, 2])
    assert played(*tied, bystander(), rounds=3).order == [["Ana", "Cy"], *[["Bo", "Ana", "Cy"]] * 2]


def test_nobody_is_flat_footed_without_a_surprise_even_as_published():
    ana = hero([attack()], attack=[13])
    assert fight(ana, foe(sheet={"dexterity": 16}), options={"edition": "published"})["Bo"]["hp"] == 40


def test_whoever_delays_keeps_the_later_place():
    result = played(hero([do("delay", after="Bo"), attack()], attack=[2]), foe(), bystander(), rounds=2)
    assert result.order == [["Ana", "Bo", "Cy"], ["Bo", "Ana", "Cy"]]
