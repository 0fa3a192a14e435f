"""Rate limits, counted in the cache so that every process shares them."""

import hashlib
import ipaddress
import logging
import time
from time import monotonic
from types import SimpleNamespace

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

PAUSE_SECONDS = 5

logger = logging.getLogger(__name__)

_outage = SimpleNamespace(until=0.0)


def allow(bucket: str, who: str, *, limit: int, seconds: int) -> bool:
    """Count one attempt by `who`, and say whether it is among the first `limit` of this period."""
    scale = settings.RIPOSTE_RATE_LIMITS
    if scale is None or monotonic() < _outage.until:
        return True
    # Hashed, because `who` may be typed text or a secret.
    key = f"throttle:{bucket}:{hashlib.sha256(who.encode()).hexdigest()[:32]}:{int(time.time() // seconds)}"
    try:
        attempts = 1 if cache.add(key, 1, timeout=seconds + 1) else cache.incr(key)
    except ValueError:
        # The count expired between the two calls.
        return True
    except Exception as error:
        # Losing the cache must not stop a game, nor slow each command by a time-out.
        _outage.until = monotonic() + PAUSE_SECONDS
        logger.warning("Rate limits are not being applied: %s", error)
        return True
    return attempts <= max(1, limit * scale)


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
