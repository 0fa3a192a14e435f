"""Abilities that are actions, reactions or rerolls. The worked fights in tests/cases/saga play the rest."""

import pytest

from rules.engine.play.transfers import return_from
from rules.engine.state.fight import Fight
from rules.saga.interruptions import against_opportunity
from rules.saga.sheet import Start
from rules.saga.state import Agenda
from tests.rules.saga.helpers import SAGA, Live, attack, bystander, do, fight, foe, hero, played, refusal


def use(name, *targets, **keys):
    return do("power", power=name, targets=list(targets), **keys)


def adept(abilities, *turns, sheet=None, **details):
    return hero(
        *turns,
        sheet={"use_the_force": 10, "force_points": 2, "abilities": abilities} | (sheet or {}),
        **details,
    )


def mate(*turns, **details):
    return hero(*turns, **{"name": "Al", "initiative": (15,)} | details)


@pytest.mark.parametrize(
    ("name", "dice", "expected"),
    [
        ("Equilibrium", {}, {"condition": 0, "force_points": 1}),
        ("Indomitable", {}, {"condition": 0, "force_points": 2}),
        ("Fool's Luck (defences)", {}, {"will": 10, "threshold": 10}),
        ("Dark Presence", {}, {"reflex": 10}),
        ("Surge", {"use_the_force": [12]}, {"speed": 12, "spent": ["Surge"]}),
        ("Grab", {}, {"condition": 2}),
    ],
)
def test_an_action_changes_its_user(name, dice, expected):
    turn = [use(name, *["Bo"] * (name == "Grab"))]
    ana = fight(adept([name.partition(" (")[0]], turn, start={"condition": 2}, **dice), foe())["Ana"]
    assert {key: ana[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("action", "dice", "theirs", "expected"),
    [
        (use("Force Disarm (pistol)", "Bo"), {"use_the_force": [11]}, {}, {"dropped": ["pistol"]}),
        (use("Force Disarm", "Bo"), {"use_the_force": [10]}, {}, {"dropped": []}),
        (
            use("Force Thrust (wall)", "Bo", boost=True),
            {"use_the_force": [5], "damage": [1, 1, 1]},
            {"check": [19]},
            {"hp": 37},
        ),
        (use("Force Thrust (wall)", "Bo"), {"use_the_force": [5]}, {"check": [15]}, {"hp": 40}),
        (use("Force Stun", "Bo", boost=True), {"use_the_force": [6]}, {}, {"condition": 3}),
        (
            use("Force Lightning", "Bo", boost=True),
            {"use_the_force": [1], "damage": [1] * 8},
            {},
            {"condition": 2, "hp": 32},
        ),
        (use("Move Object", "Bo", boost=True), {"use_the_force": [5], "damage": [1] * 4}, {}, {"hp": 36}),
        (use("Force Grip", "Bo"), {"use_the_force": [4]}, {}, {"hp": 40}),
        (use("Farseeing", "Bo"), {"use_the_force": [4]}, {}, {"hp": 40}),
        (use("Walk the Line"), {}, {}, {"will": 9, "threshold": 9}),
    ],
)
def test_an_action_changes_its_target(action, dice, theirs, expected):
    bo = fight(adept([action["power"].partition(" (")[0]], [action], **dice), foe(**theirs))["Bo"]
    assert {key: bo[key] for key in expected} == expected


def test_unstoppable_force_raises_the_defence_but_not_the_threshold():
    sheet = {"abilities": ["Unstoppable Force"]}
    ana = adept(
        ["Force Slam (2)"], *[[use("Force Slam", "Bo")]] * 2, use_the_force=[5, 6], damage=[1] * 4 + [3] * 4
    )
    bo = fight(ana, foe(sheet=sheet))["Bo"]
    assert (bo["hp"], bo["condition"]) == (26, 1)


def test_a_feint_denies_its_target_for_one_attack():
    turns = [use("Mind Trick (feint)", "Bo")], [attack()], [attack()]
    ana = adept(["Mind Trick", "Sneak Attack"], *turns, use_the_force=[5], attack=[11, 11], damage=[1, 6])
    assert fight(ana, foe(sheet={"dexterity": 14}))["Bo"]["hp"] == 33


def test_the_severed_spend_no_force_point_and_pay_for_each_power():
    sith = foe(
        [use("Surge"), attack("Ana", force_point=True)],
        sheet={"force_points": 1, "abilities": ["Surge"]},
        use_the_force=[1],
    )
    result = played(adept(["Sever Force"], [use("Sever Force", "Bo", modifier=10)], use_the_force=[15]), sith)
    assert (result.refused[0], result.combatants()["Bo"]["condition"]) == ("Bo", 2)


@pytest.mark.parametrize(("reply", "steps"), [(4, (1, 0)), (9, (0, 0)), (14, (1, 1))])
def test_a_rebuke_is_rebuked(reply, steps):
    ana = adept(
        ["Force Stun", "Rebuke"],
        [use("Force Stun", "Bo")],
        use_the_force=[2, reply],
        answers={"rebuke": [True]},
    )
    bo = foe(sheet={"use_the_force": 10, "abilities": ["Rebuke"], "always_reacts": True}, use_the_force=[9])
    assert tuple(each["condition"] for each in fight(ana, bo).values()) == steps


def test_a_dark_side_adept_keeps_the_second_roll_and_a_savant_regains_a_use():
    turns = [use("Dark Rage"), use("Force Thrust", "Bo"), use("Telekinetic Savant (Force Thrust)")]
    abilities = ["Dark Rage", "Dark Side Adept", "Force Thrust", "Telekinetic Savant"]
    ana = adept(abilities, turns, use_the_force=[20, 1, 1], answers={"dark_side_adept": [True]})
    assert fight(ana, foe(check=[20]))["Ana"]["spent"] == ["Dark Rage"]


def test_coordinate_and_coordinated_attack_make_an_aid_sure_and_larger():
    helper = mate([attack(using=["Aid Another (Cy)"])], sheet={"abilities": ["Coordinated Attack"]})
    helped = bystander([attack()], side="heroes", attack=[2])
    assert fight(adept(["Coordinate (3)"], [use("Coordinate")]), helper, foe(), helped)["Cy"]["totals"][
        "attack"
    ] == [7]


@pytest.mark.parametrize(("more", "total"), [([], 5), (["Battle Analysis"], 6)])
def test_deployment_tactics_help_flanking(more, total):
    ana = adept(
        ["Deployment Tactics", *more],
        [use("Deployment Tactics"), attack(flanking=True)],
        check=[15],
        attack=[2],
    )
    assert fight(ana, foe())["Ana"]["totals"]["attack"] == [total]


def test_cover_fire_shields_allies_and_not_the_shooter():
    result = fight(adept(["Cover Fire"], [attack(weapon="pistol")], attack=[1]), mate(), foe())
    assert (result["Ana"]["reflex"], result["Al"]["reflex"]) == (11, 12)


def test_trip_knocks_down_and_deals_nothing():
    ana = adept(["Trip"], [attack(weapon="unarmed", using=["Trip"])], attack=[15], check=[10])
    bo = fight(ana, foe(check=[10]))["Bo"]
    assert (bo["prone"], bo["hp"]) == (True, 40)


def test_military_training_meets_channelled_aggression():
    turn = [attack(flanking=True, cover="normal")]
    ana = adept(
        ["Channel Aggression (2)"],
        turn,
        attack=[18],
        damage=[5, 4, 4],
        answers={"channel_aggression": [True]},
    )
    bo = foe(
        sheet={"abilities": ["Republic Military Training"]}, answers={"republic_military_training": [True]}
    )
    result = fight(ana, bo)
    assert (result["Bo"]["hp"], result["Ana"]["force_points"]) == (37, 1)


def test_great_cleave_goes_on():
    ana = adept(
        ["Cleave", "Great Cleave"],
        [attack()],
        attack=[15] * 3,
        damage=[1] * 3,
        answers={"cleave": ["Cy", "Di"]},
    )
    foes = [
        foe(name=name, initiative=(place,), sheet={"hp": 1})
        for place, name in enumerate(["Bo", "Cy", "Di"], 1)
    ]
    assert [each["hp"] for each in fight(ana, *foes).values()] == [40, 0, 0, 0]


@pytest.mark.parametrize(("rest", "refused"), [(2, False), (3, True)])
def test_running_attack_splits_one_move(rest, refused):
    ana = adept(["Running Attack"], [do("move", distance=4), attack(), do("move", distance=rest)], attack=[1])
    assert bool(played(ana, foe()).refused) == refused


@pytest.mark.parametrize(("abilities", "used"), [(["Extra Second Wind (2)"], 2), (["Tough as Nails"], 1)])
def test_more_second_winds(abilities, used):
    def winded(used):
        return played(
            adept(abilities, [do("second_wind")], start={"hp": 5, "second_winds_used": used}), foe()
        )

    assert (winded(used).refused, winded(used + 1).refused[0]) == (None, "Ana")


@pytest.mark.parametrize(
    ("abilities", "action", "reason"),
    [
        ([], use("Surge"), "no power named"),
        ([], use("Pick Up"), "cannot be used now"),
        (["Surge"], use("Regain (Surge)"), "no such spent use"),
        (["Lightsaber Defense"], use("Lightsaber Defense"), "cannot be used now"),
        (["Mind Trick"], use("Mind Trick", "Bo"), "does not work on"),
        (["Vital Transfer"], use("Vital Transfer", "Ana"), "does not work on"),
        (["Farseeing"], use("Farseeing", "Bo", boost=True), "has no boost"),
        (["Surge"], use("Surge", boost=True, force_point=True), "Only one Force Point"),
        (["Fool's Luck"], use("Fool's Luck (cards)"), "not one of the choices"),
    ],
)
def test_a_refused_action(abilities, action, reason):
    assert reason in refusal(adept(abilities, [action]), foe(sheet={"kind": "droid"}))


@pytest.mark.parametrize(("check", "hp"), [(5, 37), (10, 35)])
def test_a_house_power_may_deal_a_formula_for_each_tier(check, hp):
    action = {"cost": "standard", "targets": "one_or_two", "check": "use_the_force", "tiers": [15, 20]}
    jolt = {"name": "Jolt", "action": action | {"do": [{"damage": ["1d4+1", "1d4+3"]}]}}
    ana = adept(["Jolt"], [use("Jolt", "Bo")], use_the_force=[check], damage=[2])
    assert fight(ana, foe(), ability=[jolt])["Bo"]["hp"] == hp


def test_daily_uses_are_carried_until_a_rest_and_the_suite_is_not():
    ana = adept(["Indomitable", "Surge"], [use("Indomitable"), use("Surge")], use_the_force=[1])
    fighter = played(ana, foe()).fight["Ana"]
    carried = SAGA.carry(fighter)
    assert list(SAGA.enter(fighter.sheet, carried).uses_spent) == ["indomitable/day"]
    assert SAGA.rest(fighter.sheet, carried, 1) == Start()


def test_combat_reflexes_give_more_opportunities_and_mobility_guards_against_them():
    sheet = {"dexterity": 12, "abilities": ["Combat Reflexes"]}
    table = Live(hero(sheet=sheet), foe(sheet={"abilities": ["Mobility"]}), faces=[20, 1]).begin()
    for _opening in range(2):
        table.intervene("Ana", "grant_opportunity", "Bo")
        table.answer("opportunity", "club", 2)
        assert table.totals["reflex"] == 16
        table.confirm()
    now = table.play.load()
    assert len(list(against_opportunity(now, now["Ana"], now["Bo"]))) == 1


def test_what_abilities_leave_ends_with_the_fight():
    over = played(
        adept(["Born Leader", "Dodge"], [use("Born Leader"), use("Dodge", "Bo")]), mate(), foe()
    ).fight
    assert len(over.effects) == 2
    table = Fight(SAGA, over.options, Agenda())
    return_from(table, over)
    assert table.effects == []
