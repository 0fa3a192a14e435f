"""Distributions of whole numbers, and the ways that a handful of dice can fall."""

import struct
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import gcd
from operator import add
from typing import TypeAlias

from rules.engine.steps.rolls import Check
from rules.engine.values.dice import Dice
from rules.engine.values.text import Refusal, _

Chances: TypeAlias = dict[int, float]
WeightedThrow: TypeAlias = tuple[tuple[int, ...], float]
"""One example of the throws that give the same result, and the chance of them all."""
CombineFaces: TypeAlias = Callable[[int, int], int]
"""Combines the value so far with one more die: usually their sum."""

NEGLIGIBLE = 1e-10
"""An open die is followed until less is left. An attack throws at most four, so it loses under 1e-9."""
MAX_COMBINATIONS = 100_000

TOO_MANY = _("This attack has too many outcomes to count.")

_ONE, _BYTES = 2.0**60, 16


def gather(weighted: Iterable[tuple[int, float]]) -> Chances:
    chances: Chances = defaultdict(float)
    for value, chance in weighted:
        chances[value] += chance
    return dict(chances)


def mean(chances: Chances) -> float:
    return sum(value * chance for value, chance in chances.items())


def quantile(chances: Chances, share: float) -> int:
    """The lowest value that at least `share` of the chances do not exceed."""
    left = share * sum(chances.values()) - NEGLIGIBLE
    for value in sorted(chances):
        left -= chances[value]
        if left <= 0:
            return value
    return max(chances)


@lru_cache(maxsize=64)
def throws(dice: Dice, combine: CombineFaces = add) -> Sequence[WeightedThrow]:
    """Whether a die opens may depend on its last face and on how many were thrown, and on nothing else."""
    unit = gcd(*(each.times for each in dice.handfuls))
    widest = max(each.sides * abs(each.times) // unit for each in dice.handfuls)
    if widest * (1 + widest * dice.number * (dice.number - 1) // 2) > MAX_COMBINATIONS:
        raise Refusal(TOO_MANY)
    if not dice.count:
        return [((), 1.0)]
    settled: dict[tuple[bool, int], WeightedThrow] = {}
    rolling: dict[tuple[bool, int], WeightedThrow] = {(False, 0): ((), 1.0)}
    while sum(chance for _faces, chance in rolling.values()) >= NEGLIGIBLE:
        earlier, rolling = rolling, {}
        for (_opened, value), (faces, chance) in earlier.items():
            die = dice.at(len(faces))
            for face in range(1, die.sides + 1):
                thrown = (*faces, face)
                group = rolling if dice.wants_more(thrown) else settled
                key = len(thrown) > dice.number, combine(value, face * die.times)
                first, so_far = group.get(key, (thrown, 0.0))
                group[key] = first, so_far + chance / die.sides
    return list(settled.values())


def totals(check: Check, among: Iterable[WeightedThrow] | None = None) -> Chances:
    bonus, total = sum(modifier.value for modifier in check.modifiers), check.total
    return gather(
        (total(check.dice.worth(faces), bonus), chance)
        for faces, chance in (throws(check.dice) if among is None else among)
    )


def difference(first: Chances, second: Chances) -> Chances:
    """One roll less another.

    Each is packed into one long integer, a fixed-point chance to a slot, so that a single multiplication
    does the million products that two open d100 call for.
    """
    lowest, highest = min(first) - max(second), max(first) - min(second)
    rising, falling = range(min(first), max(first) + 1), range(max(second), min(second) - 1, -1)
    product = _packed(first, rising) * _packed(second, falling)
    slots = product.to_bytes((highest - lowest + 1) * _BYTES, "little")
    return {
        value: (high * 2.0**64 + low) / (_ONE * _ONE)
        for value, (low, high) in enumerate(struct.iter_unpack("<QQ", slots), lowest)
        if low or high
    }


def _packed(chances: Chances, values: range) -> int:
    weights = [int(chances.get(value, 0) * _ONE) for value in values]
    return int.from_bytes(struct.pack("<" + "Q8x" * len(weights), *weights), "little")
