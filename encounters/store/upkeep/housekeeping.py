"""Clearing away rows that have served their purpose, in a server that may run for months."""

import logging
import time
from contextlib import closing
from datetime import timedelta
from threading import Thread

from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.utils import timezone

from encounters.models import Receipt
from encounters.store.upkeep import erasing

EVERY_SECONDS = 3600
# Far longer than a page waits before it sends a command again, even one left open overnight.
RECEIPTS_KEPT = timedelta(days=7)

logger = logging.getLogger(__name__)

_due = 0.0


def start_if_due() -> None:
    """In a thread of its own, since erasing a large campaign takes many seconds."""
    global _due  # noqa: PLW0603
    if time.monotonic() >= _due:
        _due = time.monotonic() + EVERY_SECONDS
        Thread(target=_try_to_tidy, name="housekeeping", daemon=True).start()


def _try_to_tidy() -> None:
    try:
        with closing(connection):
            tidy()
    except Error as error:
        logger.warning("Old rows were not cleared away: %s", error)


def tidy() -> None:
    now = timezone.now()
    erasing.delete_gradually(Receipt.objects.filter(encounter__updated_at__lt=now - RECEIPTS_KEPT))
    Session.objects.filter(expire_date__lt=now).delete()
    erasing.erase_remains()
