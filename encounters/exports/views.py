"""The addresses of a forum post and of a download."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encounters.access import GM, SPECTATOR, Role, Viewer, encounter_for
from encounters.exports.formats import FORMATS
from encounters.exports.transcript import Selection, chapters
from encounters.models import Encounter
from encounters.text.catalogue import LANGUAGES
from encounters.text.pages import language

T = TypeVar("T")

PLAIN = "text/plain; charset=utf-8"


class _BadChoice(Exception):
    pass


def audiences(encounter: Encounter, viewer: Viewer) -> dict[str, Viewer]:
    """The views that someone may export. The first is the default, so no secret is posted by accident."""
    if not viewer.is_gm:
        return {str(viewer.seat.pk) if viewer.seat else "spectators": viewer}
    players = {str(seat.pk): Viewer("play", seat) for seat in encounter.campaign.seats.all()}
    return {"spectators": SPECTATOR, **players, "gm": GM}


@require_safe
def export(request: HttpRequest, encounter_id: int, role: Role, *, as_post: bool) -> HttpResponse:
    encounter, viewer = encounter_for(request, encounter_id, role)
    try:
        selection = _selection(request, encounter, viewer)
        spoken = _choice(request, "language", {code: code for code in LANGUAGES}) or language()
        wanted = _choice(request, "format", FORMATS) or FORMATS["bbcode"]
    except _BadChoice as error:
        return HttpResponse(str(error), status=400, content_type=PLAIN)
    with translation.override(spoken):
        if as_post:
            selection = replace(selection, round=selection.round or max(1, encounter.round), whispers=False)
            post = FORMATS["bbcode"].write(encounter, chapters(encounter, selection))
            return HttpResponse(post, content_type=PLAIN)
        text = wanted.write(encounter, chapters(encounter, replace(selection, undone=wanted.is_record)))
    stem = slugify(f"{encounter.name} {selection.round or ''}") or "log"
    return HttpResponse(
        text,
        content_type=f"{wanted.media_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{stem}.{wanted.suffix}")},
    )


def _selection(request: HttpRequest, encounter: Encounter, viewer: Viewer) -> Selection:
    allowed = audiences(encounter, viewer)
    if not viewer.is_gm and request.GET.get("audience", "") not in {"", *allowed}:
        raise PermissionDenied
    audience = _choice(request, "audience", allowed) or next(iter(allowed.values()))
    rounds = {str(number): number for number in range(1, max(1, encounter.round) + 1)}
    return Selection(viewer, audience, _choice(request, "round", rounds))


def _choice(request: HttpRequest, name: str, choices: Mapping[str, T]) -> T | None:
    value = request.GET.get(name, "")
    if value and value not in choices:
        message = _("There is no “%(value)s” to choose for “%(name)s”. Reload the page, and choose again.")
        raise _BadChoice(message % {"value": value[:40], "name": name})
    return choices.get(value)
