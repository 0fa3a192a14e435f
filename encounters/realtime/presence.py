"""Which seats have a page open. It is kept in the database, where every process can see it."""

import contextlib
from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.utils import timezone

from encounters.models import Seat

# A process that dies says no goodbyes, so its seats lapse after missing two heartbeats.
ONLINE_FOR = timedelta(seconds=25)


def note(seat_ids: Collection[int], *, online: bool) -> None:
    """Never worth waiting for a lock, nor failing on a full disk: the next heartbeat notes it again."""
    if not seat_ids:
        return
    seen_at = timezone.now() if online else timezone.now() - ONLINE_FOR
    unlocked = Seat.objects.filter(pk__in=seat_ids).select_for_update(skip_locked=True, no_key=True)
    with contextlib.suppress(DatabaseError), transaction.atomic():
        Seat.objects.filter(pk__in=unlocked.values("pk")).update(seen_at=seen_at)


def online_by_campaign(seats: Iterable[Seat]) -> dict[int, list[int]]:
    online: dict[int, list[int]] = {}
    since = timezone.now() - ONLINE_FOR
    for seat in seats:
        if seat.seen_at and seat.seen_at > since:
            online.setdefault(seat.campaign_id, []).append(seat.pk)
    return online
