"""A beat to every socket of this process, read from the database and so independent of the channel layer.

It repeats the push numbers and the running fights, so that a page notices a lost message; tells the GM who
is connected; and closes the sockets of anyone whose access has ended.
"""

import asyncio
import contextvars
import logging
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Protocol

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from django.utils import timezone

from encounters.access import Viewer
from encounters.models import Campaign, Encounter, Seat
from encounters.realtime import groups, presence, streams
from encounters.realtime.relay import RelayedChannelLayer
from encounters.store.upkeep import housekeeping

SECONDS = 10

logger = logging.getLogger(__name__)

Beat = dict[str, object]


class Socket(Protocol):
    async def push(self, message: dict[str, Any]) -> None: ...

    async def expel(self) -> None: ...


@dataclass(eq=False, slots=True)
class Listener:
    socket: Socket
    campaign: Campaign
    encounter_id: int
    viewer: Viewer
    session: str | None


_listeners: set[Listener] = set()
_pulse: asyncio.Task[None] | None = None


async def join(listener: Listener) -> None:
    global _pulse  # noqa: PLW0603
    _listeners.add(listener)
    if _pulse is None or _pulse.done() or _pulse.get_loop() is not asyncio.get_running_loop():
        _pulse = asyncio.create_task(_keep_beating(), context=contextvars.Context())
    await report(listener)


async def report(listener: Listener) -> None:
    """Beat for one socket now, and let the GM's pages know if it is a player's."""
    await beat([listener])
    if listener.viewer.seat:
        await groups.refresh_presence(listener.campaign.pk)


async def leave(listener: Listener) -> None:
    _listeners.discard(listener)
    seat = listener.viewer.seat
    if seat and not any(other.viewer.seat == seat for other in _listeners):
        await database_sync_to_async(presence.note)([seat.pk], online=False)
        await groups.refresh_presence(listener.campaign.pk)
        await groups.ask_presence(listener.campaign.pk, seat.pk)


async def _keep_beating() -> None:
    while _listeners:
        await _rest()
        await beat(list(_listeners))
        housekeeping.start_if_due()


async def _rest() -> None:
    """While pushes from other processes go unheard, a beat each second takes their place."""
    layer = get_channel_layer()
    for _second in range(SECONDS):
        await asyncio.sleep(1)
        if isinstance(layer, RelayedChannelLayer) and layer.may_have_missed():
            return


async def beat(listeners: Collection[Listener]) -> None:
    try:
        beats = await database_sync_to_async(_read_beats)(listeners)
    except Exception as error:
        logger.warning("No heartbeat was sent: %s", error)
        return
    for listener, content in beats:
        if listener not in _listeners:
            continue
        if content is None:
            await listener.socket.expel()
        else:
            await listener.socket.push(groups.frame(beat=True, **content))


def _read_beats(listeners: Collection[Listener]) -> list[tuple[Listener, Beat | None]]:
    """What to tell each listener, or `None` for one that no longer belongs."""
    presence.note({each.viewer.seat.pk for each in listeners if each.viewer.seat}, online=True)
    census = _Census(listeners)
    return [(each, census.beat(each) if census.admits(each) else None) for each in listeners]


class _Census:
    """What the database says of some listeners, in a fixed number of queries."""

    def __init__(self, listeners: Collection[Listener]) -> None:
        campaign_ids = {each.campaign.pk for each in listeners}
        self.campaigns = Campaign.objects.select_related("owner").in_bulk(campaign_ids)
        self.seats = Seat.objects.filter(campaign__in=campaign_ids).in_bulk()
        self.online = presence.online_by_campaign(self.seats.values())
        watched = {each.encounter_id for each in listeners}
        self.encounters = Encounter.objects.only("epoch", "streams").in_bulk(watched)
        self.running: dict[int, list[int]] = {}
        running = Encounter.objects.filter(campaign__in=campaign_ids, stage__in=Encounter.UNDER_WAY)
        for campaign_id, encounter_id in running.values_list("campaign", "pk"):
            self.running.setdefault(campaign_id, []).append(encounter_id)
        keys = {each.session for each in listeners if each.session}
        sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
        self.sessions = set(sessions.values_list("pk", flat=True))

    def admits(self, listener: Listener) -> bool:
        campaign, seat = self.campaigns.get(listener.campaign.pk), listener.viewer.seat
        if campaign is None or listener.encounter_id not in self.encounters:
            return False
        if seat:
            return seat.pk in self.seats and self.seats[seat.pk].token == seat.token
        if listener.viewer.is_gm:
            # A new password ends the other sessions, but their rows stay until they are next used.
            same_password = campaign.owner.password == listener.campaign.owner.password
            return campaign.owner.is_active and same_password and listener.session in self.sessions
        return campaign.spectator_token == listener.campaign.spectator_token

    def beat(self, listener: Listener) -> Beat:
        bookmark = streams.bookmark(self.encounters[listener.encounter_id], listener.viewer)
        if listener.viewer.is_gm:
            return bookmark | {"online": self.online.get(listener.campaign.pk, [])}
        return bookmark | {"fights": self.running.get(listener.campaign.pk, [])}
