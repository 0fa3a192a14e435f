"""The channel layer of a server that runs as a single process."""

import time

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 5


class LocalChannelLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The stock layer looks through every channel on each message, so one busy table slows all the rest."""

    _next_sweep = 0.0

    def _clean_expired(self) -> None:
        now = time.monotonic()
        if now >= self._next_sweep:
            self._next_sweep = now + SWEEP_SECONDS
            super()._clean_expired()
