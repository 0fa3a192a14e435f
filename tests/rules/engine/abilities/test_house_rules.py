"""The words that every game shares, each tried in every game."""

import msgspec
import pytest

from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script, set_up
from rules.engine.simulation.simulator import Simulator
from rules.registry import GAMES

# For each game: an attacker whose axe takes BLOW with these dice, a target that stands there, and
# the statistic that adds to that blow.
SETS = {
    "yuimen": {
        "sheet": {"force": 10, "initiative": 9, "weapons": [{"name": "axe"}, {"name": "club"}]},
        "target": {},
        "dice": {"attack": [70]},
        "stat": "force",
    },
    "pegasus": {
        "sheet": {
            "speed": 9,
            "skills": {"melee": 12},
            "weapons": [{"name": name, "skill": "melee", "damage": "1d10"} for name in ("axe", "club")],
        },
        "target": {"can_react": False},
        "dice": {"attack": [30], "damage": [10]},
        "stat": "damage",
    },
    "saga": {
        "sheet": {"weapons": [{"name": name, "damage": "1d10"} for name in ("axe", "club")]},
        "target": {"printed": {"reflex": 10, "threshold": 50}},
        "dice": {"initiative": [15], "attack": [15], "damage": [10]},
        "defence": {"initiative": [5]},
        "stat": "damage",
    },
    "anima": {
        "sheet": {"attack": 100, "weapons": [{"name": name, "damage": 10} for name in ("axe", "club")]},
        "target": {},
        "dice": {"initiative": [80], "attack": [50]},
        "defence": {"initiative": [10], "defence": [50]},
        "stat": "damage",
    },
}
BLOW = 10

pytestmark = pytest.mark.parametrize("system", SETS)


def script(
    system, abilities, *, mine=(), theirs=(), turns=({},), hp=100, my_hp=100, dice=None, their_dice=None
):
    chosen = SETS[system]
    attacker = {
        "name": "A",
        "side": "heroes",
        "sheet": chosen["sheet"] | {"hp": 100, "abilities": list(mine)},
        "start": {"hp": my_hp},
        "turns": [[{"do": "attack", "target": "B", "weapon": "axe"} | turn] for turn in turns],
        "dice": {name: faces * len(turns) for name, faces in chosen["dice"].items()} | (dice or {}),
    }
    target = {
        "name": "B",
        "side": "foes",
        "sheet": chosen["target"] | {"hp": 100, "abilities": list(theirs)},
        "start": {"hp": hp},
        "dice": {name: faces * len(turns) for name, faces in chosen.get("defence", {}).items()}
        | (their_dice or {}),
    }
    for each in (attacker, target) if system == "saga" else ():
        each["dice"]["initiative"] = each["dice"]["initiative"][:1]
    written = {"system": system, "ability": abilities, "combatant": [attacker, target]}
    return msgspec.convert(written, Script)


def play(*args, **kwargs):
    result = replay(script(*args, **kwargs), GAMES)
    assert result.refused is None
    return result.combatants()


def bonus(system, *when, **more):
    return {"name": "X", "modifiers": [{"to": SETS[system]["stat"], "add": 5, "when": list(when)}], **more}


def trigger(on, *do, name="X", **more):
    return {"name": name, "triggers": [{"on": on, "do": list(do)}], **more}


@pytest.mark.parametrize(
    ("condition", "changes", "holds"),
    [
        ("wounded", {}, False),
        ("wounded", {"my_hp": 99}, True),
        ("half_hp", {"my_hp": 51}, False),
        ("half_hp", {"my_hp": 50}, True),
        ("opponent_wounded", {"my_hp": 50}, False),
        ("opponent_wounded", {"hp": 99}, True),
        ("opponent_half_hp", {"hp": 51}, False),
        ("opponent_half_hp", {"hp": 50}, True),
        ({"weapon": "axe"}, {}, True),
        ({"weapon": "club"}, {}, False),
        ({"not": {"weapon": "club"}}, {}, True),
    ],
)
def test_a_modifier_counts_while_its_condition_holds(system, condition, changes, holds):
    after = play(system, [bonus(system, condition)], mine=["X"], **changes)
    assert changes.get("hp", 100) - after["B"]["hp"] == BLOW + 5 * holds


def test_a_house_rule_counts_once_for_everyone_and_the_first_round_ends(system):
    rule = bonus(system, "first_round", everyone=True)
    for mine in ([], ["X", "x"]):
        assert play(system, [rule], mine=mine, turns=[{}, {}])["B"]["hp"] == 100 - 2 * BLOW - 5


def test_an_option_counts_only_where_it_is_used(system):
    option = bonus(system, option=True, uses=1)
    assert (
        play(system, [option], mine=["X"], turns=[{}, {"using": ["X"]}, {}])["B"]["hp"] == 100 - 3 * BLOW - 5
    )


@pytest.mark.parametrize("mine", [["X"], []])
def test_an_option_that_is_spent_or_lacking_is_refused(system, mine):
    written = script(system, [bonus(system, option=True, uses=1)], mine=mine, turns=[{"using": ["X"]}] * 2)
    result = replay(written, GAMES)
    assert (result.refused[0], result.fight["B"].status.hp) == ("A", 100 - (BLOW + 5) * len(mine))


def test_a_trigger_spends_a_use_each_time_and_healing_stops_at_the_maximum(system):
    rules = [trigger("round_start", {"heal": 3}, uses=2), trigger("hits", {"heal": 50}, name="Y")]
    assert play(system, rules, mine=["X"], my_hp=80, turns=[{}] * 3)["A"]["hp"] == 86
    assert play(system, rules, mine=["Y"], my_hp=80)["A"]["hp"] == 100


def test_hits_comes_before_hurt_and_an_operation_sets_off_nothing(system):
    rules = [
        trigger("hits", {"heal": 9}, {"lose": "1d6+1", "who": "opponent"}),
        trigger("hurt", {"lose": "2d4", "who": "opponent"}, name="Y"),
    ]
    both = ["X", "Y"]
    after = play(system, rules, mine=both, theirs=both, dice={"ability": [4]}, their_dice={"ability": [1, 2]})
    assert (after["A"]["hp"], after["B"]["hp"]) == (97, 100 - BLOW - 5)
    assert (after["A"]["totals"]["ability"], after["B"]["totals"]["ability"]) == ([5], [3])


def test_the_fallen_fire_nothing_and_only_the_attack_itself_fells(system):
    rules = [
        trigger("fells", {"heal": 7}),
        trigger("hurt", {"lose": 1, "who": "opponent"}, name="Y"),
        trigger("hits", {"lose": 90, "who": "opponent"}, name="Z"),
    ]
    critical = {"dice": {"critical": [1]}, "their_dice": {"resistance": [100]}} if system == "anima" else {}
    felled = play(system, rules, mine=["X"], theirs=["Y"], my_hp=50, hp=BLOW, **critical)
    drained = play(system, rules, mine=["X", "Z"], theirs=["Y"], my_hp=50)
    assert (felled["A"]["hp"], drained["A"]["hp"], drained["B"]["hp"]) == (57, 50, 0)
    assert "active" not in {felled["B"]["state"], drained["B"]["state"]}


def test_an_effect_is_renewed_and_lasts_to_the_end_of_its_rounds(system):
    effect = {"effect": {SETS[system]["stat"]: 5}, "rounds": 1}
    renewed = play(system, [trigger("hits", effect)], mine=["X"], turns=[{}] * 3)
    once = play(system, [trigger("hits", effect, uses=1)], mine=["X"], turns=[{}] * 3)
    assert (renewed["B"]["hp"], once["B"]["hp"]) == (100 - 3 * BLOW - 10, 100 - 3 * BLOW - 5)


def test_the_odds_and_the_simulator_count_abilities(system):
    rules = [trigger("hits", {"lose": "1d4+200", "who": "opponent"})]
    plain, armed = (set_up(script(system, rules, mine=mine, hp=90), GAMES) for mine in ([], ["X"]))
    before, after = (
        GAMES[system].odds_rules.plain_attack(fight, fight["A"], fight["B"]).odds(fight)
        for fight in (plain, armed)
    )
    wounding = 1 - before.damage[0]
    assert after.takes_out == pytest.approx(wounding)
    assert after.mean_damage == pytest.approx(before.mean_damage + 202.5 * wounding)
    slow, quick = (Simulator(fight, 1).run(10).rounds for fight in (plain, armed))
    assert sum(n * count for n, count in quick.items()) < sum(n * count for n, count in slow.items())
