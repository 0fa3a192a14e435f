import pytest

from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script
from rules.engine.values.validation import convert
from rules.registry import GAMES


def played(system, turn, dice, sheet=None, start=None, friend=None, **script):
    """One round of Ana, who acts first, against Bo."""
    rolls_initiative = system in {"saga", "anima"}
    combatants = [
        {
            "name": "Ana",
            "side": "heroes",
            "turns": [turn],
            "sheet": sheet or {},
            "start": start or {},
            "dice": dice,
        },
        {"name": "Bo", "side": "foes", "sheet": {"initiative": -5} if system == "yuimen" else {}, "dice": {}},
        *([{"name": "Cy", "side": "heroes", "dice": {}} | friend] if friend else []),
    ]
    for place, each in enumerate(combatants if rolls_initiative else []):
        each["dice"] = {"initiative": [] if each.get("start", {}).get("dead") else [19 - 5 * place]} | each[
            "dice"
        ]
    return replay(convert({"system": system, "combatant": combatants, **script}, Script), GAMES)


def check(skill, against, **more):
    return {"do": "check", "skill": skill, "against": against, **more}


def reported(result, purpose="check"):
    ana = result.combatants()["Ana"]
    return ana.get("checks"), ana["totals"].get(purpose)


def test_a_saga_check_adds_the_skill_and_the_condition_and_no_face_decides():
    turn = [check("climb", 8, modifier=2), check("Use Computer", 21, cost="move")]
    sheet = {"level": 4, "strength": 14, "trained": ["climb"]}
    result = played("saga", turn, {"check": [1, 20]}, sheet, {"condition": 2})
    assert reported(result) == ([True, False], [10, 20])


@pytest.mark.parametrize(
    ("system", "turn"),
    [
        ("saga", [check("climb", 5), check("jump", 5)]),
        ("saga", [check("knitting", 5)]),
        ("anima", [check("climb", 5), check("climb", 9)]),
        ("yuimen", [check("force", 5), {"do": "attack", "target": "Bo"}]),
    ],
)
def test_a_check_costs_its_action_and_needs_a_skill(system, turn):
    sheet = {"dexterity": 10, "agility": 10} if system == "anima" else {}
    assert played(system, turn, {"check": [10]}, sheet).refused[0] == "Ana"


@pytest.mark.parametrize(
    ("score", "dice", "outcome", "total"),
    [
        (None, {"check": [95, 40]}, True, 95),
        (150, {"check": [3], "fumble": [50]}, False, 143),
        (150, {"check": [3]}, False, 143),
        (200, {"check": [3]}, True, 193),
    ],
)
def test_an_anima_check_opens_and_fumbles(score, dice, outcome, total):
    sheet = {"skills": {"climb": score} if score else {}}
    result = played("anima", [check("climb", 95)], dice, sheet, {"penalty": 10})
    assert reported(result) == ([outcome], [total])


@pytest.mark.parametrize(("face", "hp"), [(9, 5), (10, 8), (14, 12)])
def test_first_aid_heals_the_level_and_the_margin(face, hp):
    friend = {"sheet": {"hp": 30, "level": 3}, "start": {"hp": 5}}
    turn, sheet = [{"do": "heal", "target": "Cy"}], {"skills": {"treat_injury": 5}}
    result = played("saga", turn, {"treat_injury": [face]}, sheet, friend=friend)
    assert result.combatants()["Cy"]["hp"] == hp


@pytest.mark.parametrize(("face", "state"), [(14, "dead"), (15, "unconscious")])
def test_revival_needs_twenty_five(face, state):
    sheet = {"skills": {"treat_injury": 10}, "trained": ["treat_injury"]}
    turn = [{"do": "revive", "target": "Cy"}]
    result = played("saga", turn, {"treat_injury": [face]}, sheet, friend={"start": {"dead": True}})
    assert result.combatants()["Cy"]["state"] == state


@pytest.mark.parametrize(("face", "order"), [(11, ["Bo"]), (12, ["Ana", "Bo"])])
def test_whoever_fails_perception_against_stealth_is_surprised(face, order):
    combatants = [
        {"name": "Ana", "side": "heroes", "dice": {"perception": [face], "initiative": [20] * (face > 11)}},
        {"name": "Bo", "side": "foes", "dice": {"stealth": [12], "initiative": [5]}},
    ]
    script = {
        "system": "saga",
        "combatant": combatants,
        "gm": {"answers": {"unaware": [["heroes who fail"]]}},
    }
    assert replay(convert(script, Script), GAMES).order == [order]


def test_a_yuimen_spell_on_an_object_rolls_mastery_alone_and_hurts_nobody():
    sheet = {"initiative": 20, "mana": 9, "masteries": {"magic": 7}, "level": 5}
    sheet["spells"] = [{"name": "fire", "damage": 4, "mana_cost": 2}]
    result = played("yuimen", [{"do": "cast", "target": "Bo", "on_object": True}], {"skill": [43]}, sheet)
    ana, bo = result.combatants().values()
    assert (ana["totals"], ana["mana"], ana["hp"], bo["hp"]) == ({"skill": [50]}, 7, 10, 10)
