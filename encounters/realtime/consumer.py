"""The socket of one open page. It only pushes: commands come by POST."""

from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import transaction

from encounters import access
from encounters.access import Viewer
from encounters.models import Campaign, Encounter
from encounters.realtime import groups, heartbeat, streams
from encounters.text.catalogue import LANGUAGES

UNEXPECTED_MESSAGE = 4400
EXPELLED = 4403


class PageConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    listener: heartbeat.Listener | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first queue for the thread that queries, so a slow database would hold up pushes."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        address = self.scope["url_route"]["kwargs"]
        admitted = await database_sync_to_async(self._admit)(**address)
        await self.accept()
        if admitted is None:
            # Accepted first, so that the page can tell being refused from the server being down.
            await self.close(EXPELLED)
            return
        campaign, viewer = admitted
        encounter_id = address["encounter_id"]
        seat_id = viewer.seat.pk if viewer.seat else None
        if viewer.is_gm:
            self.groups = [groups.gm_group(campaign.pk)]
        else:
            self.groups = [groups.campaign_group(campaign.pk), groups.pass_group(campaign.pk, seat_id)]
        names = streams.streams_of(viewer)
        self.groups = self.groups + [
            groups.stream_group(encounter_id, name, address["language"]) for name in names
        ]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        session = self.scope["session"].session_key if viewer.is_gm else None
        self.listener = heartbeat.Listener(self, campaign, encounter_id, viewer, session)
        await heartbeat.join(self.listener)

    def _admit(
        self, campaign_id: int, role: access.Role, language: str, encounter_id: int
    ) -> tuple[Campaign, Viewer] | None:
        campaign = Campaign.objects.select_related("owner").filter(pk=campaign_id).first()
        viewer = campaign and access.identify(campaign, role, self.scope["user"].pk, self.scope["cookies"])
        if not campaign or not viewer or language not in LANGUAGES:
            return None
        encounter = campaign.encounters.defer("position", "streams").filter(pk=encounter_id).first()
        if not encounter or not access.may_see(viewer, encounter):
            return None
        if language not in encounter.languages:
            _speak(encounter_id, language)
        return campaign, viewer

    async def disconnect(self, code: int) -> None:
        if self.listener:
            await heartbeat.leave(self.listener)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close(UNEXPECTED_MESSAGE)

    async def push(self, message: dict[str, Any]) -> None:
        await self.send(message["text"])

    async def report(self, _message: object) -> None:
        if self.listener:
            await heartbeat.report(self.listener)

    async def expel(self, _message: object = None) -> None:
        await self.close(EXPELLED)


@transaction.atomic
def _speak(encounter_id: int, language: str) -> None:
    for encounter in Encounter.objects.select_for_update().filter(pk=encounter_id).only("languages"):
        encounter.languages = sorted({*encounter.languages, language})
        encounter.save(update_fields=["languages"])
