"""A simulation's tally, laid out beside that of the run before it."""

from dataclasses import dataclass

from encounters.commands.roster import SIDES
from encounters.models import Simulation
from rules.engine.odds.charts import Bar, bars, percentage
from rules.engine.simulation import report
from rules.engine.simulation.tally import Tally, interval
from rules.engine.state.fighter import PARTY
from rules.engine.values.text import Label, Text

MAX_BARS = 12


@dataclass(frozen=True)
class Share:
    value: float
    words: Text

    @classmethod
    def of(cls, tally: Tally, count: int) -> "Share":
        return cls(tally.share(count), percentage(tally.share(count)))


@dataclass(frozen=True)
class Win:
    label: Label
    tone: str
    share: Share
    interval: tuple[float, float]
    confidence: Text
    before: Share | None
    within_chance: bool
    """The two intervals overlap, so the change may be no more than luck."""


@dataclass(frozen=True)
class Fall:
    name: str
    tone: str
    down: Share
    dead: Share
    down_before: Share | None
    dead_before: Share | None


@dataclass(frozen=True)
class Results:
    wins: list[Win]
    length: Text
    length_before: Text | None
    rounds: list[Bar]
    falls: list[Fall]


def results(run: Simulation, previous: Simulation | None) -> Results | None:
    tally, before = run.tally, previous.tally if previous else None
    if not tally.fights:
        return None
    return Results(
        _wins(tally, before),
        report.length(tally),
        report.length(before) if before else None,
        bars(tally.spread, MAX_BARS),
        _falls(tally, before),
    )


def _wins(tally: Tally, before: Tally | None) -> list[Win]:
    earlier = {ending.label: ending.count for ending in report.endings(before)} if before else {}
    wins = []
    for ending in sorted(report.endings(tally), key=lambda ending: ending.side != PARTY):
        count = earlier.get(ending.label, 0)
        now, then = interval(ending.count, tally.fights), interval(count, before.fights if before else 0)
        wins.append(
            Win(
                SIDES.get(ending.side or "", ending.label),
                _tone(ending.side),
                Share.of(tally, ending.count),
                now,
                report.confidence(ending.count, tally.fights),
                Share.of(before, count) if before else None,
                within_chance=now[0] <= then[1] and then[0] <= now[1],
            )
        )
    return wins


def _falls(tally: Tally, before: Tally | None) -> list[Fall]:
    # By name: the copies added for a run have new ids each time.
    earlier = {(fate.name, fate.side): fate for fate in before.fates.values()} if before else {}
    falls = []
    for fate in sorted(tally.fates.values(), key=lambda fate: fate.side != PARTY):
        was = earlier.get((fate.name, fate.side))
        falls.append(
            Fall(
                fate.name,
                _tone(fate.side),
                Share.of(tally, fate.down),
                Share.of(tally, fate.dead),
                Share.of(before, was.down) if before and was else None,
                Share.of(before, was.dead) if before and was else None,
            )
        )
    return falls


def _tone(side: str | None) -> str:
    return "" if side is None else "ally" if side == PARTY else "foe"
