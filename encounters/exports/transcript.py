"""What an export holds: the log as one audience may read it, round by round, with each round's totals."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from encounters.access import Viewer
from encounters.exports.models import Closing
from encounters.live.bearing import bearing_of
from encounters.live.room import Room
from encounters.models import Encounter, LogEntry
from encounters.secrecy.lens import Face, Lens, cast_of
from encounters.table import log, order
from rules.engine.play import checkpoint
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.cards import Gauge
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
    face: Face
    gauges: list[Gauge]
    """Empty where the audience does not know the fighter's numbers."""
    conditions: list[Label]


@dataclass(frozen=True)
class Chapter:
    round: int
    lines: list[tuple[datetime, log.Line]]
    totals: list[Standing]
    closed: bool


def chapters(encounter: Encounter, selection: Selection) -> list[Chapter]:
    room = Room(encounter)
    lens = room.lens(selection.audience)
    lines = defaultdict[int, list[tuple[datetime, log.Line]]](list)
    for entry in _entries(encounter, selection):
        line = log.line(entry, lens)
        is_whisper = line.private and not (line.card or line.speaker)
        if not (line.card and line.card.opens_round) and (selection.whispers or not is_whisper):
            lines[max(1, entry.round)].append((entry.created_at, line))
    rounds = [selection.round] if selection.round else sorted({*range(1, encounter.round + 1), *lines})
    return [Chapter(number, lines[number], *_totals(room, lens, number)) for number in rounds]


def _entries(encounter: Encounter, selection: Selection) -> QuerySet[LogEntry]:
    # Both must be able to read an entry: a GM who picks a player's view gains none of that player's whispers.
    entries = log.readable(encounter, selection.audience) & log.readable(encounter, selection.asker)
    if not selection.undone:
        entries = entries.filter(undone=False)
    if selection.round:
        entries = entries.filter(round__in=[0, 1] if selection.round == 1 else [selection.round])
    return entries.order_by("number")


def _totals(room: Room, lens: Lens, number: int) -> tuple[list[Standing], bool]:
    """Everyone's state after a round, and whether that round is over."""
    encounter = room.encounter
    if number == encounter.round:
        fight = room.play.load()
        closed = fight.rounds_done == number or not room.running or room.play.attempt().over
    elif number < encounter.round and (kept := Closing.objects.filter(encounter=encounter, round=number)):
        fight, closed = checkpoint.load(room.game, bytes(kept[0].checkpoint), room.play.sheets), True
    else:
        return [], False
    then = lens.as_of(cast_of(fight), secret_rolls=lens.secret_rolls)
    return [_standing(fight, then, each) for each in fight.present if then.sees(each.id)], closed


def _standing(fight: AnyFight, lens: Lens, fighter: AnyFighter) -> Standing:
    bearing = bearing_of(fight, fighter)
    unit = order.unit_of(fight, lens, fighter, bearing)
    gauges = [gauge for gauge in bearing.gauges if gauge.maximum] if unit.life else []
    health = [] if gauges and unit.active else [unit.health]
    return Standing(unit.face, gauges, [*health, *(tag.label for tag in unit.tags)])
