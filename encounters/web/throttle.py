"""Rate limits. With Redis, every process shares their counts."""

import hashlib
import ipaddress
import logging
from functools import cache
from time import monotonic
from types import SimpleNamespace

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

PAUSE_SECONDS = 5
SWEEP_SECONDS = 30

logger = logging.getLogger(__name__)

_outage = SimpleNamespace(until=0.0)


class _LocalStorage(MemoryStorage):
    """The stock one starts a thread for nearly every count, to sweep away those that have expired."""

    _next_sweep = 0.0

    def _MemoryStorage__schedule_expiry(self) -> None:  # noqa: N802
        if monotonic() >= self._next_sweep:
            self._next_sweep = monotonic() + SWEEP_SECONDS
            super()._MemoryStorage__schedule_expiry()  # type: ignore[misc]


@cache
def limiter() -> FixedWindowRateLimiter:
    if url := settings.REDIS_URL:
        storage = RedisStorage(url, key_prefix="riposte:throttle", socket_connect_timeout=1, socket_timeout=1)
        return FixedWindowRateLimiter(storage)
    return FixedWindowRateLimiter(_LocalStorage())


def allow(bucket: str, who: str, *, limit: int, seconds: int) -> bool:
    """Count one attempt by `who`, and say whether it is among the first `limit` of this period."""
    scale = settings.RIPOSTE_RATE_LIMITS
    if scale is None or monotonic() < _outage.until:
        return True
    allowance = RateLimitItemPerSecond(max(1, int(limit * scale)), seconds)
    try:
        # Hashed, because `who` may be typed text or a secret.
        return limiter().hit(allowance, bucket, hashlib.sha256(who.encode()).hexdigest()[:32])
    except Exception as error:
        # Losing the counts must not stop a game, nor slow each command by a time-out.
        _outage.until = monotonic() + PAUSE_SECONDS
        logger.warning("Rate limits are not being applied: %s", error)
        return True


def client_address(request: HttpRequest) -> str:
    peer: str = request.META.get("REMOTE_ADDR", "")
    if settings.RIPOSTE_URL and is_private(peer):
        # The proxy appends the address it saw. Anything before that is the client's own claim.
        return request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip() or peer
    return peer


def is_private(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_private
    except ValueError:
        return False


def too_many(request: HttpRequest) -> HttpResponse:
    """A 429 page, or for htmx one sentence that replaces nothing."""
    if "HX-Request" in request.headers:
        return HttpResponse(
            _("Too many attempts. Wait a moment, then try again."),
            status=429,
            content_type="text/plain; charset=utf-8",
            headers={"HX-Reswap": "none"},
        )
    return render(request, "429.html", status=429)
