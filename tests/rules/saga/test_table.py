"""What only a live table does: defaults, rulings, latecomers, and acting out of turn."""

import pytest

from rules.engine.play import edits
from rules.engine.values.text import Objection
from rules.saga.sheet import Sheet, Start
from tests.rules.saga.helpers import CLUB, PISTOL, SAGA, Live, attack, bystander, do, foe, hero

END = do("end_turn")


def three(ana=None, bo=None, **top):
    return Live(ana or hero(), bo or foe(), bystander(), faces=[20, 10, 3], **top).begin()


def test_the_gm_marks_a_whole_side_unaware_on_the_first_card():
    table = Live(hero(), foe(), bystander())
    table.answer("unaware", ["every foe"])
    table.confirm()
    assert (table.order, table.tags("Ana"), table.tags("Bo")) == (
        ["Ana"],
        ["One action only"],
        ["Unaware", "Flat-footed"],
    )


def test_copies_of_one_enemy_share_a_roll():
    table = Live(hero(), foe(), bystander(), faces=[12, 5], origins={"Bo": "guard", "Cy": "guard"}).begin()
    assert [slot.score for slot in table.play.load().agenda.slots] == [12, 5, 5]


@pytest.mark.parametrize(("face", "place", "waits"), [(20, 0, True), (5, 2, False)])
def test_a_latecomer_rolls_on_arrival_and_takes_nobodys_turn(face, place, waits):
    table = Live(hero(), foe(), bystander(), faces=[19, 10, 3]).begin()
    table.edit(lambda fight: edits.add(fight, edits.Recruit(["Di"], "Di", "foes", Sheet(), Start())), face)
    assert (table.asked_of, table.order.index("Di")) == ("Ana", place)
    assert table.play.load().agenda.slots[place].done == waits


def test_a_turn_ends_by_itself_when_nothing_is_left():
    table = three()
    for cost in ("swift", "move", "standard"):
        assert table.asked_of == "Ana"
        table.act(do("other", cost=cost))
    assert table.asked_of == "Bo"


def test_an_enemy_turn_costs_one_confirm_with_its_best_weapon():
    table = three(bo=foe(sheet={"weapons": [CLUB | {"damage": "1d4"}, PISTOL]}))
    table.act(END)
    assert table.attempt.asked[0].value == attack("Ana", weapon="pistol")
    table.confirm()
    assert table.asked_of == "Cy"


def test_either_side_can_say_how_the_turn_goes_on_after_an_attack():
    table = three()
    table.act(attack(then="end"))
    table.confirm()
    table.act(attack("Ana", then="ask"))
    table.confirm()
    assert [asked.question.who.id for asked in table.attempt.awaited] == ["Bo"]


def test_a_queued_intention_is_played_when_the_turn_comes():
    table = Live(hero(), foe(), faces=[3, 10]).begin()
    fight = table.play.load()
    table.play.queue(SAGA.ahead(fight, fight["Ana"]), do("total_defence"))
    table.confirm()
    assert table.status("Ana").stance == "total_defence"


def test_the_gm_ticks_the_situation_on_the_card_and_the_dice_stay():
    table = three()
    table.act(attack(), 12, 5)
    assert table.totals == {"attack": 12, "reflex": 11, "damage": 5}
    table.answer("situation", ["cover", "flanking"])
    assert table.totals == {"attack": 14, "reflex": 16}


def test_the_gm_can_allow_an_illegal_action():
    table = three(hero(start={"hp": 25}))
    with pytest.raises(Objection):
        table.act(do("second_wind"))
    table.act(do("second_wind"), overruled=True)
    table.confirm()
    assert table.status("Ana").hp == 35


def test_whoever_delays_steps_in_and_keeps_that_place():
    table = three()
    table.act(do("delay"))
    table.confirm()
    table.intervene("Ana", "step_in", value=True)
    assert (table.asked_of, table.order) == ("Ana", ["Bo", "Ana", "Cy"])


def test_the_gm_fires_a_readied_action_and_the_interrupted_turn_resumes():
    table = three()
    table.act(do("ready", trigger="the door opens"))
    table.act(END)
    table.intervene("Ana", "fire_readied", value=True)
    table.answer("readied", attack(), 15, 4)
    table.confirm()
    assert (table.status("Bo").hp, table.status("Ana").readied, table.asked_of) == (36, None, "Bo")


def test_an_attack_of_opportunity_comes_once_a_round_and_suffers_from_a_defensive_stance():
    table = three()
    table.act(do("fight_defensively"))
    table.act(END)
    table.intervene("Ana", "grant_opportunity", "Bo")
    table.answer("opportunity", "club", 12)
    assert table.totals["attack"] == 7
    table.confirm()
    with pytest.raises(Objection, match="A round allows one"):
        table.intervene("Ana", "grant_opportunity", "Bo")


@pytest.mark.parametrize(
    ("action", "who", "target"), [(do("withdraw"), "Bo", "Ana"), (do("total_defence"), "Ana", "Bo")]
)
def test_withdrawal_and_total_defence_rule_out_an_attack_of_opportunity(action, who, target):
    table = three()
    table.act(action)
    with pytest.raises(Objection):
        table.intervene(who, "grant_opportunity", target)


def test_the_flat_footed_take_free_actions_only_by_the_text():
    three(bo=foe(start={"surprised": True})).intervene("Bo", "free_action", "shouts")
    table = three(bo=foe(start={"surprised": True}), options={"edition": "published"})
    with pytest.raises(Objection, match="no free action"):
        table.intervene("Bo", "free_action", "shouts")
    with pytest.raises(Objection, match="flat-footed"):
        table.intervene("Bo", "grant_opportunity", "Ana")


def test_damage_from_the_gm_meets_the_threshold_and_care_wakes_the_victim():
    table = three(hero(sheet={"force_points": 1}), foe(side="heroes"))
    table.intervene("Ana", "hazard", {"amount": 50})
    table.answer("force_point_rescue", value=True)
    table.confirm()
    assert (table.status("Ana").state, table.asked_of) == ("unconscious", "Bo")
    table.intervene("Ana", "tend", 6)
    assert (table.status("Ana").hp, table.status("Ana").condition) == (6, 4)


def test_the_gm_enters_the_amount_of_a_players_repair():
    table = three(hero(sheet={"kind": "droid"}, start={"hp": 10}))
    table.act(do("repair", target="Ana"))
    table.answer("care", 8)
    table.confirm()
    assert table.status("Ana").hp == 18


def test_repeating_an_attack_never_spends_a_force_point():
    table = three(hero(sheet={"force_points": 2}))
    table.act(attack(force_point=True))
    table.confirm()
    assert table.play.load()["Ana"].last == {}
