"""A seat's private Atom feed: an entry for each fight that waits for it, and for the latest to have ended."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encounters.models import Seat
from encounters.play_by_post.visits import past_fights
from encounters.play_by_post.waiting import engagements, feed_key
from encounters.text.catalogue import LANGUAGES
from encounters.web import links

MAX_PAST_FIGHTS = 10
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@require_safe
def feed(request: HttpRequest, seat_id: int, key: str, language: str) -> HttpResponse:
    seat = get_object_or_404(Seat.objects.select_related("campaign"), pk=seat_id, campaign__erase_at=None)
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
        for past in past_fights(seat)[:MAX_PAST_FIGHTS]:
            address = links.absolute(request, reverse("table", args=[past.pk, "play"]))
            title = _printable(_("“%(fight)s” has ended") % {"fight": past.name})
            atom.add_item(
                title, address, escape(title), unique_id=f"{address}#end", updateddate=past.updated_at
            )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _printable(words: str) -> str:
    return _NOT_IN_XML.sub(" ", words)
