"""Duels for the tests of odds, and the same attack thrown with seeded dice."""

from math import sqrt
from statistics import fmean

from rules.engine.odds.distributions import mean
from rules.engine.scripts.script import Combatant, Script, set_up
from rules.engine.steps.driver import at_random, drive
from rules.registry import GAMES
from tests.support.fights import seeded_roller

# Wide enough that no change of seed makes one of these many comparisons fail by chance.
STANDARD_ERRORS = 4


def duel(system, attacker, target, start=None, **options):
    cast = [Combatant("A", "heroes", attacker), Combatant("B", "foes", target, start or {})]
    return set_up(Script(system, cast, options=options), GAMES)


def figures(odds):
    return odds.hit, odds.mean_damage, odds.takes_out


def play_once(attack, fight, reply):
    copy = attack.copy_fight(fight)
    drive(attack.play(copy), reply)
    return attack.outcome(fight, copy)


def assert_dice_agree(fight, attack, throws=1500):
    odds, reply = attack.odds(fight), at_random(seeded_roller(1))
    outcomes = [play_once(attack, fight, reply) for _ in range(throws)]
    spread = mean({damage**2: chance for damage, chance in odds.damage.items()}) - odds.mean_damage**2
    for name, exact, variance in [
        ("hit", odds.hit, odds.hit * (1 - odds.hit)),
        ("damage", odds.mean_damage, spread),
        ("takes_out", odds.takes_out, odds.takes_out * (1 - odds.takes_out)),
    ]:
        seen = fmean(getattr(outcome, name) for outcome in outcomes)
        assert abs(seen - exact) <= STANDARD_ERRORS * sqrt(max(0, variance) / throws) + 1e-9, name
