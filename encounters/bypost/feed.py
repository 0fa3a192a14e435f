"""A seat's private Atom feed: an entry for each fight that waits for it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encounters import links
from encounters.bypost.waiting import engagements, feed_key
from encounters.models import Seat
from encounters.words.catalogue import LANGUAGES


@require_safe
def feed(request: HttpRequest, seat_id: int, key: str, language: str) -> HttpResponse:
    seat = get_object_or_404(Seat.objects.select_related("campaign"), pk=seat_id)
    if not constant_time_compare(key, feed_key(seat)) or language not in LANGUAGES:
        raise Http404
    with translation.override(language):
        atom = Atom1Feed(
            title=_printable(f"{seat.campaign.name} · {seat.name}"),
            link=links.absolute(request, reverse("waiting")),
            description="",
            language=language,
            author_name="Riposte",
            feed_guid=links.absolute(request, f"/feeds/{seat.pk}/"),
        )
        for fight in engagements(seat):
            if fight.since:
                address = links.absolute(request, reverse("table", args=[fight.encounter.pk, "play"]))
                title = _("“%(fight)s” waits for %(who)s")
                title = _printable(title % {"fight": fight.encounter.name, "who": ", ".join(fight.awaited)})
                # Each new wait is a new entry, so that a feed reader announces it.
                entry_id = f"{address}#{int(fight.since.timestamp())}"
                atom.add_item(title, address, escape(title), unique_id=entry_id, updateddate=fight.since)
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _printable(words: str) -> str:
    """XML cannot hold control characters."""
    return "".join(max(character, " ") for character in words)
