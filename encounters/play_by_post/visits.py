"""What happened in a fight since a player last had it open."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from encounters.access import Viewer, encounter_for
from encounters.models import Encounter, LogEntry, Seat, Visit
from encounters.screens import log
from encounters.screens.rendering import Renderer
from encounters.store.loaded import LoadedFight

MAX_RECAP_LENGTH = 300


def news(encounter: Encounter, viewer: Viewer) -> dict[str, object]:
    """How many entries a player has not read, and the last one that they have."""
    if viewer.seat is None:
        return {}
    entries, visit = log.readable(encounter, viewer), encounter.visits.filter(seat=viewer.seat).first()
    if encounter.is_free_play:
        # That a fight began and ended is no news to someone who was in it.
        entries = entries.exclude(kind=LogEntry.Kind.CARD, step=None)
    if visit is None:
        unread = _after(entries, 0)
        if not _has_begun(encounter, unread):
            return {}
        return {**_counted(unread), "last_read": "", "first_visit": True}
    read = entries.filter(number__lte=visit.last_entry).order_by("-number").values_list("uid", flat=True)
    unread = _after(entries, visit.last_entry)
    return {**_counted(unread), "last_read": read.first() or "", "first_visit": False}


def _counted(unread: QuerySet[LogEntry]) -> dict[str, object]:
    """No further than the recap goes, so that a page costs the same however long the log is."""
    count = unread[: MAX_RECAP_LENGTH + 1].count()
    return {"unread": count, "unread_label": count if count <= MAX_RECAP_LENGTH else f"{MAX_RECAP_LENGTH}+"}


def _has_begun(encounter: Encounter, entries: QuerySet[LogEntry]) -> bool:
    """Someone who comes to a fight before anyone has played or spoken has missed nothing."""
    played = encounter.checkpoints.filter(deliberate=True, step__gte=encounter.first_step).order_by("step")
    since = entries.filter(Q(step=None) | Q(step__gte=Subquery(played.values("step")[:1])))
    # From the latest, where one is found at once.
    return since.order_by("-number").values("pk").first() is not None


def past_fights(seat: Seat) -> QuerySet[Encounter]:
    """The latest first, each with whether it has entries that this player has not read."""
    visit = Visit.objects.filter(encounter=OuterRef(OuterRef("pk")), seat=seat).values("last_entry")
    unread = LogEntry.objects.filter(
        Q(public=True) | Q(recipient=seat),
        encounter=OuterRef("pk"),
        undone=False,
        number__gt=Coalesce(Subquery(visit), 0),
    )
    ended = Encounter.objects.filter(campaign=seat.campaign_id, stage=Encounter.Stage.ENDED)
    return ended.only("name", "updated_at").annotate(unread=Exists(unread))


def missed_fight(encounter: Encounter, viewer: Viewer) -> Encounter | None:
    """In free play: the last fight, if this player has neither read its end nor been at the table since."""
    if viewer.seat is None or not encounter.is_free_play:
        return None
    last = past_fights(viewer.seat).order_by("-updated_at").first()
    if last is None or not getattr(last, "unread", False):
        return None
    read = encounter.visits.filter(seat=viewer.seat).values("last_entry")
    has_been = encounter.entries.filter(number__in=read, created_at__gte=last.updated_at).exists()
    return None if has_been else last


def _after(entries: QuerySet[LogEntry], number: int) -> QuerySet[LogEntry]:
    return entries.filter(number__gt=number, undone=False)


@require_safe
def recap(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, viewer = encounter_for(request, encounter_id, "play")
    entries = log.readable(encounter, viewer)
    missed = _after(entries, log.number_of(entries, request.GET.get("after", "")) or 0)
    page = log.page(missed, LoadedFight(encounter).lens(viewer), MAX_RECAP_LENGTH)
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
