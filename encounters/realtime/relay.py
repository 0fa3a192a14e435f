"""The channel layer of a server that runs as several processes."""

import asyncio
import contextlib
import contextvars
import logging
import secrets
from typing import Any
from urllib.parse import urlsplit

from channels_redis.pubsub import RedisPubSubChannelLayer

from encounters.realtime.layer import LocalChannelLayer

PROBE_SECONDS = 2
TIMEOUT_SECONDS = 5
RETRY_SECONDS = 0.5
MAX_WAITING = 2000
EVERY_PROCESS = "processes"

logger = logging.getLogger(__name__)


class RelayedChannelLayer(LocalChannelLayer):
    """Keeps its groups in memory, and copies each group message to the other processes through Redis.

    So no socket and no command ever waits for Redis, and an outage has one subscription to restore.
    """

    def __init__(self, url: str, **options: Any) -> None:
        super().__init__(**options)
        host = {"address": url, "socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
        # Redis shares its channels among all its databases, and two sites must not hear each other.
        prefix = f"riposte.{urlsplit(url).path.strip('/') or 0}."
        self._redis = RedisPubSubChannelLayer(hosts=[host], prefix=prefix)
        self._name = secrets.token_hex(8)
        self._link: asyncio.Task[None] | None = None
        self._is_linked = self._is_reported = self._has_gap = False

    def may_have_missed(self) -> bool:
        """Whether another process could have gone unheard since this was last asked."""
        had_gap, self._has_gap = self._has_gap, False
        return had_gap or not self._is_linked

    async def group_add(self, group: str, channel: str) -> None:
        self._start()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        self._start()
        with contextlib.suppress(asyncio.QueueFull):
            self._outbox.put_nowait({"from": self._name, "group": group, "message": message})
        await super().group_send(group, message)

    def _start(self) -> None:
        if self._link is None or self._link.done():
            self._outbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue(MAX_WAITING)
            self._link = asyncio.create_task(self._stay_linked(), context=contextvars.Context())

    async def _stay_linked(self) -> None:
        while True:
            try:
                channel = await self._redis.new_channel()
                await self._redis.group_add(EVERY_PROCESS, channel)
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._speak())
                    both.create_task(self._listen(channel))
            except* Exception as errors:
                if not self._is_reported:
                    logger.warning("Redis does not answer, so pages poll instead: %r", errors.exceptions[0])
                self._is_linked, self._is_reported = False, True
            with contextlib.suppress(Exception):
                await self._redis.flush()
            self._outbox = asyncio.Queue(MAX_WAITING)
            await asyncio.sleep(RETRY_SECONDS)

    async def _speak(self) -> None:
        """A subscription gives no sign of having died, so an idle process sends probes, and hears its own."""
        envelope: dict[str, Any] = {}
        while True:
            await self._redis.group_send(EVERY_PROCESS, envelope)
            try:
                async with asyncio.timeout(PROBE_SECONDS):
                    envelope = await self._outbox.get()
            except TimeoutError:
                envelope = {}

    async def _listen(self, channel: str) -> None:
        while True:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                envelope = await self._redis.receive(channel)
            if not self._is_linked:
                if self._is_reported:
                    logger.warning("Redis answers again.")
                self._is_linked, self._is_reported, self._has_gap = True, False, True
            if envelope and envelope["from"] != self._name:
                await super().group_send(envelope["group"], envelope["message"])
