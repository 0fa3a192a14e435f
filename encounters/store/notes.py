"""Who may read which notes."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from encounters.access import Viewer
from encounters.models import Campaign, Note, Recipient, Seat


def readable(campaign: Campaign, viewer: Viewer) -> QuerySet[Note]:
    """Each with the `picture_size` of its picture, which is not read."""
    notes = Note.objects.filter(campaign=campaign).defer("picture").annotate(picture_size=Length("picture"))
    if viewer.is_gm:
        return notes.order_by("-created_at", "-pk")
    theirs = Q(pk__in=Recipient.objects.filter(seat=viewer.seat).values("note")) if viewer.seat else Q()
    return notes.filter(Q(for_all=True) | theirs).order_by("-shared_at", "uid")


def find(campaign: Campaign, viewer: Viewer, uid: str) -> Note | None:
    return readable(campaign, viewer).filter(uid=uid).first() if uid.isalnum() else None


def share(note: Note, seats: Collection[Seat], *, for_all: bool) -> None:
    """With these and nobody else."""
    note.recipients.exclude(seat__in=seats).delete()
    Recipient.objects.bulk_create([Recipient(note=note, seat=seat) for seat in seats], ignore_conflicts=True)
    note.for_all = for_all
    note.shared_at = (note.shared_at or timezone.now()) if seats or for_all else None
    note.save(update_fields=["for_all", "shared_at"])


def readers(note: Note) -> list[Seat]:
    return [each.seat for each in note.recipients.select_related("seat").order_by("seat")]
