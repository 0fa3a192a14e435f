"""Each game's exact odds, against icepool or plain enumeration, and against seeded dice."""

import random
from dataclasses import dataclass
from itertools import product

import icepool
import msgspec
import pytest

from benchmarks.odds import Duel, icepools, ours
from rules.anima.actions import Turn as AnimaTurn
from rules.engine.odds.attack import Attack
from rules.engine.odds.rules import plain_attack
from rules.engine.play import checkpoint
from rules.engine.values.text import Refusal, Text
from rules.pegasus.actions import Turn as PegasusTurn
from rules.registry import GAMES
from rules.saga.actions import Action as SagaAction
from tests.support.fights import play_at_random, random_answer, sample_fight, seeded_roller, start
from tests.support.odds import assert_dice_agree, duel, figures

SHAPES = {"anima": AnimaTurn, "pegasus": PegasusTurn, "saga": SagaAction}


def plain(fight):
    return figures(plain_attack(fight.game.odds_rules, fight, "A", "B").odds(fight))


def declared(fight, answer):
    return fight.game.odds_rules.declared(fight, fight["A"], msgspec.convert(answer, SHAPES[fight.game.id]))


def summed_up(die):
    """From a die of (hit, damage, out)."""
    hit, damage, out = die.marginals
    return pytest.approx((float(hit.probability(True)), float(damage.mean()), float(out.probability(True))))


@pytest.mark.parametrize(("hp", "takes_out"), [(10, 0), (4, 0.53), (1, 0.53)])
def test_phil_hits_the_rat_53_times_in_100_for_4_whatever_it_has_left(hp, takes_out):
    phil = {"level": 1, "force": 5, "masteries": {"armed": 5}, "weapons": [{"name": "staff", "force": 2}]}
    fight = duel("yuimen", phil, {"level": 2, "hp": hp, "endurance": 3, "dodges": {"armed": 2}})
    hits = sum(face + (5 - 2) + (1 - 2) >= 50 for face in range(1, 101)) / 100
    assert plain(fight) == pytest.approx((hits, 4 * hits, takes_out)) == (0.53, 2.12, takes_out)


@pytest.mark.parametrize(("decide", "hit"), [(False, 0), (True, 0.05)])
def test_a_hopeless_yuimen_attack_lands_only_if_criticals_decide(decide, hit):
    fight = duel("yuimen", {}, {"dodges": {"unarmed": 200}}, criticals_decide=decide)
    assert plain(fight)[0] == pytest.approx(hit)


def shooter(damage="2d10"):
    return {"skills": {"Guns": 13}, "weapons": [{"name": "Gun", "skill": "Guns", "damage": damage}]}


@pytest.mark.parametrize("wager", [0, 3, -4])
def test_a_pegasus_wager_cuts_both_ways_as_enumeration_says(wager):
    fight = duel("pegasus", shooter(), {"hp": 9, "dodge": 6, "protections": [{"name": "Vest", "points": 5}]})
    lands = (
        sum(a <= 5 * (13 + wager) and d > 5 * (6 + wager) for a, d in product(range(1, 101), repeat=2)) / 1e4
    )
    losses = [max(0, one + other - 5) for one, other in product(range(1, 11), repeat=2)]
    odds = declared(fight, [{"do": "attack", "target": "B", "wager": wager}]).odds(fight)
    assert figures(odds) == pytest.approx(
        (lands, lands * sum(losses) / 100, lands * sum(n >= 9 for n in losses) / 100)
    )


def test_a_surprised_pegasus_target_does_not_dodge():
    assert plain(duel("pegasus", shooter(), {"dodge": 10}, {"surprised": True}))[0] == pytest.approx(0.65)


def gunner(**weapon):
    return {
        "weapons": [{"name": "Gun", "damage": "2d6", "printed_attack": 5, "printed_damage": "2d6+1"} | weapon]
    }


TROOPER = {"hp": 20, "printed": {"reflex": 15, "threshold": 10}}


@pytest.mark.parametrize(("condition", "penalty"), [(0, 0), (4, 10)])
def test_saga_agrees_with_icepool_on_criticals_reduction_and_the_condition_track(condition, penalty):
    fight = duel("saga", gunner(), TROOPER | {"damage_reduction": 2}, {"condition": condition})

    def outcome(face, dice):
        if face == 1 or (face < 20 and face + 5 < 15 - penalty):
            return False, 0, False
        damage = (dice + 1) * (2 if face == 20 else 1) - 2
        return True, damage, damage >= 20 or (condition == 4 and damage >= 10 - penalty)

    assert plain(fight) == summed_up(icepool.map(outcome, icepool.d20, 2 @ icepool.d6))


def test_saga_agrees_with_icepool_on_a_block_against_a_force_point():
    jedi = TROOPER | {"talents": ["block"], "always_reacts": True, "use_the_force": 7, "hp": 12}
    fight = duel("saga", gunner() | {"level": 8, "force_points": 1}, jedi)

    def outcome(face, boost, block, dice):
        total = face + boost + 5
        if face == 1 or (face < 20 and total < 15) or block + 7 >= total:
            return False, 0, False
        damage = (dice + 1) * (2 if face == 20 else 1)
        return True, damage, damage >= 12

    expected = icepool.map(outcome, icepool.d20, icepool.d6.highest(2), icepool.d20, 2 @ icepool.d6)
    odds = declared(fight, {"do": "attack", "target": "B", "force_point": True}).odds(fight)
    assert figures(odds) == summed_up(expected)


def test_saga_stun_deals_half_and_lands_on_a_droid_for_nothing():
    halves = (2 @ icepool.d6 + 1) // 2
    mean = 0.5 * float(halves.mean()) + 0.05 * 8
    assert plain(duel("saga", gunner(stun=True), TROOPER))[:2] == pytest.approx((0.55, mean))
    assert plain(duel("saga", gunner(stun=True), TROOPER | {"kind": "droid"})) == pytest.approx((0.55, 0, 0))


def test_a_saga_grenade_that_misses_still_deals_half():
    grazes = 0.25 * float(((2 @ icepool.d6 + 1) // 2).mean())
    assert plain(duel("saga", gunner(area=True), TROOPER))[:2] == pytest.approx((0.55, 0.55 * 8 + grazes))


@pytest.mark.parametrize(
    "question",
    [
        Duel(attack=210, dodge=20, damage=80, armour=3, life=190, resistance=30),
        Duel(attack=150, dodge=200, damage=160, armour=4, life=260, resistance=55, edition="core_exxet"),
    ],
)
def test_anima_agrees_with_icepool_on_open_rolls_fumbles_and_criticals(question):
    assert ours(question.fight()) == pytest.approx(icepools(question), abs=1e-7)


SWORD = {"attack": 170, "acrobatics": 60, "weapons": [{"name": "Sword", "damage": 70}]}
BOW = {"attack": 150, "weapons": [{"name": "Bow", "damage": 60, "kind": "fired", "range": 100}]}
GUARD = {"hp": 110, "parry": 90, "dodge": 70, "physical_resistance": 20, "acrobatics": 40}


@pytest.mark.parametrize(
    ("attacker", "target", "start", "details"),
    [
        (SWORD, GUARD, {}, {"attacks": 2, "fatigue": 2}),
        (SWORD, GUARD, {}, {"aim": "head", "modifier": 60}),
        (SWORD, GUARD, {}, {"outflank": True}),
        (SWORD, GUARD, {}, {"manoeuvre": "takedown"}),
        (SWORD, GUARD | {"damage_resistance": True, "hp": 250}, {}, {}),
        (SWORD, GUARD, {"hp": -1}, {}),
        (BOW, GUARD, {}, {"distance": 30}),
    ],
)
def test_animas_convolved_odds_agree_with_playing_the_exchange(attacker, target, start, details):
    fight = duel("anima", attacker, target, start)
    assert_dice_agree(fight, declared(fight, [{"do": "attack", "target": "B"} | details]))


def test_an_anima_attack_is_harder_for_each_other_attack_and_earlier_action():
    fight, attack = duel("anima", SWORD, GUARD), {"do": "attack", "target": "B"}

    def odds(*turn):
        return figures(declared(fight, turn).odds(fight))

    assert odds(attack | {"attacks": 2}) == odds(attack | {"modifier": -25}) == odds({"do": "other"}, attack)
    assert odds(attack | {"attacks": 2}) < odds(attack)


def test_an_anima_shot_that_falls_short_never_lands():
    fight = duel("anima", BOW, GUARD)
    assert figures(declared(fight, [{"do": "attack", "target": "B", "distance": 90}]).odds(fight)) == (
        0,
        0,
        0,
    )


def test_huge_anima_scores_are_computed_like_any_others():
    fight = duel("anima", SWORD | {"attack": 9_999_999}, GUARD | {"dodge": -9_999_999})
    assert plain(fight)[::2] == pytest.approx((0.98, 0.98))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_seeded_dice_agree_with_the_odds_and_neither_changes_the_fight(game):
    fight = sample_fight(game)
    enemy, hero = fight.active[-1], fight.active[0]
    hero.status.hp = 1 + hero.status.hp // 4
    before = checkpoint.save(fight)
    attack = plain_attack(fight.game.odds_rules, fight, enemy.id, hero.id)
    assert_dice_agree(fight, attack)
    assert sum(attack.odds(fight).damage.values()) == pytest.approx(1, abs=1e-9)
    assert checkpoint.save(fight) == before


@dataclass(frozen=True)
class Unhurried(Attack):
    """The same attack, with no roll standing for another."""

    quick: Attack

    def play(self, fight):
        return self.quick.play(fight)

    def lands(self, verdicts):
        return self.quick.lands(verdicts)


def test_grouping_pegasus_rolls_by_their_gist_changes_nothing():
    weak = {"skills": {"Guns": 2}, "weapons": [{"name": "Gun", "skill": "Guns", "damage": "1d2"}]}
    fight = duel("pegasus", weak, {"hp": 2, "dodge": 15})
    assert plain(fight) == pytest.approx(
        figures(Unhurried("A", "B", plain_attack(fight.game.odds_rules, fight, "A", "B")).odds(fight))
    )


@pytest.mark.parametrize("damage", ["1000d1000000", "1d90000"])
def test_dice_with_too_many_outcomes_are_refused_at_once(damage):
    with pytest.raises(Refusal, match="too many outcomes"):
        plain(duel("pegasus", shooter(damage), {}))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_attack_that_a_form_can_declare_has_odds_that_add_up(game):
    generator, play, attacks = random.Random(3), start(sample_fight(game)), 0
    roller = seeded_roller(3)
    while attacks < 8 and not (attempt := play.advance(roller)).over:
        for asked in attempt.asked[:1]:
            question, fight = play.find(asked.question.key).question, play.load()
            answer = question.read(*random_answer(question, generator) or [question.default])
            if attack := game.odds_rules.declared(fight, fight[question.who.id], answer):
                attacks += 1
                assert all(isinstance(note, Text) for note in attack.attacker_figures(fight))
                assert sum(attack.odds(fight).damage.values()) == pytest.approx(1)
        play_at_random(play, attempt, generator)
    assert attacks
