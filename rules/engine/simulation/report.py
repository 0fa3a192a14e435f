"""A tally in words, for the terminal and the browser alike."""

from dataclasses import dataclass

from rules.engine.odds.charts import percentage
from rules.engine.simulation.simulator import MAX_ROUNDS
from rules.engine.simulation.tally import Tally, interval
from rules.engine.values.text import Label, Text, _, _n

WINS = _("Who wins")
FATES = _("Who falls")
DOWN, DEAD = _("Goes down"), _("Dies")
POLICY, IGNORES = _("How everyone fights"), _("What that leaves out")


@dataclass(frozen=True, slots=True)
class Ending:
    side: str | None
    """The winner, if there is one."""
    label: Label
    count: int


def endings(tally: Tally) -> list[Ending]:
    others = [
        Ending(None, _("Nobody left standing"), tally.draws),
        Ending(None, _("Undecided after {n} rounds", n=MAX_ROUNDS), tally.unfinished),
    ]
    sides = [Ending(side, side, wins) for side, wins in tally.wins.items()]
    return sides + [ending for ending in others if ending.count]


def confidence(count: int, fights: int) -> Text:
    low, high = interval(count, fights)
    return _("95% interval: {low} to {high}", low=percentage(low), high=percentage(high))


def fights_played(tally: Tally) -> Text:
    return _n("{n} fight", "{n} fights", tally.fights)


def seeded(tally: Tally, seed: int) -> Text:
    return _("{fights}, with the seed {seed}", fights=fights_played(tally), seed=str(seed))


def length(tally: Tally) -> Text:
    return _("Rounds: {mean} on average", mean=round(tally.mean_rounds, 1))
