import msgspec
import pytest

from rules.engine.values.text import Refusal
from rules.saga.sheet import Sheet, Start
from tests.rules.saga.helpers import (
    CLUB,
    SAGA,
    Live,
    attack,
    bystander,
    do,
    fight,
    foe,
    hero,
    played,
    refusal,
)


def struck(damage, weapon=None, **target):
    ana = hero([attack()], sheet={"weapons": [CLUB | (weapon or {})]}, attack=[19], damage=[damage])
    bo = fight(ana, foe(**target), bystander())["Bo"]
    return bo["hp"], bo["condition"], bo["state"]


@pytest.mark.parametrize(
    ("damage", "weapon", "sheet", "start", "expected"),
    [
        (10, {}, {}, {}, (30, 0, "active")),
        (11, {}, {}, {}, (29, 1, "active")),
        (1, {}, {}, {"condition": 4}, (39, 5, "unconscious")),
        (1, {}, {"level": 0, "damage_reduction": 5}, {"condition": 4}, (40, 4, "active")),
        (11, {}, {"force_points": 1}, {"condition": 5}, (29, 5, "dead")),
        (10, {}, {}, {"hp": 0}, (0, 5, "unconscious")),
        (20, {"stun": True}, {}, {"hp": 0}, (0, 5, "unconscious")),
        (11, {"stun": True}, {}, {"condition": 3}, (35, 5, "unconscious")),
        (20, {"stun": True}, {"kind": "vehicle"}, {}, (40, 0, "active")),
        (20, {"ion": True}, {}, {}, (30, 0, "active")),
        (20, {"ion": True}, {"level": 0}, {"hp": 10}, (0, 5, "dead")),
        (11, {"ion": True}, {"cyborg": True}, {}, (35, 2, "active")),
        (20, {"ion": True}, {"kind": "vehicle"}, {"hp": 0}, (0, 5, "disabled")),
        (11, {}, {"kind": "droid", "force_points": 1}, {"hp": 5}, (0, 5, "disabled")),
        (11, {"lightsaber": True}, {"damage_reduction": 10}, {}, (29, 1, "active")),
    ],
)
def test_damage_is_weighed_against_the_threshold(damage, weapon, sheet, start, expected):
    assert struck(damage, weapon, sheet=sheet, start=start) == expected


@pytest.mark.parametrize(
    ("face", "constitution", "state", "persistent"),
    [(10, 10, "active", False), (6, 10, "unconscious", True), (5, 10, "dead", False), (1, 30, "dead", False)],
)
def test_the_tenth_turn_decides_the_fate_of_the_unconscious(face, constitution, state, persistent):
    out = foe(sheet={"constitution": constitution}, start={"hp": 0}, constitution=[face])
    bo = fight(hero(), out, bystander(), rounds=12)["Bo"]
    assert (bo["state"], bo["persistent"]) == (state, persistent)


def test_the_stunned_survive_any_check_and_try_again_after_an_hour():
    ana = hero([attack()], sheet={"weapons": [CLUB | {"stun": True}]}, attack=[19], damage=[20])
    bo = fight(ana, foe(start={"hp": 5}, constitution=[1, 10]), bystander(), rounds=610)["Bo"]
    assert (bo["state"], bo["condition"], bo["persistent"]) == ("active", 4, True)


def test_a_round_without_recover_starts_the_count_again():
    two, one = [do("recover")] * 2, [do("recover")]
    assert fight(hero(two, [], one, one, start={"condition": 1}), foe())["Ana"]["condition"] == 1
    assert fight(hero(one, one, one, start={"condition": 1}), foe())["Ana"]["condition"] == 0


@pytest.mark.parametrize(
    ("actions", "sheet", "start", "reason"),
    [
        (["recover"], {}, {}, "no condition"),
        (["recover"], {}, {"condition": 1, "persistent": True}, "persistent"),
        (["second_wind"] * 2, {"extra_second_winds": 1}, {"hp": 1}, "one encounter"),
        (["second_wind"], {}, {"hp": 1, "second_winds_used": 1}, "today"),
        (["second_wind"], {"level": 0, "extra_second_winds": 1}, {"hp": 1, "second_winds_used": 1}, "today"),
        (["second_wind"], {"level": 0}, {"hp": 1}, "Only heroic"),
        (["second_wind"], {"beast": True}, {"hp": 1}, "Beasts"),
    ],
)
def test_recovery_has_its_limits(actions, sheet, start, reason):
    assert reason in refusal(hero([do(action) for action in actions], sheet=sheet, start=start), foe())


def test_healing_moves_only_the_helpless_up_the_track():
    heal = [do("heal", target="Bo", amount=99)]
    bo = fight(hero(heal, heal), foe(start={"hp": 0, "persistent": True}), bystander())["Bo"]
    assert (bo["hp"], bo["condition"], bo["prone"], bo["persistent"]) == (40, 4, True, True)


@pytest.mark.parametrize(
    ("sheet", "start", "reflex", "will"),
    [
        ({"printed": {"reflex": 20, "will": 15}}, {"hp": 0}, 12, 8),
        ({"printed": {"reflex": 20}, "dodge": 1}, {"surprised": True}, 16, 13),
        ({"printed": {"reflex": 20, "flat_footed": 17}}, {"hp": 0, "surprised": True}, 12, 6),
        ({"armour_bonus": 4, "max_dexterity": 1, "kind": "droid"}, {"hp": 0}, 9, 13),
    ],
)
def test_conditions_apply_to_printed_and_derived_figures_alike(sheet, start, reflex, will):
    target = foe(sheet={"dexterity": 16, "wisdom": 14} | sheet, start=start, initiative=[])
    bo = fight(hero(initiative=[]), target, rounds=0)["Bo"]
    assert (bo["reflex"], bo["will"]) == (reflex, will)


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("living", Start(hp=10, condition=3, second_winds_used=1), Start(hp=16)),
        ("living", Start(hp=0, condition=5, force_points=0), Start(hp=6, force_points=0)),
        ("living", Start(hp=9, condition=2, persistent=True), Start(hp=9, condition=2, persistent=True)),
        ("living", Start(hp=0, dead=True), Start(hp=0, dead=True)),
        ("droid", Start(hp=10, condition=2), Start(hp=10)),
        ("droid", Start(hp=0, condition=5), Start(hp=0, condition=5)),
    ],
)
def test_two_days_of_rest(kind, before, after):
    assert SAGA.rest(Sheet(kind=kind, level=3, hp=40, force_points=2), before, 2) == after


def test_the_state_follows_the_gms_edits():
    table = Live(hero(), foe(), bystander(), faces=[20, 10, 2]).begin()
    for changes, expected in [
        ({"hp": 0}, (0, 5, "unconscious")),
        ({"hp": 7}, (7, 4, "active")),
        ({"condition": 5}, (7, 5, "unconscious")),
        ({"hp": 3}, (3, 5, "unconscious")),
        ({"state": "dead", "hp": 0}, (0, 5, "dead")),
        ({"state": "active"}, (1, 4, "active")),
    ]:
        table.rewrite("Bo", **changes)
        status = table.status("Bo")
        assert (status.hp, status.condition, status.state) == expected


@pytest.mark.parametrize(
    ("sheet", "field"),
    [
        ({"weapons": [CLUB | {"damage": "lots"}]}, "damage"),
        ({"weapons": [CLUB, CLUB]}, "weapons"),
        ({"full_attack": [{"weapon": "bow"}]}, "full_attack"),
    ],
)
def test_a_bad_sheet_names_its_field(sheet, field):
    with pytest.raises(Refusal) as refused:
        msgspec.convert(sheet, Sheet)
    assert refused.value.field == field


def test_steps_from_two_causes_make_one_line():
    sheet = {"abilities": ["Dastardly Strike"]}
    result = played(
        hero([attack()], sheet=sheet, attack=[19], damage=[11]), foe(start={"surprised": True}, initiative=())
    )
    notes = [note.text for card in result.cards for note in card.notes if "track" in note.text.key]
    assert [note.values["n"] for note in notes] == [2]
