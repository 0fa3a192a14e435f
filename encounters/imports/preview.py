"""The preview of an import: looking through it, correcting it, and saving it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from encounters.campaigns.character_cards import figures
from encounters.imports import batches
from encounters.models import Batch, Campaign, Candidate, Character
from encounters.models.imports import read_texts
from encounters.sheets.abilities import AbilityNames
from encounters.sheets.forms import RecordForm
from encounters.store.abilities import abilities_of
from encounters.text.pages import say
from encounters.text.translator import Translator
from encounters.visibility.lens import SeenFighter
from encounters.web.decorators import for_gm, get_or_post, way_back
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal

logger = logging.getLogger(__name__)

PAGE_SIZE = 25
_WARNINGS_SHOWN = 8


class CandidateForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME_LENGTH)


@dataclass(frozen=True)
class Row:
    candidate: Candidate
    face: SeenFighter
    figures: list[tuple[str, ...]]
    warnings: list[str]


def for_batch(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @for_gm
    @wraps(view)
    def guarded(request: HttpRequest, campaign: Campaign, uid: str, **arguments: Any) -> HttpResponse:
        if batch := Batch.objects.filter(campaign=campaign).filter(uid=uid).first():
            return view(request, campaign, batch, **arguments)
        messages.info(request, _("That import has already been saved or discarded."))
        return redirect("campaign", campaign.pk)

    return guarded


def _said(campaign: Campaign, stored: Any) -> list[str]:
    return [say(campaign.game, text) for text in read_texts(stored)]


def _row(campaign: Campaign, batch: Batch, candidate: Candidate, names: AbilityNames) -> Row:
    sheet = msgspec.convert(candidate.sheet, campaign.game.sheet_type)
    picture = reverse("import_portrait", args=[campaign.pk, batch.uid, candidate.pk])
    face = SeenFighter(
        "",
        candidate.name,
        candidate.kind == Character.Kind.PLAYER,
        portrait=picture if candidate.portrait else "",
    )
    shown = [(_("Life"), str(sheet.hp)), *(figure[:2] for figure in figures(campaign, sheet))]
    played, reminders = names.sorted_out(
        getattr(sheet, "abilities", ()), Translator(campaign.game, get_language() or "en")
    )
    for title, listed in ((_("Played"), played), (_("Reminders, not played"), reminders)):
        shown += [(title, ", ".join(listed))] if listed else []
    return Row(candidate, face, shown, _said(campaign, candidate.warnings))


@for_batch
@get_or_post
def preview(request: HttpRequest, campaign: Campaign, batch: Batch) -> HttpResponse:
    kind = request.POST.get("kind", Character.Kind.ENEMY)
    if request.method == "POST" and kind in Character.Kind.values:
        try:
            saved = batches.save(campaign, batch, kind)
        except Refusal as refusal:
            messages.error(request, say(campaign.game, refusal.reason))
        except DatabaseError as error:
            logger.exception("An import into campaign %s failed", campaign.pk)
            messages.error(
                request, _("Nothing was saved, because the database failed: %(cause)s") % {"cause": error}
            )
        else:
            messages.success(
                request,
                ngettext("%(n)s character imported.", "%(n)s characters imported.", saved) % {"n": saved},
            )
            return redirect("campaign", campaign.pk)
    everyone, only_to_check = batch.candidates.all(), "check" in request.GET
    kept = everyone.filter(left_out=False)
    page = Paginator(kept.filter(to_check=True) if only_to_check else everyone, PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    warnings, names = _said(campaign, batch.warnings), AbilityNames(campaign.game, abilities_of(campaign))
    context = {
        "campaign": campaign,
        "batch": batch,
        "formats": _said(campaign, batch.formats),
        "warnings": warnings[:_WARNINGS_SHOWN],
        "more_warnings": warnings[_WARNINGS_SHOWN:],
        "page": page,
        "rows": [_row(campaign, batch, each, names) for each in page],
        "only_to_check": only_to_check,
        "counts": {
            "all": everyone.count(),
            "kept": kept.count(),
            "to_check": kept.filter(to_check=True).count(),
        },
        "asks_kind": kept.filter(kind="").exists(),
        "kind": kind,
    }
    return render(request, "imports/preview.html", context)


def _back(request: HttpRequest, campaign: Campaign, batch: Batch, candidate_id: int) -> str:
    return (
        way_back(request, reverse("import_preview", args=[campaign.pk, batch.uid])) + f"#row-{candidate_id}"
    )


@for_batch
@get_or_post
def correct(request: HttpRequest, campaign: Campaign, batch: Batch, candidate_id: int) -> HttpResponse:
    candidate, game, data = (
        get_object_or_404(batch.candidates, pk=candidate_id),
        campaign.game,
        request.POST or None,
    )
    stored, back = (
        msgspec.convert(candidate.sheet, game.sheet_type),
        _back(request, campaign, batch, candidate_id),
    )
    form, sheet = (
        CandidateForm(data, initial={"name": candidate.name}),
        RecordForm(game, game.sheet_type, stored, data, library=abilities_of(campaign)),
    )
    if form.is_valid() and sheet.is_valid():
        corrected = {"name": form.cleaned_data["name"], "sheet": msgspec.to_builtins(sheet.record)}
        batch.candidates.filter(pk=candidate_id).update(**corrected, to_check=False)
        return redirect(back)
    context = {
        "campaign": campaign,
        "title": candidate.name,
        "warnings": _said(campaign, candidate.warnings),
        "form": form,
        "sheet": sheet,
        "figures": figures(campaign, sheet.record if sheet.is_valid() else stored),
        "back": back,
    }
    return render(request, "imports/correct.html", context)


@for_batch
@require_POST
def leave_out(
    request: HttpRequest, campaign: Campaign, batch: Batch, candidate_id: int, left_out: bool
) -> HttpResponse:
    batch.candidates.filter(pk=candidate_id).update(left_out=left_out)
    return redirect(_back(request, campaign, batch, candidate_id))


@for_batch
@require_POST
def discard(request: HttpRequest, campaign: Campaign, batch: Batch) -> HttpResponse:
    batch.delete()
    return redirect("import", campaign.pk)


@for_batch
@require_safe
def portrait(request: HttpRequest, campaign: Campaign, batch: Batch, candidate_id: int) -> HttpResponse:
    if not (image := get_object_or_404(batch.candidates, pk=candidate_id).portrait):
        raise Http404
    return HttpResponse(bytes(image), content_type="image/webp")
