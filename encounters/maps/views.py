"""What a page fetches for its map, and the upload of one."""

import json
from pathlib import PurePath

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from encounters.access import Role, Viewer, encounter_for
from encounters.commands import mapping
from encounters.commands.pipeline import lock_fight
from encounters.maps import importing
from encounters.realtime import streams
from encounters.realtime.streams import BOOKMARK
from encounters.screens import prompts, questions
from encounters.screens.forms.reading import Reader, cells
from encounters.screens.map import overlays, tiles
from encounters.screens.map.overlays import Overlay
from encounters.screens.rendering import Renderer
from encounters.store.loaded import LoadedFight
from encounters.store.maps import library, limits, saved_maps
from encounters.text import typed
from encounters.web import throttle
from encounters.web.refusals import refused
from rules.engine.board.measure import measurements
from rules.engine.board.routes import find_route
from rules.engine.state.fight import Board
from rules.engine.values.geometry import Space
from rules.engine.values.text import Refusal, _

_FOR_GOOD = "private, max-age=31536000, immutable"


def _open(request: HttpRequest, encounter_id: int, role: Role) -> tuple[LoadedFight, Viewer, Board]:
    encounter, viewer = encounter_for(request, encounter_id, role)
    loaded = LoadedFight(encounter)
    if (board := loaded.play.load().board) is None:
        raise Http404
    return loaded, viewer, board


def _is_hasty(loaded: LoadedFight, viewer: Viewer) -> bool:
    """Finding a path takes time, and a drag asks for one at each cell."""
    asker = f"{loaded.campaign.pk}:{streams.stream_of(viewer)}"
    return not throttle.allow("measures", asker, limit=300, seconds=10)


@require_safe
def dialog(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, _viewer = encounter_for(request, encounter_id)
    board = LoadedFight(encounter).play.load().board
    view = {
        "board": board,
        "library": encounter.campaign.maps.values_list("pk", "name"),
        "scales": board and not encounter.campaign.game.measure.metres,
        "megabytes": limits.MAX_MEGABYTES,
        "cells": limits.MAX_CELLS,
    }
    return HttpResponse(Renderer(encounter, "gm").html("../maps/dialog", view))


@require_POST
def upload(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, viewer = encounter_for(request, encounter_id)
    if not throttle.allow("maps", str(encounter.campaign.owner_id), limit=20, seconds=60):
        return throttle.too_many(request)
    try:
        across = typed.number(request.POST, "across", 1, limits.MAX_CELLS)
        with typed.beside("file"):
            if (file := request.FILES.get("file")) is None:
                raise Refusal(_("Choose a file."))
            limits.check_weight(file.size or 0)
            name, source = file.name or "", file.read()
            plan, tiled = importing.read(name, source, across)
        with lock_fight(encounter.pk) as locked:
            mapping.lay(
                locked,
                plan,
                tiled,
                fogged=bool(request.POST.get("fogged")),
                sight=bool(request.POST.get("sight")),
            )
            library.keep(locked.campaign, PurePath(name).stem, plan, tiled, source)
    except Refusal as refusal:
        return refused(LoadedFight(encounter), viewer, refusal)
    return HttpResponse(
        status=204, headers={BOOKMARK: json.dumps(streams.bookmark(locked.encounter, viewer))}
    )


@require_safe
def tile(request: HttpRequest, encounter_id: int, role: Role, column: int, row: int) -> HttpResponse:
    """Always under the fog as it lies now, whichever version is asked for."""
    loaded, viewer, board = _open(request, encounter_id, role)
    picture, fog = saved_maps.picture(encounter_id, board.terrain.key), board.fog
    viewers_fog = None if viewer.is_gm or not board.has_fog else fog
    offered = tiles.shown(picture, viewers_fog) if picture else []
    shown = next((each for each in offered if (each.column, each.row) == (column, row)), None)
    if picture is None or shown is None:
        raise Http404
    stored = get_object_or_404(loaded.encounter.map_tiles, picture=picture.key, column=column, row=row)
    webp = tiles.burnt(bytes(stored.webp), picture, shown, viewers_fog) if viewers_fog else bytes(stored.webp)
    caching = _FOR_GOOD if request.GET.get("v") == shown.version else "no-store"
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": caching})


@require_safe
def measure(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    """The path that a token is being dragged along, or with none named the ruler."""
    loaded, viewer, board = _open(request, encounter_id, role)
    if _is_hasty(loaded, viewer):
        return throttle.too_many(request)
    lens, data = loaded.lens(viewer), request.GET
    try:
        start, end = Space(*mapping.cell(board, data, "from")), Space(*mapping.cell(board, data, "to"))
        mover = mapping.own_fighter(loaded, viewer, board, data) if "who" in data else None
    except Refusal as refusal:
        return refused(loaded, viewer, refusal)
    span = board.span(mover) if mover else 1
    sketch = overlays.of_ruler(board, Space(*start.cell, span), Space(*end.cell, span))
    try:
        if mover:
            route = find_route(board, mover, [*cells(data, "via"), end.cell])
            sketch = overlays.of_surveys(
                board, lens, mover, [loaded.game.measure.of_route(board, mover, route)]
            )
    except Refusal as refusal:
        # The GM goes through walls, in a straight line.
        if not viewer.is_gm:
            sketch.words, sketch.refused = lens.text(refusal.reason), True
    return JsonResponse({"sketch": Renderer(loaded.encounter, role).html("../maps/sketch", sketch)})


@require_POST
def survey(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    """For a form being filled in: what to draw on the map, and what the map puts in each input."""
    loaded, viewer, board = _open(request, encounter_id, role)
    if _is_hasty(loaded, viewer):
        return throttle.too_many(request)
    lens, inputs = loaded.lens(viewer), dict[str, list[str]]()
    try:
        question = questions.locate(loaded, viewer, request.POST).question
        reader, actor = Reader(lens, request.POST), board.fight[question.who.id]
        question.read(value := reader.read(question.form()))
        found = measurements(board.fight, actor, value) if question.role == "intention" else []
    except Refusal:
        # The form's own preview gives the reason.
        sketch = Overlay()
    else:
        sketch, widget_builder = (
            overlays.of_surveys(board, lens, actor, found),
            prompts.widget_builder(board.fight, lens),
        )
        for each, sources in zip(found, reader.sources, strict=False):
            for name in each.values.keys() & sources.keys():
                field, path = sources[name]
                inputs[path] = [
                    sent for _name, sent in widget_builder.draw(field, each.values[name], path).submitted()
                ]
    return JsonResponse(
        {"sketch": Renderer(loaded.encounter, role).html("../maps/sketch", sketch), "inputs": inputs}
    )
