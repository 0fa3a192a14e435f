import pytest

from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script
from rules.engine.values.validation import convert
from rules.registry import GAMES

FLEE, YIELD = {"do": "flee"}, {"do": "yield"}
ATTACK = {"do": "attack", "target": "Ana"}
GUN = {"skills": {"gun": 10}, "weapons": [{"name": "gun", "skill": "gun", "damage": "1d6"}]}
games = pytest.mark.parametrize("system", ["saga", "anima", "pegasus"])


def played(system, *turns, rounds=2, dice=None, **start):
    """Ana, Bo and Cy act in that order. Bo is the enemy of the others."""
    combatants = [
        {
            "name": name,
            "side": "foes" if name == "Bo" else "heroes",
            "turns": own,
            "sheet": GUN | {"speed": 9 - place} if system == "pegasus" else {},
            "start": start if name == "Ana" else {},
            "dice": {"initiative": [18 - place] * {"saga": 1, "anima": 1, "pegasus": 0}[system]}
            | (dice or {}).get(name, {}),
        }
        for place, (name, own) in enumerate(zip(["Ana", "Bo", "Cy"], turns, strict=False))
    ]
    return replay(convert({"system": system, "rounds": rounds, "combatant": combatants}, Script), GAMES)


@games
@pytest.mark.parametrize(("action", "state"), [(FLEE, "fled"), (YIELD, "yielded")])
def test_the_fight_ends_when_one_side_is_left(system, action, state):
    result = played(system, [[action]], [[ATTACK]])
    assert (result.refused, result.order) == (None, [["Ana", "Bo"]])
    assert result.combatants()["Ana"]["state"] == state


@games
@pytest.mark.parametrize("action", [FLEE, YIELD])
def test_whoever_has_left_has_no_turn_and_attacks_on_the_fled_are_dropped(system, action):
    dice = {"Bo": {"initiative": [17, 17]}, "Cy": {"initiative": [16, 16]}} if system == "anima" else None
    attacks = [[ATTACK], [ATTACK]] if action is FLEE else []
    result = played(system, [[action]], attacks, [], dice=dice)
    assert (result.refused, result.order) == (None, [["Ana", "Bo", "Cy"], ["Bo", "Cy"]])
    assert "attack" not in result.combatants()["Bo"]["totals"]


@pytest.mark.parametrize(("action", "refused"), [(FLEE, True), (YIELD, False), ({"do": "run"}, True)])
def test_in_saga_flight_takes_the_whole_turn_and_yielding_is_free(action, refused):
    assert bool(played("saga", [[{"do": "other", "cost": "swift"}, action]], []).refused) == refused


@pytest.mark.parametrize(
    ("squares", "laden", "refused"),
    [(24, False, False), (25, False, True), (18, True, False), (19, True, True)],
)
def test_a_saga_run_covers_four_speeds_or_three(squares, laden, refused):
    result = played("saga", [[{"do": "run", "distance": squares}]], [], heavy_load=laden)
    assert bool(result.refused) == refused


def test_the_stunned_count_their_dexterity_as_minus_five():
    result = played("saga", [], [], rounds=1)
    before = result.combatants()["Ana"]["reflex"]
    result.fight["Ana"].status.dazed = True
    assert result.combatants()["Ana"]["reflex"] == before - 5
    assert result.fight["Ana"].active
