from math import sqrt
from random import Random

import pytest

from rules.engine.odds.rules import OddsRules, plain_attack
from rules.engine.play import checkpoint
from rules.engine.play.edits import enlist
from rules.engine.simulation.simulator import MAX_ROUNDS, Simulator
from rules.engine.simulation.tally import interval
from rules.engine.state.fighter import Fighter
from rules.engine.state.record import StepRecord
from rules.engine.steps.driver import at_random, drive
from rules.engine.values.text import Refusal
from rules.registry import GAMES
from tests.support.fights import recruit, sample_fight
from tests.support.odds import STANDARD_ERRORS, duel

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_a_seed_decides_the_tally_and_the_fight_is_left_alone(game):
    fight = sample_fight(game)
    before = checkpoint.save(fight)
    first, again, other = (Simulator(fight, seed).run(3) for seed in (1, 1, -1))
    assert first == again != other
    assert checkpoint.save(fight) == before
    assert sum(first.rounds.values()) == first.fights == 3
    assert all(fate.dead <= fate.down for fate in first.fates.values())


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_a_simulated_fight_is_the_one_that_the_plain_engine_plays_with_the_same_dice(game, seed):
    fight = sample_fight(game)
    tally = Simulator(fight, seed).run(1)
    draw = Random(str(seed)).random
    reply = at_random(lambda sides: int(draw() * sides) + 1, game.odds_rules.answer)
    for fighter in fight.present:
        fighter.player = False
    while not game.is_over(fight) and fight.rounds_done < MAX_ROUNDS:
        fight.record = StepRecord()
        drive(game.step(fight), reply)
    assert tally.rounds == {fight.round: 1}
    assert {side for side, wins in tally.wins.items() if wins} == {each.side for each in fight.active}
    assert all(tally.fates[each.id].down for each in fight.present if not each.active)


FIRST_BLOWS = {
    "yuimen": ({"initiative": 50, "force": 9}, {"hp": 5}),
    "anima": ({"initiative": 500, "attack": 130, "weapons": [{"name": "Axe", "damage": 90}]}, {"dodge": 40}),
    "saga": ({"printed": {"initiative": 50}, "weapons": [{"name": "Axe", "damage": "2d8"}]}, {"hp": 8}),
    "pegasus": (
        {"speed": 9, "skills": {"Guns": 13}, "weapons": [{"name": "Gun", "skill": "Guns", "damage": "2d10"}]},
        {"dodge": 5},
    ),
}


@every_game
def test_whole_simulated_rounds_agree_with_the_exact_odds_of_their_first_blow(game):
    fight, fights = duel(game.id, *FIRST_BLOWS[game.id]), 500
    exact = plain_attack(fight.game.odds_rules, fight, "A", "B").odds(fight).takes_out
    seen = Simulator(fight, 1, max_rounds=1).run(fights).fates["B"].down / fights
    assert 0.1 < exact < 0.9
    assert seen == pytest.approx(exact, abs=STANDARD_ERRORS * sqrt(exact * (1 - exact) / fights))


def test_a_stalemate_stops_at_the_cap_on_rounds_and_nobody_wins_it():
    tally = Simulator(duel("pegasus", {}, {}), 1).run(2)
    assert (tally.unfinished, tally.draws, tally.wins) == (2, 0, {"heroes": 0, "foes": 0})
    assert tally.mean_rounds == MAX_ROUNDS


def test_two_who_fall_together_are_a_draw():
    sure = {"skills": {"Guns": 20}, "weapons": [{"name": "Gun", "skill": "Guns", "damage": "99"}]}
    tally = Simulator(duel("pegasus", sure, sure), 1).run(3)
    assert (tally.draws, tally.mean_rounds, tally.fates["A"].down) == (3, 1, 3)


def test_the_hidden_are_attacked_like_the_others():
    fight = duel("yuimen", {"hp": 500, "force": 99}, {})
    fight["B"].hidden = True
    assert Simulator(fight, 1).run(5).wins["heroes"] == 5


def test_a_saga_force_point_turns_a_death_into_a_fall():
    killer = {"hp": 999, "base_attack": 30, "weapons": [{"name": "Axe", "damage": "99"}]}
    fates = [Simulator(duel("saga", killer, {"force_points": n}), 1).run(5).fates["B"] for n in (0, 1)]
    assert [(fate.down, fate.dead) for fate in fates] == [(5, 5), (5, 0)]


def test_a_simulated_jedi_blocks_without_being_told_to():
    thug = {"base_attack": 10, "weapons": [{"name": "Axe", "damage": "99"}]}
    jedi = {"talents": ["block"], "use_the_force": 99}
    assert Simulator(duel("saga", thug, jedi), 1).run(3).fates["B"].down == 0


def test_a_simulated_anima_defender_takes_every_counter_attack():
    rash = {"hp": 10, "initiative": 500, "dodge": 100}
    # It wins the exchange by some 400, and counters at +150. Its own attack would seldom land.
    master = {"dodge": 400, "weapons": [{"name": "Axe", "damage": 500}]}
    assert Simulator(duel("anima", rash, master), 1, max_rounds=1).run(50).wins["foes"] > 25


def test_a_fight_with_one_side_standing_is_refused():
    with pytest.raises(Refusal, match="two sides"):
        Simulator(duel("yuimen", {}, {}, {"hp": 0}), 1)


def test_a_game_that_says_nothing_of_odds_can_still_be_simulated(monkeypatch):
    fight = duel("yuimen", {}, {})
    monkeypatch.setattr(fight.game, "odds_rules", OddsRules())
    assert sum(Simulator(fight, 1).run(3).wins.values()) == 3
    with pytest.raises(Refusal, match="no exact odds"):
        plain_attack(fight.game.odds_rules, fight, "A", "B")


@every_game
def test_a_turn_looks_at_no_more_fighters_in_a_crowd(game, monkeypatch):
    looks, active = [], Fighter.active
    monkeypatch.setattr(Fighter, "active", property(lambda self: looks.append(1) or active.fget(self)))

    def looks_a_turn(size):
        fight = duel(game.id, {"hp": 9999}, {"hp": 9999})
        for side in ("heroes", "foes"):
            ids = [f"{side}{copy}" for copy in range(size // 2 - 1)]
            enlist(fight, recruit(game, game.sample.characters[0], ids, side=side, sheet=fight["A"].sheet))
        simulator = Simulator(fight, 1, max_rounds=2)
        looks.clear()
        simulator.run(1)
        return len(looks) / simulator.turns

    assert looks_a_turn(80) < 1.25 * looks_a_turn(8)


def test_an_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
