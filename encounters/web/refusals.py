"""A refusal as a response: one sentence, which the page puts beside the field that it names."""

from urllib.parse import quote

from django.http import HttpResponse

from encounters.access import Viewer
from encounters.store.loaded import LoadedFight
from encounters.text.pages import say
from rules.engine.values.text import Objection, Refusal


def refused(loaded: LoadedFight, viewer: Viewer, refusal: Refusal) -> HttpResponse:
    reason = say(loaded.game, loaded.lens(viewer).text(refusal.reason))
    headers = {"HX-Reswap": "none", "X-Field": quote(refusal.field)}
    if viewer.is_gm and isinstance(refusal, Objection):
        headers["X-Overrulable"] = "true"
    return HttpResponse(reason, status=422, content_type="text/plain; charset=utf-8", headers=headers)
