"""A player's home page: their fights in every campaign, those that wait for them first."""

from dataclasses import dataclass
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from encounters.access import seats_of
from encounters.models import Encounter, Seat
from encounters.play_by_post.visits import past_fights
from encounters.text.pages import language
from encounters.web import links


@dataclass(frozen=True)
class Engagement:
    """A fight in progress that a seat has characters in."""

    encounter: Encounter
    awaited: list[str]
    since: datetime | None


def engagements(seat: Seat) -> list[Engagement]:
    characters = list(seat.characters.filter(encounter__stage__in=Encounter.UNDER_WAY))
    fights = Encounter.objects.filter(pk__in=[each.encounter_id for each in characters]).defer(
        "position", "streams"
    )
    found = []
    for fight in fights:
        awaited = [each for each in characters if each.encounter_id == fight.pk and each.uid in fight.awaited]
        since = min((fight.awaited[each.uid][1] for each in awaited), default=None)
        moment = None if since is None else datetime.fromtimestamp(since, UTC)
        found.append(Engagement(fight, [each.name for each in awaited], moment))
    return sorted(found, key=lambda each: not each.awaited)


def feed_key(seat: Seat) -> str:
    """Made from the seat's token, so that it dies with it, but no use for sitting in the seat."""
    return salted_hmac("feed", "", secret=seat.token, algorithm="sha256").hexdigest()[:32]


@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    seats = [
        (
            seat,
            engagements(seat),
            past_fights(seat),
            links.absolute(request, reverse("feed", args=[seat.pk, feed_key(seat), language()])),
        )
        for seat in seats_of(request)
    ]
    seats.sort(key=lambda each: not any(fight.awaited for fight in each[1]))
    return render(request, "bypost/waiting.html", {"seats": seats})
