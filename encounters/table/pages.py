"""The pages of a table, and the fetches that keep an open one whole."""

import json

from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encounters.access import Role, Viewer, campaign_for, encounter_for
from encounters.commands import roster
from encounters.models import Campaign, Encounter, LogEntry
from encounters.play_by_post import visits
from encounters.realtime import streams
from encounters.realtime.streams import BOOKMARK
from encounters.screens import log, parts
from encounters.screens.rendering import Part, Renderer
from encounters.store import free_play
from encounters.store.loaded import LoadedFight
from encounters.text.pages import language
from rules.engine.values.phrases import round_name


@require_safe
def table(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    if role == "gm" and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    encounter, viewer = encounter_for(request, encounter_id, role)
    encounter = roster.with_the_party(encounter)
    snapshot, renderer = LoadedFight(encounter).snapshot(), Renderer(encounter, role)
    entries = log.page(log.readable(encounter, viewer), snapshot.lens(viewer))
    log.abridged(entries.lines)
    context = {
        **renderer.context,
        "encounter": encounter,
        "game": encounter.campaign.game,
        "viewer": viewer,
        "log_title": _("Log") if encounter.is_free_play else _("Combat log"),
        "order_title": _("At the table") if encounter.is_free_play else _("Order of play"),
        "parts": renderer.page([*parts.page_parts(snapshot, viewer), Part("log", "log", entries)]),
        "notices": encounter.campaign.game.notices(snapshot.fight.options),
        "missed_fight": visits.missed_fight(encounter, viewer),
        **visits.news(encounter, viewer),
        "bookmark": json.dumps(streams.bookmark(encounter, viewer)),
        "socket": f"/live/{encounter.campaign_id}/{role}/{language()}/{encounter.pk}/",
    }
    return render(request, f"table/pages/{role}.html", context)


@require_safe
def refetch(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    """Every part of the page, with the log back to the oldest entry that the page holds."""
    encounter, viewer = encounter_for(request, encounter_id, role)
    snapshot, entries = LoadedFight(encounter).snapshot(), log.readable(encounter, viewer)
    oldest = log.number_of(entries, request.GET.get("oldest", ""))
    size = entries.filter(number__gte=oldest).count() if oldest else 0
    page = log.page(entries, snapshot.lens(viewer), max(log.PAGE, min(size, log.MAX_REFETCHED)))
    log.abridged(page.lines)
    html = Renderer(encounter, role).swaps([*parts.page_parts(snapshot, viewer), Part("log", "log", page)])
    return HttpResponse(html, headers={BOOKMARK: json.dumps(streams.bookmark(encounter, viewer))})


@require_safe
def log_page(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    """One round of the log; or, with `before`, the entries that come before those a page holds."""
    encounter, viewer = encounter_for(request, encounter_id, role)
    if encounter.is_free_play and "before" not in request.GET:
        return redirect("story", encounter.campaign_id, role)
    lens, entries = LoadedFight(encounter).lens(viewer), log.readable(encounter, viewer)
    rounds = {str(number): number for number in range(1, max(1, encounter.round) + 1)}
    before, shown = request.GET.get("before"), rounds.get(request.GET.get("round", ""))
    if before is None:
        shown = shown or _latest_played(entries, len(rounds))
    else:
        if not (number := log.number_of(entries, before)):
            raise Http404
        entries = entries.filter(number__lt=number)
    if shown:
        entries = entries.filter(round__lte=1) if shown == 1 else entries.filter(round=shown)
    renderer = Renderer(encounter, role)
    page = log.page(entries, lens, log.PAGE * 4, f"round={shown}&") if shown else log.page(entries, lens)
    if before is not None:
        return HttpResponse(renderer.html("earlier", page))
    context = {
        **renderer.context,
        "encounter": encounter,
        "rounds": rounds.values(),
        "shown": shown,
        "title": round_name(shown or 1),
        "log": renderer.html("log", page),
    }
    return render(request, "table/pages/rounds.html", context)


def _latest_played(entries: QuerySet[LogEntry], current: int) -> int:
    """A round that has only its heading so far gives nothing to read or to copy."""
    has_begun = current == 1 or entries.filter(round=current, undone=False).count() > 1
    return current if has_begun else current - 1


@require_safe
def lobby(request: HttpRequest, campaign_id: int, role: Role) -> HttpResponse:
    """The campaign's table: the fight under way, or else free play. With `from`, only its address, if new."""
    if role == "gm" and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    campaign, viewer = campaign_for(request, campaign_id, role)
    watching = request.GET.get("from")
    encounter_id = _fight_for(campaign, viewer, watching)
    # Someone who has opened a past fight to read it is called away only by a new one.
    if encounter_id is None and "reading" not in request.GET:
        encounter_id = free_play.find(campaign) or free_play.find_or_create(campaign)
    address = reverse("table", args=[encounter_id, role]) if encounter_id else ""
    if watching is None and address:
        return redirect(address)
    return HttpResponse("" if str(encounter_id) == watching else address, content_type="text/plain")


def _fight_for(campaign: Campaign, viewer: Viewer, watching: str | None) -> int | None:
    """One that their characters are in, if any; and the one they are watching, where that will do."""
    under_way = campaign.encounters.filter(stage__in=Encounter.UNDER_WAY).values_list("pk", flat=True)
    fights = list(under_way.filter(heroes__seat=viewer.seat)) if viewer.seat else []
    fights = fights or list(under_way)
    return next((fight for fight in fights if str(fight) == watching), fights[0] if fights else None)
