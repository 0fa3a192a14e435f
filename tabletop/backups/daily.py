"""A copy of the embedded database on each day that the server runs."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event, Thread

from django.conf import settings
from django.db import connection

from tabletop.backups import copies

OCCASION = "daily"
SECONDS_BETWEEN_LOOKS = 600
SECONDS_A_DAY = 86_400

logger = logging.getLogger(__name__)


@contextmanager
def copying() -> Iterator[None]:
    """In a thread, so that neither a start nor a table waits for a large copy."""
    stopped = Event()
    if settings.RIPOSTE_DAILY_COPIES and connection.vendor == "sqlite":
        Thread(target=_keep_copying, args=[stopped], name="daily-copy", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _keep_copying(stopped: Event) -> None:
    while not stopped.is_set():
        try:
            copy_if_due()
        except (copies.BackupError, OSError, sqlite3.Error) as error:
            logger.warning("The daily copy of the database was not made: %s", error)
        stopped.wait(SECONDS_BETWEEN_LOOKS)


def copy_if_due() -> None:
    """Old copies go only once a new one is whole, so a damaged database pushes no good one out."""
    now, folder = datetime.now(UTC), settings.RIPOSTE_DATA / "backups"
    if any(folder.glob(f"{OCCASION}-{now:%Y%m%d}-*.sqlite3")) or not _has_a_campaign():
        return
    # A server that is stopped in mid-copy leaves its draft.
    for draft in folder.glob(f"{copies.DRAFT_PREFIX}*"):
        if now.timestamp() - draft.stat().st_mtime > SECONDS_A_DAY:
            shutil.rmtree(draft)
    copies.back_up(copies.automatic_name(OCCASION))
    copies.prune(folder, OCCASION, settings.RIPOSTE_DAILY_COPIES)


def _has_a_campaign() -> bool:
    """A new server's one copy of the day must not be of nothing."""
    with copies.connect(copies.live_database()) as database:
        return bool(database.execute("SELECT 1 FROM encounters_campaign").fetchone())
