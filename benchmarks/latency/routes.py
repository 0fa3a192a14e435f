"""The site's routes, and two that exist only on the benchmark's own server."""

import random
from types import SimpleNamespace

from channels.layers import get_channel_layer
from django.http import HttpRequest, HttpResponse
from django.urls import path

from encounters.realtime import groups
from encounters.store import locked
from tabletop import urls

FIXED_PUSH = groups.frame(floor="x" * 2035)


async def floor(request: HttpRequest, encounter_id: int) -> HttpResponse:
    """The least that a command could do: no sign-in, no database, no rules and no template."""
    for stream in ("gm", "public"):
        await get_channel_layer().group_send(groups.stream_group(encounter_id, stream, "en"), FIXED_PUSH)
    return HttpResponse(status=204)


def seed_dice(seed: int) -> None:
    """Tables that are compared must play the same fight, or their difference would be the dice's."""
    vars(locked)["secrets"] = SimpleNamespace(randbelow=random.Random(seed).randrange)


def seed(request: HttpRequest, number: int) -> HttpResponse:
    seed_dice(number)
    return HttpResponse(status=204)


urlpatterns = [
    path("bench/floor/<int:encounter_id>/", floor),
    path("bench/seed/<int:number>/", seed),
    *urls.urlpatterns,
]
