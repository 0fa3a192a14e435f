"""What darkness, walls and placed areas do in each game, as fight scripts."""

import json

import msgspec
import pytest

from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script, ScriptError, read_script, set_up
from rules.engine.simulation.simulator import Simulator
from rules.registry import GAMES
from tabletop import cli
from tests.encounters.maps.exports import points, vault

ROOM = {"columns": 12, "rows": 8}
BOW = {"name": "Bow", "kind": "fired", "damage": 40, "range": 100}


def script(system, *cast, **plan):
    sides = ["heroes", *["foes"] * (len(cast) - 1)]
    combatants = [
        {"name": "ABCDE"[n], "side": side} | each
        for n, (side, each) in enumerate(zip(sides, cast, strict=True))
    ]
    return msgspec.convert({"system": system, "map": ROOM | plan, "combatant": combatants}, Script)


def played(*arguments, **plan):
    result = replay(script(*arguments, **plan), GAMES)
    assert result.refused is None
    return result


def modifiers(result, purpose):
    rolls = (roll for card in result.cards for roll in card.rolls if roll.purpose == purpose)
    return {each.name: each.value for roll in rolls for each in roll.modifiers if each.value}


def shot(archer, target, **plan):
    archer = {"sheet": {"weapons": [BOW]}, "turns": [[{"do": "attack", "target": "B"}]], **archer}
    archer["dice"], target["dice"] = (
        {"initiative": [80], "attack": [10]},
        {"initiative": [10], "defence": [60]},
    )
    return played("anima", archer, {"sheet": {"dodge": 200}} | target, **plan)


def test_in_anima_each_fighter_is_blind_only_to_whom_it_cannot_see():
    result = shot({"at": [0, 0], "dark_sight": 6}, {"at": [6, 0]}, dark=True)
    assert "Blind" not in modifiers(result, "attack")
    assert modifiers(result, "defence")["Blind"] == -80
    result = shot({"at": [0, 0], "light": 1}, {"at": [6, 0]}, dark=True)
    assert modifiers(result, "attack")["Blind"] == -100
    assert "Blind" not in modifiers(result, "defence")


def test_in_anima_a_wall_that_half_hides_a_target_is_cover():
    result = shot({"at": [0, 0]}, {"at": [6, 0]}, walls=[[[6, 0.5], [6, 3]]])
    assert modifiers(result, "attack")["Target in cover"] == -40


def test_a_spell_catches_those_in_its_radius_whom_no_wall_shields():
    spell = {"name": "Ball", "kind": "attack", "grades": [{"damage": 50, "area": 3}]}
    turns = [[{"do": "cast", "spell": "Ball", "at": [6, 3]}]]
    wizard = {"sheet": {"spells": [spell], "magic_projection": 100}, "at": [0, 3], "turns": turns}
    wizard["dice"] = {"initiative": [80], "attack": [50]}
    caught = [{"at": at, "dice": {"initiative": [10 + at[0]], "defence": [40]}} for at in ([5, 2], [6, 3])]
    spared = [{"at": at, "dice": {"initiative": [20 + at[0]]}} for at in ([7, 3], [2, 0])]
    for each in caught:
        each["sheet"] = {"hp": 1000}
    result = played("anima", wizard, *caught, *spared, walls=[[[7, 0], [7, 8]]])
    assert [name for name, each in result.combatants().items() if "defence" in each["totals"]] == ["B", "C"]


def test_force_slam_catches_those_in_its_cone():
    turns = [[{"do": "power", "power": "Force Slam", "at": [9, 4]}]]
    adept = {"sheet": {"abilities": ["Force Slam"]}, "at": [3, 3], "turns": turns}
    adept["dice"] = {"initiative": [20], "use_the_force": [19], "damage": [1, 1, 1, 1]}
    others = [{"at": at, "dice": {"initiative": [at[0]]}} for at in ([5, 3], [6, 5], [2, 3], [10, 3])]
    assert [each["hp"] for each in played("saga", adept, *others).combatants().values()] == [10, 6, 6, 10, 10]


def test_a_pegasus_run_comes_before_the_shot_that_it_makes_possible():
    sheet = {"speed": 9, "skills": {"gun": 10}, "weapons": [{"name": "gun", "skill": "gun", "damage": "1d6"}]}
    attack, plan = {"do": "attack", "target": "B"}, {"walls": [[[3, 0], [3, 4]]]}
    runner = {"sheet": sheet, "at": [1, 0], "dice": {"attack": [90]}}
    foe = {"at": [6, 2]}
    assert replay(script("pegasus", runner | {"turns": [[attack]]}, foe, **plan), GAMES).refused
    result = played("pegasus", runner | {"turns": [[attack, {"do": "run", "to": [3, 5]}]]}, foe, **plan)
    assert result.combatants()["A"]["at"] == [3, 5]


def test_a_yuimen_move_goes_round_a_wall_and_not_through_a_window():
    cast = (
        {"at": [1, 0], "turns": [[{"do": "move", "to": [5, 0]}]], "sheet": {"initiative": 9}},
        {"at": [9, 0]},
    )
    assert played("yuimen", *cast, walls=[[[3, 0], [3, 4]]]).combatants()["A"]["at"] == [5, 0]
    assert replay(script("yuimen", *cast, windows=[[[3, 0], [3, 8]]]), GAMES).refused


@pytest.mark.parametrize("system", GAMES)
def test_a_simulated_fight_stays_behind_a_wall_until_it_stalls_and_then_drops_the_map(system):
    def unfinished(rounds, **plan):
        sheet = {"skills": {"gun": 15}, "weapons": [{"name": "gun", "skill": "gun", "damage": "3d6"}]}
        cast = [{"at": [x, 3], "sheet": sheet if system == "pegasus" else {"hp": 1}} for x in (1, 9)]
        return (
            Simulator(set_up(script(system, *cast, **plan), GAMES), 1, max_rounds=rounds, mapped=True)
            .run(20)
            .unfinished
        )

    walls = [[[5, 0], [5, 8]]]
    assert unfinished(30) == unfinished(30, walls=walls) == 0
    assert unfinished(1, walls=walls) == 20


def test_a_script_takes_walls_and_lights_from_a_file_beside_it(tmp_path, capsys):
    beyond = {"position": points((-1, 0.5))[0], "range": 3}
    shaded = {"position": points((-1, 7.5))[0], "range": 3}
    walls = [points((-0.5, 6), (-0.5, 9))]
    (tmp_path / "vault.dd2vtt").write_bytes(vault(lights=[beyond, shaded], objects_line_of_sight=walls))
    places = {"A": [0, 0], "B": [0, 7], "C": [4, 4], "D": [9, 0]}
    cast = (f'[[combatant]]\nname = "{name}"\nside = "{name}"\nat = {at}\n' for name, at in places.items())
    text = 'system = "saga"\nrounds = 0\n[map]\nfile = "vault.dd2vtt"\ndark = true\n' + "".join(cast)
    (tmp_path / "fight.toml").write_text(text)
    assert cli.main(["replay", str(tmp_path / "fight.toml"), "--format", "json"]) == 0
    report = json.loads(capsys.readouterr().out)["combatants"]
    assert [report[name]["sees"] for name in places] == [[], ["A"], ["A"], []]


@pytest.mark.parametrize(
    "words", ["at = [0, 0]", "at = [4, 0]\n[map]\ncolumns = 4\nrows = 4", "[map]\ncolumns = 4", "light = -1"]
)
def test_a_place_or_a_map_that_makes_no_sense_is_a_fault_of_the_script(words):
    with pytest.raises(ScriptError):
        set_up(read_script(f'system = "saga"\n[[combatant]]\nname = "A"\nside = "a"\n{words}'), GAMES)
