"""On SQLite, one transaction at a time may write. Long work is done in many, and lets others in between."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# A writer that waits for SQLite's lock sleeps about as long as it has waited, up to a tenth of a second.
SHORTEST_PAUSE_SECONDS = 0.005
LONGEST_PAUSE_SECONDS = 0.11


@contextmanager
def brief_transaction() -> Iterator[None]:
    """Followed by a pause in which any writer that it kept waiting wakes up."""
    with transaction.atomic():
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - start + SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS))
