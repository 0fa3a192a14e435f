"""Chances as people read them: a rounded percentage, or a few bars."""

from dataclasses import dataclass
from itertools import count

from rules.engine.odds.attack import Odds
from rules.engine.odds.distributions import Chances, gather, quantile
from rules.engine.values.text import Label, Text, _

DAMAGE = _("Damage")

_CERTAIN = 1e-9
_TAIL = 0.005


def percentage(chance: float) -> Text:
    """Only the impossible reads 0%, and only the certain 100%."""
    if _CERTAIN < chance < 0.0005:
        return _("<{chance}%", chance=0.1)
    if _CERTAIN < 1 - chance <= 0.0005:
        return _(">{chance}%", chance=99.9)
    return _("{chance}%", chance=round(100 * chance, 1))


def figures(odds: Odds) -> list[tuple[Text, Text]]:
    mean = odds.mean_damage
    return [
        (_("Hits"), percentage(odds.hit)),
        (_("Mean damage"), _("{amount}", amount=round(mean, 2 if mean < 10 else 1))),
        (_("Takes out"), percentage(odds.takes_out)),
    ]


def duel(attacker: str, target: str) -> Text:
    return _("One attack by {attacker} on {target}", attacker=attacker, target=target)


@dataclass(frozen=True, slots=True)
class Bar:
    label: Label
    chance: Text
    height: float
    """From 0 to 1, which is the tallest."""
    zero: bool = False


def bars(chances: Chances, most: int) -> list[Bar]:
    """Zero has a bar to itself. The rest share bars of one round width, and the last takes a long tail."""
    nothing = chances.get(0, 0.0)
    rest = {value: chance for value, chance in chances.items() if value and chance > 0}
    rows: list[tuple[Label, float]] = [("0", nothing)] if nothing > _CERTAIN else []
    zeros = len(rows)
    if rest:
        rows += _ranges(rest, most - zeros)
    tallest = max((chance for _label, chance in rows), default=1.0)
    return [
        Bar(label, percentage(chance), chance / tallest, zero=place < zeros)
        for place, (label, chance) in enumerate(rows)
    ]


def _ranges(chances: Chances, most: int) -> list[tuple[Label, float]]:
    low, high = min(chances) - 1, quantile(chances, 1 - _TAIL) - 1
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < most)
    first, last = low // width, high // width
    binned = gather((min((value - 1) // width, last), chance) for value, chance in chances.items())
    rows: list[tuple[Label, float]] = []
    for place in range(first, last + 1):
        start, end = place * width + 1, (place + 1) * width
        label = str(start) if width == 1 else f"{start}–{end}"
        rows.append((f"{start}+" if place == last and max(chances) > end else label, binned.get(place, 0.0)))
    return rows
