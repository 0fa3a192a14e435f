"""What happened in a fight since a player last had it open."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from encounters.access import Viewer, encounter_for
from encounters.live.room import Room
from encounters.models import Encounter, LogEntry, Visit
from encounters.table import log
from encounters.table.rendering import Renderer

LONGEST_RECAP = 300


def news(encounter: Encounter, viewer: Viewer) -> dict[str, object]:
    """How many entries a returning player has not read, and the last one that they have."""
    visit = encounter.visits.filter(seat=viewer.seat).first() if viewer.seat else None
    if visit is None:
        return {}
    entries = log.readable(encounter, viewer)
    last_read = entries.filter(number=visit.last_entry).values_list("uid", flat=True).first()
    return {"unread": _after(entries, visit.last_entry).count(), "last_read": last_read}


def _after(entries: QuerySet[LogEntry], number: int) -> QuerySet[LogEntry]:
    return entries.filter(number__gt=number, undone=False)


@require_safe
def recap(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, viewer = encounter_for(request, encounter_id, "play")
    entries = log.readable(encounter, viewer)
    missed = _after(entries, log.number_of(entries, request.GET.get("after", "")) or 0)
    page = log.page(missed, Room(encounter).lens(viewer), LONGEST_RECAP)
    return render(request, "bypost/recap.html", {**Renderer(encounter, "play").context, "page": page})


@require_POST
def mark_read(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, viewer = encounter_for(request, encounter_id, "play")
    if number := log.number_of(log.readable(encounter, viewer), request.POST.get("entry", "")):
        visit, _created = Visit.objects.get_or_create(
            encounter=encounter, seat=viewer.seat, defaults={"last_entry": number}
        )
        # An old tab that is closed late must not take the mark back.
        Visit.objects.filter(pk=visit.pk, last_entry__lt=number).update(last_entry=number)
    return HttpResponse(status=204)
