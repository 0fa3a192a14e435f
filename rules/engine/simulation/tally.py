"""What many fights came to."""

from math import sqrt

from msgspec import Struct

_Z = 1.959964
"""For 95% confidence."""


class Casualty(Struct):
    """In how many fights a fighter went down at some point, and in how many of those it died."""

    name: str
    side: str
    down: int = 0
    dead: int = 0


class Tally(Struct):
    wins: dict[str, int] = {}
    fates: dict[str, Casualty] = {}
    """For each fighter who was standing at the start, by id."""
    rounds: dict[int, int] = {}
    """How many fights lasted so many rounds."""
    fights: int = 0
    unfinished: int = 0
    """Stopped by the cap on rounds."""

    @property
    def draws(self) -> int:
        """Nobody was left standing."""
        return self.fights - self.unfinished - sum(self.wins.values())

    @property
    def mean_rounds(self) -> float:
        return self.share(sum(rounds * count for rounds, count in self.rounds.items()))

    @property
    def spread(self) -> dict[int, float]:
        return {rounds: self.share(count) for rounds, count in self.rounds.items()}

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0


def interval(count: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share. Unlike the normal one, it has a width at 0% and at 100%."""
    if not trials:
        return 0.0, 1.0
    middle = (count + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * sqrt(count * (trials - count) / trials + _Z**2 / 4) / (trials + _Z**2)
    return (middle - reach if count else 0.0), (middle + reach if count < trials else 1.0)
