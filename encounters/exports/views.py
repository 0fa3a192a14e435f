"""The addresses of a forum post, of a download, and of the campaign's story."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import formats, timezone, translation
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encounters.access import GM, SPECTATOR, Role, Viewer, campaign_for, encounter_for
from encounters.exports import story
from encounters.exports.formats import FORMATS, Format, posts
from encounters.exports.transcript import Selection, chapters
from encounters.models import Campaign, Encounter
from encounters.screens.rendering import Renderer
from encounters.text.catalogue import LANGUAGES
from encounters.text.pages import language

T = TypeVar("T")

PLAIN = "text/plain; charset=utf-8"
STORY_PAGE = 400


class _BadChoice(Exception):
    pass


def audiences(campaign: Campaign, viewer: Viewer) -> dict[str, Viewer]:
    """The views that someone may export. The first is the default, so no secret is posted by accident."""
    if not viewer.is_gm:
        return {str(viewer.seat.pk) if viewer.seat else "spectators": viewer}
    players = {str(seat.pk): Viewer("play", seat) for seat in campaign.seats.all()}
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
            (chapter,) = chapters(encounter, selection)
            return _post(request, posts(encounter, chapter, working=not request.GET.get("story")))
        text = wanted.write(encounter, chapters(encounter, replace(selection, undone=wanted.is_record)))
    return _download(text, wanted, f"{encounter.title} {selection.round or ''}")


def _post(request: HttpRequest, parts: list[str]) -> HttpResponse:
    part = {str(number): each for number, each in enumerate(parts, 1)}.get(request.GET.get("part") or "1")
    if part is None:
        raise Http404
    return HttpResponse(part, content_type=PLAIN, headers={"X-Parts": str(len(parts))})


@require_safe
def read_story(request: HttpRequest, campaign_id: int, role: Role) -> HttpResponse:
    """One day at a time, the latest unless another is asked for."""
    campaign, viewer = campaign_for(request, campaign_id, role)
    entries = story.readable(campaign, viewer).filter(undone=False)
    days = {day.isoformat(): day for day in story.days(entries)}
    day = days.get(request.GET.get("day", "")) or max(days.values(), default=timezone.localdate())
    page = Paginator(entries.filter(created_at__date=day), STORY_PAGE).get_page(request.GET.get("page"))
    passages = [
        (encounter, Renderer(encounter, role).html("entries", [line for _time, line in lines]))
        for encounter, _round, lines in story.passages(campaign, page, viewer)
    ]
    days_in_words = [(key, formats.date_format(each)) for key, each in reversed(days.items())]
    context = {
        "campaign": campaign,
        "role": role,
        "days": days_in_words,
        "day": day.isoformat(),
        "page": page,
        "passages": passages,
    }
    return render(request, "exports/story.html", context)


@require_safe
def export_story(request: HttpRequest, campaign_id: int, role: Role) -> HttpResponse:
    campaign, viewer = campaign_for(request, campaign_id, role)
    try:
        audience = _audience(request, campaign, viewer)
        spoken = _choice(request, "language", {code: code for code in LANGUAGES}) or language()
        wanted = _choice(request, "format", FORMATS) or FORMATS["bbcode"]
        first, last = _day(request, "from"), _day(request, "to")
    except _BadChoice as error:
        return HttpResponse(str(error), status=400, content_type=PLAIN)
    if first and last and first > last:
        first, last = last, first
    entries = story.readable(campaign, viewer, audience)
    entries = entries.filter(created_at__date__range=(first or date.min, last or date.max))
    with translation.override(spoken):
        told = story.chapters(
            campaign, entries if wanted.is_record else entries.filter(undone=False), audience
        )
        text = wanted.write(Encounter(campaign=campaign, name=campaign.name), told)
    return _download(text, wanted, f"{campaign.name} {first or ''} {last if last and last != first else ''}")


def _day(request: HttpRequest, name: str) -> date | None:
    value = request.GET.get(name, "")
    try:
        return date.fromisoformat(value) if value else None
    except ValueError:
        raise _BadChoice(_("“%(value)s” is not a date such as 2026-03-14.") % {"value": value[:40]}) from None


def _download(text: str, wanted: Format, name: str) -> HttpResponse:
    stem = slugify(name) or "log"
    return HttpResponse(
        text,
        content_type=f"{wanted.media_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{stem}.{wanted.suffix}")},
    )


def _audience(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> Viewer:
    allowed = audiences(campaign, viewer)
    if not viewer.is_gm and request.GET.get("audience", "") not in {"", *allowed}:
        raise PermissionDenied
    return _choice(request, "audience", allowed) or next(iter(allowed.values()))


def _selection(request: HttpRequest, encounter: Encounter, viewer: Viewer) -> Selection:
    audience = _audience(request, encounter.campaign, viewer)
    rounds = {str(number): number for number in range(1, max(1, encounter.round) + 1)}
    return Selection(viewer, audience, _choice(request, "round", rounds))


def _choice(request: HttpRequest, name: str, choices: Mapping[str, T]) -> T | None:
    value = request.GET.get(name, "")
    if value and value not in choices:
        message = _("There is no “%(value)s” to choose for “%(name)s”. Reload the page, and choose again.")
        raise _BadChoice(message % {"value": value[:40], "name": name})
    return choices.get(value)
