import msgspec

from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script
from tests.rules.pegasus.helpers import GAME

ARMED = {"skills": {"pistol": 16}, "weapons": [{"name": "pistol", "skill": "pistol", "damage": "1d6"}]}
SHOT = {"do": "attack", "target": "Bo", "wager": 2}
SLEEPER = {"name": "Bo", "side": "pirates", "sheet": {"speed": 20}, "start": {"unconscious": True}}


def play(*combatants):
    script = msgspec.convert({"system": "pegasus", "rounds": 3, "combatant": combatants}, Script)
    return replay(script, {"pegasus": GAME})


def test_a_script_whose_only_enemy_is_unconscious_ends_after_its_first_slot():
    ana = {"name": "Ana", "side": "crew", "sheet": ARMED, "turns": [[SHOT, SHOT]]}
    result = play(ana | {"dice": {"attack": [70], "damage": [4]}}, SLEEPER)
    assert result.order == [["Ana", "Ana"]]
    assert result.combatants()["Ana"]["totals"] == {"attack": [5], "damage": [4]}
    assert result.combatants()["Bo"]["hp"] == 6


def test_no_round_begins_when_nobody_can_act():
    assert play(SLEEPER).order == []
