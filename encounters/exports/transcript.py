"""What an export holds: the log as one audience may read it, round by round, with each round's totals."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from encounters.access import Viewer
from encounters.models import Closing, Encounter, LogEntry
from encounters.screens import log, order
from encounters.store.loaded import LoadedFight
from encounters.visibility.lens import Lens, SeenFighter, identities_of
from encounters.visibility.summaries import summary_of
from rules.engine.play import checkpoint
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.cards import Gauge
from rules.engine.values.phrases import round_name
from rules.engine.values.text import Label


@dataclass(frozen=True)
class Selection:
    asker: Viewer
    audience: Viewer
    round: int | None = None
    """With none, the whole fight."""
    undone: bool = False
    whispers: bool = True


@dataclass(frozen=True)
class Standing:
    face: SeenFighter
    gauges: list[Gauge]
    """Empty where the audience does not know the fighter's numbers."""
    conditions: list[Label]


@dataclass(frozen=True)
class Chapter:
    round: int
    lines: list[tuple[datetime, log.Line]]
    totals: list[Standing]
    closed: bool
    title: Label = ""
    """In the story, where a round alone would not say which fight it is of."""

    @property
    def heading(self) -> Label:
        return self.title or round_name(self.round)


def chapters(encounter: Encounter, selection: Selection) -> list[Chapter]:
    loaded = LoadedFight(encounter)
    lens = loaded.lens(selection.audience)
    lines = defaultdict[int, list[tuple[datetime, log.Line]]](list)
    for entry in _entries(encounter, selection):
        line = log.line(entry, lens)
        is_whisper = line.private and entry.step is None
        if not (line.card and line.card.opens_round) and (selection.whispers or not is_whisper):
            lines[max(1, entry.round)] += [(entry.created_at, each) for each in line.unfolded]
    rounds = [selection.round] if selection.round else sorted({*range(1, encounter.round + 1), *lines})
    return [Chapter(number, lines[number], *_totals(loaded, lens, number)) for number in rounds]


def _entries(encounter: Encounter, selection: Selection) -> QuerySet[LogEntry]:
    # Both must be able to read an entry: a GM who picks a player's view gains none of that player's whispers.
    entries = log.readable(encounter, selection.audience) & log.readable(encounter, selection.asker)
    if not selection.undone:
        entries = entries.filter(undone=False)
    if selection.round:
        entries = entries.filter(round__in=[0, 1] if selection.round == 1 else [selection.round])
    return entries.order_by("number")


def _totals(loaded: LoadedFight, lens: Lens, number: int) -> tuple[list[Standing], bool]:
    """Everyone's state after a round, and whether that round is over."""
    encounter = loaded.encounter
    if number == encounter.round:
        fight = loaded.play.load()
        closed = (
            fight.rounds_done == number
            or encounter.stage not in Encounter.UNDER_WAY
            or loaded.play.attempt().over
        )
    elif number < encounter.round and (kept := Closing.objects.filter(encounter=encounter, round=number)):
        fight, closed = checkpoint.load(loaded.game, bytes(kept[0].checkpoint), loaded.play.sheets), True
    else:
        return [], False
    then = lens.as_of(identities_of(fight), secret_rolls=lens.secret_rolls)
    return [_standing(fight, then, each) for each in fight.present if then.sees(each.id)], closed


def _standing(fight: AnyFight, lens: Lens, fighter: AnyFighter) -> Standing:
    summary = summary_of(fight, fighter)
    unit = order.row_of(fight, lens, fighter, summary)
    gauges = [gauge for gauge in summary.gauges if gauge.maximum] if unit.life else []
    health = [] if gauges and unit.active else [unit.health]
    return Standing(unit.face, gauges, [*health, *(tag.label for tag in unit.tags)])
