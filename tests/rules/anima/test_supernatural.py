"""Corners of magic, psychic powers, Ki and masses that the worked fights do not reach."""

from random import Random

import msgspec
import pytest

from rules.anima.actions import Cast, UsePower
from rules.anima.grade_lines import SPELL_FIGURES, notation
from rules.anima.odds.castings import CastingAttack
from rules.anima.spells import SpellGrade
from rules.engine.play import transfers
from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script, set_up
from rules.engine.simulation.simulator import Simulator
from rules.engine.state.fight import Fight
from rules.engine.steps.driver import at_random, by_default, drive
from rules.engine.values.text import Refusal
from rules.registry import GAMES

ANIMA = GAMES["anima"]
SPELLS = [
    {"name": "Dart", "kind": "attack", "grades": [{"cost": 40, "damage": 60}]},
    {"name": "Ward", "kind": "defence", "grades": [{"cost": 30, "shield": 40}, {"cost": 50, "shield": 60}]},
    {"name": "Dread", "grades": [{"cost": 30, "maintenance": 5, "state": "extreme_pain"}]},
    {
        "name": "Vigil",
        "daily": True,
        "grades": [{"cost": 20, "maintenance": 50, "bonus": {"initiative": 30}}],
    },
    {"name": "Zeal", "grades": [{"cost": 10, "maintenance": 5, "bonus": {"attack": 50}}]},
]
SPIKE = {
    "name": "Spike",
    "kind": "attack",
    "grades": [
        {"difficulty": 20, "fatigue": 2},
        {"difficulty": 120, "damage": 50},
        {"difficulty": 160, "damage": 90},
    ],
}
MAGE = {"zeon": 200, "magic_accumulation": 50, "magic_projection": 100, "initiative": 50, "spells": SPELLS}
SWORD = {"attack": 100, "weapons": [{"name": "Sword", "damage": 60}]}


def script(mage, foe, rounds=1):
    def fighter(name, side, sheet, given):
        dice = {"initiative": [50] * rounds} | given.get("dice", {})
        return given | {"name": name, "side": side, "sheet": sheet | given.get("sheet", {}), "dice": dice}

    cast = [fighter("Mage", "heroes", MAGE, mage), fighter("Foe", "foes", SWORD, foe)]
    return msgspec.convert({"system": "anima", "rounds": rounds, "combatant": cast}, Script)


def played(mage, foe, rounds=1):
    result = replay(script(mage, foe, rounds), GAMES)
    assert result.refused is None
    return result.combatants().values()


def cast(spell, *targets, **more):
    return {"do": "cast", "spell": spell, "targets": list(targets), **more}


STRIKE = [{"do": "attack", "target": "Mage"}]


@pytest.mark.parametrize(
    "turn",
    [
        [cast("Unknown")],
        [cast("Dart", "Foe", grade="arcane")],
        [cast("Dart")],
        [cast("Ward", "Foe")],
        [cast("Dread", "Foe", "Mage")],
        [cast("Ward"), cast("Ward")],
        [cast("Dart", "Foe"), cast("Ward")],
        [cast("Dart", "Foe"), {"do": "attack", "target": "Foe"}],
        [{"do": "accumulate"}, {"do": "prepare", "spell": "Dart"}],
        [{"do": "concentrate"}, {"do": "move", "distance": 1}],
        [{"do": "accumulate", "fatigue": 2}, cast("Dart", "Foe", fatigue=1)],
        [{"do": "technique", "technique": "Unknown"}],
    ],
)
def test_an_illegal_declaration_is_refused(turn):
    assert replay(script({"turns": [turn], "sheet": {"agility": 10}}, {}), GAMES).refused[0] == "Mage"


def test_a_shield_that_is_used_up_exactly_has_stopped_the_attack():
    mage, _foe = played(
        {"answers": {"defence": ["Ward (intermediate)"]}, "dice": {"defence": [60]}},
        {"turns": [STRIKE], "dice": {"attack": [30]}},
    )
    assert (mage["hp"], mage["zeon"], mage["shields"]) == (100, 150, [])


def test_only_the_worst_pain_counts_and_the_lesser_returns_when_its_caster_falls():
    foe = {"start": {"situations": ["pain"]}}
    _mage, hurting = played({"turns": [[cast("Dread", "Foe")]]}, foe)
    assert (hurting["situations"], hurting["penalty"]) == (["extreme_pain"], 80)
    dice = {"attack": [89], "critical": [1]}
    mage, freed = played(
        {
            "turns": [[cast("Dread", "Foe")]],
            "start": {"hp": 5},
            "dice": {"defence": [40], "resistance": [100]},
        },
        foe | {"turns": [STRIKE], "dice": dice, "sheet": {"weapons": [{"name": "Knife", "damage": 20}]}},
    )
    assert (mage["state"], mage["kept"], freed["situations"]) == ("unconscious", [], ["pain"])


def test_an_innate_spell_is_kept_for_nothing_and_its_bonus_helps_no_projection():
    mage, _foe = played(
        {"turns": [[cast("Zeal")], [cast("Dart", "Foe", distance=5)]], "dice": {"attack": [10]}},
        {"sheet": {"dodge": 100}, "dice": {"defence": [50]}},
        rounds=2,
    )
    assert (mage["zeon"], mage["kept"], mage["totals"]["attack"]) == (160, ["Zeal"], [110])


def test_only_daily_spells_and_the_pools_are_taken_out_of_a_fight():
    turns = [[cast("Vigil")], [cast("Dread", "Foe")]]
    fight = replay(script({"turns": turns}, {}, rounds=2), GAMES).fight
    table = Fight(ANIMA, fight.options, ANIMA.agenda_type())
    transfers.return_from(table, fight)
    later = Fight(ANIMA, fight.options, ANIMA.agenda_type())
    transfers.enter_from(later, table)
    report = ANIMA.report(later, later["Mage"])
    assert (report["zeon"], report["kept"]) == (150, ["Vigil"])
    assert [(each.on, each.ability) for each in later.effects] == [("Mage", "Vigil")]
    assert ANIMA.rest(later["Mage"].sheet, ANIMA.carry(later["Mage"]), 1).zeon is None


@pytest.mark.parametrize("action", [Cast("Foe", spell="Dart", distance=5), UsePower("Foe", power="Spike")])
def test_the_odds_of_a_casting_on_a_shield_are_those_of_playing_it(action):
    psychic = {"psychic_potential": 80, "psychic_projection": 110, "powers": [SPIKE]}
    warded = MAGE | {"spells": [], "psychic_potential": 70, "psychic_projection": 90, "hp": 500}
    wall = [
        {"difficulty": 20, "fatigue": 1},
        {"difficulty": 100, "shield": 30},
        {"difficulty": 150, "shield": 99},
    ]
    warded["powers"] = [{"name": "Wall", "kind": "defence", "grades": wall}]
    fight = set_up(script({"sheet": psychic}, {"sheet": warded}), GAMES)
    attack, dice, lost = CastingAttack("Mage", "Foe", action), Random(1), []
    for _play in range(1500):
        copy = attack.copy_fight(fight)
        drive(attack.play(copy), at_random(lambda sides: dice.randint(1, sides), by_default))
        lost.append(500 - copy["Foe"].status.hp)
    assert attack.odds(fight).mean_damage == pytest.approx(sum(lost) / len(lost), rel=0.08)


def test_a_simulated_wizard_wins_only_while_the_zeon_lasts():
    def wins(zeon):
        fight = set_up(
            script({"sheet": {"zeon": zeon, "magic_projection": 160}}, {"sheet": {"hp": 300}}), GAMES
        )
        return Simulator(fight, seed=1).run(30).wins["heroes"]

    assert wins(2000) > 25
    assert wins(80) < 10


def test_grades_are_typed_loosely_and_written_back_whole():
    lines = notation(SpellGrade, SPELL_FIGURES)
    grades = lines.read(
        "zeon 40 int 6 damage 60\n\n90 Zeon, resistance 120, psychic, Fear, attack −20 | It, too"
    )
    assert msgspec.to_builtins(grades) == [
        {"cost": 40, "intelligence": 6, "damage": 60},
        {
            "cost": 90,
            "resistance": 120,
            "against": ["psychic"],
            "state": "fear",
            "bonus": {"attack": -20},
            "text": "It, too",
        },
    ]
    assert lines.read(lines.write(grades)) == grades
    for wrong in ("zeon", "luck 3", "fear 2", "zeon -4", "zeon 40 60"):
        with pytest.raises(Refusal):
            lines.read(wrong)
