"""Sends the stored notices, from threads of its own, so that no command ever waits for a service."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from threading import Event, Semaphore, Thread

from django.db import Error, connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from encounters.models import Notice, Subscription, Webhook
from encounters.notifications import discord, outbound, web_push

SECONDS_BETWEEN_LOOKS = 1
MAX_AT_ONCE = 8
LEASE = timedelta(minutes=5)
"""A notice whose process died is taken again after this."""
RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 4 * 3600)

logger = logging.getLogger(__name__)


@contextmanager
def sending() -> Iterator[None]:
    stopped = Event()
    Thread(target=_keep_sending, args=[stopped], name="notices", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _keep_sending(stopped: Event) -> None:
    free = Semaphore(MAX_AT_ONCE)

    def work(notice: Notice) -> None:
        with suppress(Error), closing(connection):
            send(notice)
        free.release()

    while not stopped.wait(SECONDS_BETWEEN_LOOKS):
        # While the database is down, every command says so.
        with suppress(Error), closing(connection):
            for notice in due():
                if take(notice):
                    free.acquire()
                    Thread(target=work, args=[notice], daemon=True).start()


def due() -> list[Notice]:
    """A channel's posts go in order, so each waits for the rounds before it."""
    earlier = Notice.objects.filter(
        webhook=OuterRef("webhook"), kind=Notice.Kind.ROUND, pk__lt=OuterRef("pk"), due_at__isnull=False
    )
    return list(Notice.objects.filter(due_at__lte=timezone.now()).exclude(Exists(earlier))[: 4 * MAX_AT_ONCE])


def take(notice: Notice) -> bool:
    """Of several processes that saw it due, one alone changes its time."""
    return bool(
        Notice.objects.filter(pk=notice.pk, due_at=notice.due_at).update(due_at=timezone.now() + LEASE)
    )


def send(notice: Notice) -> None:
    row = Notice.objects.filter(pk=notice.pk)
    try:
        if notice.subscription:
            web_push.send(notice, notice.subscription)
        elif discord.is_premature(notice):
            row.delete()
        elif notice.webhook:
            discord.send(notice, notice.webhook)
    except outbound.Gone:
        Subscription.objects.filter(pk=notice.subscription_id or 0).delete()
        Webhook.objects.filter(pk=notice.webhook_id or 0).update(address="")
        Notice.objects.filter(webhook=notice.webhook_id or 0).delete()
    except outbound.NotNow as delay:
        failures = notice.failures + (delay.seconds is None)
        if failures <= len(RETRY_SECONDS):
            wait = timedelta(seconds=delay.seconds or RETRY_SECONDS[max(0, failures - 1)])
            row.update(failures=failures, due_at=timezone.now() + wait)
            return
        logger.warning("A notice was given up, since its service does not answer.")
    except Error:
        raise
    except Exception as error:
        # Only its kind: its words may hold an address.
        logger.warning("A notice could not be sent: %s", type(error).__name__)
    row.filter(kind=Notice.Kind.ROUND).update(due_at=None)
    row.exclude(kind=Notice.Kind.ROUND).delete()
