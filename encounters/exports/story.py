"""A campaign's story: free play and every fight that has begun, as one log in the order that it happened."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from functools import cache
from itertools import groupby

from django.db.models import QuerySet
from django.utils import formats, timezone

from encounters.access import Viewer
from encounters.exports.transcript import Chapter
from encounters.models import Campaign, Encounter, LogEntry
from encounters.screens import log
from encounters.store.loaded import LoadedFight
from encounters.visibility.lens import Lens
from rules.engine.values.phrases import round_name
from rules.engine.values.text import _

TimedLines = list[tuple[datetime, log.Line]]


def readable(campaign: Campaign, *viewers: Viewer) -> QuerySet[LogEntry]:
    """What all of `viewers` may read."""
    begun = campaign.encounters.exclude(stage=Encounter.Stage.SETUP)
    entries = LogEntry.objects.filter(encounter__in=begun).order_by("created_at", "pk")
    for viewer in viewers:
        entries = log.known_to(entries, viewer)
    return entries


def days(entries: QuerySet[LogEntry]) -> list[date]:
    return [moment.date() for moment in entries.datetimes("created_at", "day")]


def passages(
    campaign: Campaign, entries: Iterable[LogEntry], viewer: Viewer
) -> Iterator[tuple[Encounter, int, TimedLines]]:
    """Each run of entries from one day and one round of a fight, or from free play."""

    @cache
    def opened(encounter_id: int) -> tuple[Encounter, Lens]:
        encounter = campaign.encounters.get(pk=encounter_id)
        return encounter, LoadedFight(encounter).lens(viewer)

    def place(entry: LogEntry) -> tuple[int, int, date]:
        return entry.encounter_id, max(1, entry.round), timezone.localdate(entry.created_at)

    for (encounter_id, number, _day), run in groupby(entries, place):
        encounter, lens = opened(encounter_id)
        yield (
            encounter,
            number,
            [(entry.created_at, line) for entry in run for line in log.line(entry, lens).unfolded],
        )


def chapters(campaign: Campaign, entries: Iterable[LogEntry], viewer: Viewer) -> list[Chapter]:
    found: list[Chapter] = []
    for encounter, number, run in passages(campaign, entries, viewer):
        day = formats.date_format(timezone.localdate(run[0][0]))
        lines = [(time, line) for time, line in run if not (line.card and line.card.opens_round)]
        title = _("{day} · {fight} · {round}", day=day, fight=encounter.name, round=round_name(number))
        chapter = (
            Chapter(0, lines, [], True, day)
            if encounter.is_free_play
            else Chapter(number, lines, [], True, title)
        )
        # Narration that closes a round comes after the next one's heading.
        if found and found[-1].title == chapter.title:
            found[-1].lines.extend(lines)
        elif lines:
            found.append(chapter)
    return found
