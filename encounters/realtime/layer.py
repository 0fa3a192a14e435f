"""The channel layer of a server that runs as a single process."""

import time
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 5


class LocalChannelLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The stock layer looks through every channel on each message, so one busy table slows all the rest."""

    _next_sweep = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Sending never waits, so it needs none of the tasks that the stock layer starts, one a socket."""
        self.require_valid_group_name(group)
        self._clean_expired()
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        now = time.monotonic()
        if now >= self._next_sweep:
            self._next_sweep = now + SWEEP_SECONDS
            super()._clean_expired()
