"""The import box, and what can be downloaded beside it."""

import base64

from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from encounters.imports import batches
from encounters.imports.formats import documents, recognition, templates
from encounters.models import Batch, Campaign
from encounters.store.abilities import abilities_of, travelling_with
from encounters.text.pages import language, say
from encounters.web.decorators import for_gm, get_or_post
from rules.engine.importers.reader import MAX_SHEETS
from rules.engine.values.text import Refusal, _

MAX_FILES = 99
"""Django takes a hundred, and a long paste travels as one."""
_TEMPLATES = {
    "csv": (templates.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (templates.as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


@for_gm
@get_or_post
def box(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game, text, error = campaign.game, "", ""
    if request.method == "POST":
        try:
            text = _pasted(request)
            return redirect(
                "import_preview", campaign.pk, batches.stage(campaign, sources_of(request, text)).uid
            )
        except Refusal as refusal:
            error = say(game, refusal.reason)
    context = {
        "campaign": campaign,
        "text": text,
        "error": error,
        "formats": [say(game, name) for name in recognition.formats_of(game)],
        "unsaved": Batch.objects.filter(campaign=campaign).annotate(
            size=Count("candidates"), first=Min("candidates__name")
        ),
        "most": {
            "bytes": recognition.MAX_BYTES,
            "megabytes": recognition.MAX_MEGABYTES,
            "sheets": MAX_SHEETS,
            "files": MAX_FILES,
        },
        "too_heavy": say(game, recognition.TOO_HEAVY),
    }
    return render(request, "imports/box.html", context, status=422 if error else 200)


def _pasted(request: HttpRequest) -> str:
    """The page sends a long paste as a file, which has no limit but ours."""
    long = b"".join(upload.read(recognition.MAX_BYTES) for upload in request.FILES.getlist("text")[:1])
    return long.decode(errors="replace") or request.POST.get("text", "")


def sources_of(request: HttpRequest, text: str) -> list[tuple[str, bytes]]:
    uploads = request.FILES.getlist("files")
    if sum(upload.size or 0 for upload in uploads + request.FILES.getlist("text")) > recognition.MAX_BYTES:
        raise Refusal(recognition.TOO_HEAVY)
    sources = [("", text.encode("utf-8-sig"))] if text.strip() else []
    sources += [(upload.name or "", upload.read()) for upload in uploads]
    if not sources:
        raise Refusal(_("Paste some text, or choose a file."))
    return sources


@for_gm
@require_safe
def template(request: HttpRequest, campaign: Campaign, suffix: str) -> HttpResponse:
    if suffix not in _TEMPLATES:
        raise Http404
    write, content_type = _TEMPLATES[suffix]
    return _attachment(write(campaign.game, language()), content_type, f"{campaign.system}.{suffix}")


@for_gm
@require_safe
def download(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    library = abilities_of(campaign)
    entries = (
        documents.Entry(
            name=each.name,
            system=campaign.system,
            role="player" if each.is_player else "enemy",
            sheet=each.sheet,
            start=each.start,
            abilities=travelling_with(each.sheet, library),
            portrait="".join(base64.b64encode(picture.image).decode() for picture in each.portraits.all()),
        )
        for each in campaign.characters.filter(archived=False).prefetch_related("portraits")
    )
    return _attachment(
        documents.write(entries), "application/json", f"{slugify(campaign.name) or 'characters'}.json"
    )


def _attachment(content: bytes, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)
