"""A beat to every socket of this process, read from the database and so independent of the channel layer.

It repeats the push numbers, so that a page notices a lost push; tells the GM who is connected; and closes
the sockets of anyone whose access has ended.
"""

from __future__ import annotations

import asyncio
import contextvars
import logging
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

from channels.db import database_sync_to_async
from django.contrib.sessions.models import Session
from django.utils import timezone

from encounters.access import Viewer
from encounters.live import signals, streams
from encounters.models import Campaign, Encounter, Seat

if TYPE_CHECKING:
    from encounters.live.consumer import PageConsumer

SECONDS = 10
ONLINE_FOR = timedelta(seconds=2.5 * SECONDS)

logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Listener:
    socket: PageConsumer
    campaign: Campaign
    encounter_id: int | None
    viewer: Viewer
    session: str | None


_listeners: set[Listener] = set()
_pulse: asyncio.Task[None] | None = None


async def join(listener: Listener) -> None:
    global _pulse  # noqa: PLW0603
    _listeners.add(listener)
    if _pulse is None or _pulse.done() or _pulse.get_loop() is not asyncio.get_running_loop():
        _pulse = asyncio.create_task(_keep_beating(), context=contextvars.Context())
    await _beat([listener, *_watching_gms(listener)])


async def leave(listener: Listener) -> None:
    _listeners.discard(listener)
    seat = listener.viewer.seat
    if seat and not any(other.viewer.seat == seat for other in _listeners):
        await database_sync_to_async(Seat.objects.filter(pk=seat.pk).update)(
            seen_at=timezone.now() - ONLINE_FOR
        )
        await _beat(_watching_gms(listener))


def _watching_gms(listener: Listener) -> list[Listener]:
    if listener.viewer.seat is None:
        return []
    return [each for each in _listeners if each.viewer.is_gm and each.campaign.pk == listener.campaign.pk]


async def _keep_beating() -> None:
    while _listeners:
        await asyncio.sleep(SECONDS)
        try:
            await _beat(list(_listeners))
        except Exception as error:
            logger.warning("No heartbeat was sent: %s", error)


async def _beat(listeners: Collection[Listener]) -> None:
    if not listeners:
        return
    for listener, beat in await database_sync_to_async(_read_beats)(listeners):
        if listener in _listeners:
            await (
                listener.socket.push(signals.frame(beat=True, **beat))
                if beat is not None
                else listener.socket.expel()
            )


def _read_beats(listeners: Collection[Listener]) -> list[tuple[Listener, dict[str, object] | None]]:
    """What to tell each listener, or `None` for one that no longer belongs."""
    now = timezone.now()
    Seat.objects.filter(pk__in={each.viewer.seat.pk for each in listeners if each.viewer.seat}).update(
        seen_at=now
    )
    campaigns = Campaign.objects.filter(owner__is_active=True).in_bulk(
        {each.campaign.pk for each in listeners}
    )
    seats = Seat.objects.filter(campaign__in=list(campaigns)).in_bulk()
    encounters = Encounter.objects.only("epoch", "streams").in_bulk(
        {each.encounter_id or 0 for each in listeners}
    )
    open_sessions = Session.objects.filter(pk__in={each.session for each in listeners if each.session})
    sessions = set(open_sessions.values_list("pk", flat=True))

    def belongs(listener: Listener) -> bool:
        campaign, seat = campaigns.get(listener.campaign.pk), listener.viewer.seat
        if campaign is None or (listener.encounter_id and listener.encounter_id not in encounters):
            return False
        if seat:
            return seat.pk in seats and seats[seat.pk].token == seat.token
        if listener.viewer.is_gm:
            return listener.session in sessions
        return campaign.spectator_token == listener.campaign.spectator_token

    online: dict[int, list[int]] = {}
    for seat in seats.values():
        if seat.seen_at and seat.seen_at > now - ONLINE_FOR:
            online.setdefault(seat.campaign_id, []).append(seat.pk)

    def beat(listener: Listener) -> dict[str, object]:
        encounter = encounters.get(listener.encounter_id)
        bookmark = streams.bookmark(encounter, listener.viewer) if encounter else {}
        return bookmark | ({"online": online.get(listener.campaign.pk, [])} if listener.viewer.is_gm else {})

    return [(listener, beat(listener) if belongs(listener) else None) for listener in listeners]
