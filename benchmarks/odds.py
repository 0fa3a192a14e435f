"""Anima's exact odds against icepool's, on the same questions in the same run.

It fails if they disagree, or if ours are not 20 times faster.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from statistics import median
from time import process_time
from typing import Any

import icepool  # type: ignore[import-untyped]

from rules.anima import tables
from rules.anima.terms import Edition
from rules.engine.game import game_of
from rules.engine.odds.rules import plain_attack
from rules.engine.scripts.script import Combatant, Script, set_up
from rules.engine.state.fight import AnyFight
from rules.registry import GAMES

REPEATS = 7
LEAST_RATIO = 20
TOLERANCE = 1e-7

Figures = tuple[float, float, float]
"""The chance to hit, the mean damage, and the chance to take the target out."""


@dataclass(frozen=True)
class Duel:
    attack: int
    dodge: int
    damage: int
    armour: int
    life: int
    resistance: int
    edition: Edition = "text"

    def fight(self) -> AnyFight:
        attacker = {"attack": self.attack, "weapons": [{"name": "Sword", "damage": self.damage}]}
        target = {
            "hp": self.life,
            "dodge": self.dodge,
            "physical_resistance": self.resistance,
            "armour": {"cut": self.armour},
        }
        cast = [Combatant("A", "heroes", attacker), Combatant("B", "foes", target)]
        return set_up(Script("anima", cast, options={"edition": self.edition}), GAMES)


DUELS = {
    "even match": Duel(attack=120, dodge=110, damage=55, armour=2, life=130, resistance=40),
    "master on a guard": Duel(attack=210, dodge=60, damage=80, armour=3, life=90, resistance=30),
    "Core Exxet": Duel(
        attack=150, dodge=140, damage=60, armour=4, life=160, resistance=55, edition="core_exxet"
    ),
}


def ours(fight: AnyFight) -> Figures:
    odds = plain_attack(game_of(fight).odds_rules, fight, "A", "B").odds(fight)
    return odds.hit, odds.mean_damage, odds.takes_out


@cache
def _open_d100(threshold: int = 90) -> Any:
    """Nine dice deep, as ours is: a tenth is called for twice in a hundred billion rolls."""
    if threshold == 98:
        return icepool.d100
    return icepool.d100.map(lambda face: face + _open_d100(threshold + 1) if face >= threshold else face)


def icepools(duel: Duel) -> Figures:
    """The rules written out again for icepool, but for the tables of damage and of locations."""
    attack = _open_d100().map(lambda roll: 0 if _fumbles(roll, duel.attack) else max(0, roll + duel.attack))
    margin = attack - _open_d100().map(partial(_defence, duel))
    damage = margin.map(
        lambda by: duel.damage * tables.damage_percent(duel.edition, max(0, by), duel.armour) // 100
    )
    out = damage.map(partial(_takes_out, duel))
    return float(margin.probability(">", 0)), float(damage.mean()), float(out.probability(True))


def _fumbles(roll: int, ability: int) -> bool:
    return roll <= (2 if ability >= 200 else 3)


def _defence(duel: Duel, roll: int) -> Any:
    if not _fumbles(roll, duel.dodge):
        return max(0, roll + duel.dodge)
    gravity = 0 if duel.edition == "core_exxet" else 15 * ((1 if duel.dodge >= 200 else 2) - roll)
    return icepool.d100.map(lambda level: max(0, duel.dodge - max(0, level + gravity)))


def _takes_out(duel: Duel, damage: int) -> Any:
    if damage >= duel.life or 2 * damage <= duel.life:
        return damage >= duel.life
    level = (icepool.d100 + damage).map(lambda n: n if duel.edition == "text" or n <= 200 else 100 + n // 2)
    resistance = icepool.d100.map(lambda face: 10**9 if face == 100 else face + duel.resistance)
    return (level - resistance).map(lambda failure: failure > 50 and _maims(duel.edition, failure))


@cache
def _maims(edition: Edition, failure: int) -> Any:
    felling = {"head", "heart"} if edition == "text" or failure > 100 else {"head"}
    return failure > 150 or icepool.d100.map(lambda face: tables.location(face) in felling)


def _seconds(work: Callable[[], Figures]) -> float:
    start = process_time()
    work()
    return process_time() - start


def main() -> int:
    print(f"{'question':20} {'ours':>9} {'icepool':>9} {'ratio':>6} {'largest difference':>19}")
    passed = True
    for name, duel in DUELS.items():
        rivals = partial(ours, duel.fight()), partial(icepools, duel)
        # This first answer also lets each build its open die, which both then keep.
        gap = max(abs(a - b) for a, b in zip(*(rival() for rival in rivals), strict=True))
        pairs = [[_seconds(rival) for rival in rivals] for _repeat in range(REPEATS)]
        own, other = (1000 * median(times) for times in zip(*pairs, strict=True))
        print(f"{name:20} {own:6.1f} ms {other:6.0f} ms {other / own:6.1f} {gap:19.1e}")
        passed &= gap < TOLERANCE and other / own >= LEAST_RATIO
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
