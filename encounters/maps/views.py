"""What a page fetches for its map, and the upload of one."""

import json

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from encounters import throttle
from encounters.access import Role, Viewer, encounter_for
from encounters.live import streams
from encounters.live.room import Room
from encounters.live.sitting import sit
from encounters.maps import atlas, commands, importing, limits, sketches, tiles
from encounters.maps.sketches import Sketch
from encounters.table import prompts, questions, typed
from encounters.table.forms.reading import Reader, cells
from encounters.table.pages import BOOKMARK
from encounters.table.refusals import refused
from encounters.table.rendering import Renderer
from rules.engine.board.measure import measurements
from rules.engine.board.routes import find_route
from rules.engine.state.fight import Board
from rules.engine.values.geometry import Space
from rules.engine.values.text import Refusal, _

_FOR_GOOD = "private, max-age=31536000, immutable"


def _open(request: HttpRequest, encounter_id: int, role: Role) -> tuple[Room, Viewer, Board]:
    encounter, viewer = encounter_for(request, encounter_id, role)
    room = Room(encounter)
    if (board := room.play.load().board) is None:
        raise Http404
    return room, viewer, board


def _is_hasty(room: Room, viewer: Viewer) -> bool:
    """Finding a path takes time, and a drag asks for one at each cell."""
    asker = f"{room.campaign.pk}:{streams.stream_of(viewer)}"
    return not throttle.allow("measures", asker, limit=300, seconds=10)


@require_safe
def dialog(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, _viewer = encounter_for(request, encounter_id)
    board = Room(encounter).play.load().board
    view = {
        "board": board,
        "scales": board and not encounter.campaign.game.measure.metres,
        "megabytes": limits.MOST_MEGABYTES,
        "cells": limits.MOST_CELLS,
    }
    return HttpResponse(Renderer(encounter, "gm").html("../maps/dialog", view))


@require_POST
def upload(request: HttpRequest, encounter_id: int) -> HttpResponse:
    encounter, viewer = encounter_for(request, encounter_id)
    if not throttle.allow("maps", str(encounter.campaign.owner_id), limit=20, seconds=60):
        return throttle.too_many(request)
    try:
        across = typed.number(request.POST, "across", 1, limits.MOST_CELLS)
        with typed.beside("file"):
            if (file := request.FILES.get("file")) is None:
                raise Refusal(_("Choose a file."))
            limits.check_weight(file.size or 0)
            plan, mosaic = importing.read(file.name or "", file.read(), across)
        with sit(encounter.pk) as sitting:
            commands.lay(sitting, plan, mosaic, fogged=bool(request.POST.get("fogged")))
    except Refusal as refusal:
        return refused(Room(encounter), viewer, refusal)
    return HttpResponse(
        status=204, headers={BOOKMARK: json.dumps(streams.bookmark(sitting.encounter, viewer))}
    )


@require_safe
def tile(request: HttpRequest, encounter_id: int, role: Role, column: int, row: int) -> HttpResponse:
    """Always under the fog as it lies now, whichever version is asked for."""
    room, viewer, board = _open(request, encounter_id, role)
    picture, fog = atlas.picture(encounter_id, board.terrain.key), board.fog
    veil = None if viewer.is_gm or not board.layout.fog else fog
    offered = tiles.shown(picture, veil) if picture else []
    shown = next((each for each in offered if (each.column, each.row) == (column, row)), None)
    if picture is None or shown is None:
        raise Http404
    stored = get_object_or_404(room.encounter.map_tiles, picture=picture.key, column=column, row=row)
    webp = tiles.burnt(bytes(stored.webp), picture, shown, veil) if veil else bytes(stored.webp)
    caching = _FOR_GOOD if request.GET.get("v") == shown.version else "no-store"
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": caching})


@require_safe
def measure(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    """The path that a token is being dragged along, or with none named the ruler."""
    room, viewer, board = _open(request, encounter_id, role)
    if _is_hasty(room, viewer):
        return throttle.too_many(request)
    lens, data = room.lens(viewer), request.GET
    try:
        start, end = Space(*commands.cell(board, data, "from")), Space(*commands.cell(board, data, "to"))
        mover = commands.own_fighter(room, viewer, board, data) if "who" in data else None
    except Refusal as refusal:
        return refused(room, viewer, refusal)
    span = board.span(mover) if mover else 1
    sketch = sketches.of_ruler(board, Space(*start.cell, span), Space(*end.cell, span))
    try:
        if mover:
            route = find_route(board, mover, [*cells(data, "via"), end.cell])
            sketch = sketches.of_surveys(
                board, lens, mover, [room.game.measure.of_route(board, mover, route)]
            )
    except Refusal as refusal:
        # The GM goes through walls, in a straight line.
        if not viewer.is_gm:
            sketch.words, sketch.refused = lens.text(refusal.reason), True
    return JsonResponse({"sketch": Renderer(room.encounter, role).html("../maps/sketch", sketch)})


@require_POST
def survey(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    """For a form being filled in: what to draw on the map, and what the map puts in each input."""
    room, viewer, board = _open(request, encounter_id, role)
    if _is_hasty(room, viewer):
        return throttle.too_many(request)
    lens, inputs = room.lens(viewer), dict[str, list[str]]()
    try:
        question = questions.locate(room, viewer, request.POST).question
        reader, actor = Reader(lens, request.POST), board.fight[question.who.id]
        question.read(value := reader.read(question.form()))
        found = measurements(board.fight, actor, value) if question.role == "intention" else []
    except Refusal:
        # The form's own preview gives the reason.
        sketch = Sketch()
    else:
        sketch, artist = sketches.of_surveys(board, lens, actor, found), prompts.artist(board.fight, lens)
        for each, sources in zip(found, reader.sources, strict=False):
            for name in each.values.keys() & sources.keys():
                field, path = sources[name]
                inputs[path] = [
                    sent for _name, sent in artist.draw(field, each.values[name], path).submitted()
                ]
    return JsonResponse(
        {"sketch": Renderer(room.encounter, role).html("../maps/sketch", sketch), "inputs": inputs}
    )
