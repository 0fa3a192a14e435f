import msgspec
import pytest

from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script, ScriptError
from tests.rules.pegasus.helpers import GAME, say

ARMED = {"skills": {"pistol": 0}, "weapons": [{"name": "pistol", "skill": "pistol", "damage": "1d6"}]}
SHOT = {"do": "attack", "target": "Bo"}
MIND = {"do": "psychic_attack", "target": "Bo"}
PASS, RUN, CONVERT = {"do": "pass"}, {"do": "run"}, {"do": "convert_reflex"}


def play(turn, *, ana=(), bo=()):
    combatants = [
        {"name": "Ana", "side": "crew", "sheet": {"speed": 10} | ARMED, "turns": [turn]} | dict(ana),
        {"name": "Bo", "side": "pirates", "sheet": {"speed": 5}} | dict(bo),
        {"name": "Cy", "side": "pirates", "sheet": {"speed": 12}},
    ]
    return replay(msgspec.convert({"system": "pegasus", "combatant": combatants}, Script), {"pegasus": GAME})


@pytest.mark.parametrize(
    ("turn", "changes", "reason"),
    [
        ([PASS] * 4, {}, "one to three deliberate actions"),
        ([CONVERT, PASS], {}, "two or more if it converts"),
        ([CONVERT], {}, "two or more if it converts"),
        ([MIND, RUN], {}, "takes the whole round"),
        ([MIND, MIND], {}, "takes the whole round"),
        ([MIND], {"ana": {"start": {"endurance": 0}}}, "needs endurance"),
    ],
)
def test_a_bad_plan_is_refused_before_any_order_is_announced(turn, changes, reason):
    result = play(turn, **changes)
    assert (result.refused[0], result.order) == ("Ana", [])
    assert reason in say(result.refused[1])


@pytest.mark.parametrize(
    ("turn", "changes", "reason"),
    [
        ([SHOT | {"wager": 11}], {}, "at most 10"),
        ([SHOT | {"wager": 1}], {"bo": {"sheet": {"speed": 10}}}, "initiative over Bo"),
        ([SHOT | {"wager": 1, "wait_for": "Bo"}], {}, "initiative over Bo"),
        ([MIND | {"wager": 1}], {}, "wager"),
        ([CONVERT, RUN, PASS, PASS], {}, "converted the reflex"),
        ([RUN, RUN], {}, "one reflex action"),
        ([PASS | {"wait_for": "Cy"}], {}, "Cy has no later slot"),
        ([PASS | {"wait_for": "Ana"}], {}, "someone else"),
        ([{"do": "attack", "targets": ["Bo", "Cy"]}], {}, "Only an area weapon"),
        ([{"do": "attack"}], {}, "Choose a target"),
        ([SHOT | {"weapon": "axe"}], {}, "no weapon named “axe”"),
        ([{"do": "skill", "skill": "chess"}], {}, "no skill named “chess”"),
        ([{"do": "dance"}], {}, "dance"),
        (["attack"], {}, "cannot be read"),
    ],
)
def test_a_bad_action_is_refused_in_its_slot(turn, changes, reason):
    result = play(turn, **changes)
    assert (result.refused[0], len(result.order)) == ("Ana", 1)
    assert reason in say(result.refused[1])


def test_nobody_has_the_initiative_over_a_psychic_attacker():
    bo = {"turns": [[{"do": "psychic_attack", "target": "Ana", "ruling": "failure"}]]}
    assert say(play([SHOT | {"wager": -1}], bo=bo).refused[1]) == "A wager needs the initiative over Bo."


def test_a_weapon_names_its_skill_in_any_case():
    sheet = ARMED | {"speed": 10, "skills": {"Pistol": 10}}
    ana = {"sheet": sheet, "dice": {"attack": [50], "damage": [3]}}
    result = play([SHOT], ana=ana, bo={"sheet": {"can_react": False}})
    assert result.combatants()["Bo"]["hp"] == 7


def test_everybody_has_the_initiative_over_the_unconscious():
    bo = {"sheet": {"speed": 20}, "start": {"unconscious": True}}
    result = play([SHOT | {"wager": 4}], ana={"dice": {"attack": [20], "damage": [3]}}, bo=bo)
    assert result.combatants()["Bo"]["hp"] == 7


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ({"weapons": ARMED["weapons"]}, "“pistol” uses “pistol”, which is not among the skills"),
        (ARMED | {"weapons": ARMED["weapons"] * 2}, "Two weapons are named “pistol”"),
        ({"psychic_damage": "lots"}, "“lots” is not a dice formula"),
    ],
)
def test_a_sheet_that_cannot_be_played_is_refused(sheet, reason):
    with pytest.raises(ScriptError) as error:
        play([], bo={"sheet": sheet})
    assert reason in say(error.value.reason)
