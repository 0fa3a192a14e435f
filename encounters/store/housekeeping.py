"""Clearing away rows that have served their purpose, in a server that may run for months."""

import logging
import time
from datetime import timedelta

from channels.db import database_sync_to_async
from django.contrib.sessions.models import Session
from django.db import Error
from django.utils import timezone

from encounters.models import Receipt

EVERY_SECONDS = 3600
# Far longer than a page waits before it sends a command again, even one left open overnight.
RECEIPTS_KEPT = timedelta(days=7)

logger = logging.getLogger(__name__)

_due = 0.0


async def do_if_due() -> None:
    global _due  # noqa: PLW0603
    if time.monotonic() >= _due:
        _due = time.monotonic() + EVERY_SECONDS
        try:
            await database_sync_to_async(tidy)()
        except Error as error:
            logger.warning("Old rows were not cleared away: %s", error)


def tidy() -> None:
    now = timezone.now()
    Receipt.objects.filter(encounter__updated_at__lt=now - RECEIPTS_KEPT).delete()
    Session.objects.filter(expire_date__lt=now).delete()
