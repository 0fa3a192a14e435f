"""The sheet editor, for a character of the campaign or for one enemy inside a fight."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from encounters.access import encounter_for
from encounters.campaigns.advancement import advanced, figures_panel
from encounters.commands import roster
from encounters.models import Campaign, Character
from encounters.sheets.forms import RecordForm
from encounters.sheets.revising import Revision
from encounters.store.abilities import abilities_of
from encounters.store.characters import give_sheet
from encounters.store.locked import lock_campaign
from encounters.web.decorators import for_gm, get_or_post, refusals_shown, way_back
from rules.engine.values.text import Refusal, Text


class CharacterForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Character
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].show_hidden_initial = True
        self.fields["name"].widget.attrs["autofocus"] = not (self.is_bound or self.instance.pk)


@for_gm
@get_or_post
def create(request: HttpRequest, campaign: Campaign, kind: str) -> HttpResponse:
    return _edit(request, Character(campaign=campaign, kind=kind))


@for_gm
@get_or_post
def edit(request: HttpRequest, campaign: Campaign, character_id: int) -> HttpResponse:
    return _edit(request, get_object_or_404(campaign.characters, pk=character_id))


def _edit(request: HttpRequest, character: Character) -> HttpResponse:
    campaign, data, title = character.campaign, request.POST or None, character.name
    form = CharacterForm(data, instance=character)
    sheet = Revision(campaign.game, character.read_sheet(), data, library=abilities_of(campaign))
    # The page has a condition if its character was in no fight when it was opened.
    has_start = "start_shown" in data if data else not character.encounter_id
    start = Revision(campaign.game, character.read_start(), data, "start") if has_start else None
    back = way_back(request, reverse("campaign", args=[campaign.pk]))
    if form.is_valid() and sheet.is_valid() and (start is None or start.is_valid()):
        with refusals_shown(request, campaign):
            _save(request, form, sheet, start)
            if "another" not in request.POST:
                return redirect(back)
            messages.success(request, _("%(name)s is saved.") % {"name": character.name})
            return redirect(request.get_full_path())
    context = {
        "title": title or (_("New player character") if character.is_player else _("New enemy template")),
        "character": character,
        "form": form,
        "start": start,
        "repeatable": character.pk is None,
    }
    return _page(request, campaign, sheet, character.read_sheet(), back, context)


def _followed(request: HttpRequest, campaign: Campaign, before: Any, after: Any) -> Any:
    return after if "keep_printed" in request.POST else advanced(campaign, before, after)


def _save(request: HttpRequest, form: CharacterForm, sheet: Revision, start: Revision | None) -> None:
    character = form.instance
    with lock_campaign(character.campaign):
        if character.pk:
            character.refresh_from_db()
        if form.has_changed():
            character.name = form.cleaned_data["name"]
        current = character.read_sheet()
        edited = _followed(request, character.campaign, current, sheet.applied_to(current))
        give_sheet(character, edited)
        if start is not None and start.changes:
            if character.encounter_id:
                reason = gettext_noop("This character is now in a fight: change its condition at the table.")
                raise Refusal(Text(reason))
            character.start = msgspec.to_builtins(start.applied_to(character.read_start()))
        character.save(update_fields=["name", "sheet", "start"] if character.pk else None)
        roster.apply_character(character)


@login_required
@get_or_post
def fighter_sheet(request: HttpRequest, encounter_id: int, fighter_id: str) -> HttpResponse:
    encounter, _viewer = encounter_for(request, encounter_id)
    campaign, game = encounter.campaign, encounter.campaign.game
    back = way_back(request, reverse("table", args=[encounter.pk, "gm"]))
    try:
        fighter = roster.fighter_in(encounter, fighter_id)
    except Refusal as refusal:
        raise Http404 from refusal
    if fighter.player:
        character = get_object_or_404(campaign.characters, uid=fighter.id)
        return redirect(
            f"{reverse('character', args=[campaign.pk, character.pk])}?{urlencode({'next': back})}"
        )
    sheet = Revision(game, fighter.sheet, request.POST or None, library=abilities_of(campaign))
    if sheet.is_valid():
        with refusals_shown(request, campaign), lock_campaign(campaign):
            encounter.refresh_from_db()
            current = roster.fighter_in(encounter, fighter_id).sheet
            edited = _followed(request, campaign, current, sheet.applied_to(current))
            roster.rewrite_sheet(encounter, fighter_id, edited)
            return redirect(back)
    return _page(
        request, campaign, sheet, fighter.sheet, back, {"title": fighter.name, "encounter": encounter}
    )


def _page(
    request: HttpRequest,
    campaign: Campaign,
    sheet: Revision,
    stored: Any,
    back: str,
    context: dict[str, Any],
) -> HttpResponse:
    is_new = context.get("repeatable", False)
    context |= {"campaign": campaign, "sheet": sheet, "back": back, "is_revised": not is_new}
    context |= _panel(request, campaign, sheet) if sheet.is_valid() else figures_panel(campaign, None, stored)
    if sheet.errors:
        context["mistake"] = sheet.first_mistake()
    return render(request, "campaigns/editor.html", context)


def _panel(request: HttpRequest, campaign: Campaign, sheet: Revision) -> dict[str, Any]:
    """A new character, or an import that is being corrected, has no earlier figures."""
    if "revised" not in request.POST:
        return figures_panel(campaign, None, sheet.record)
    return figures_panel(campaign, sheet.shown, _followed(request, campaign, sheet.shown, sheet.record))


@for_gm
@require_POST
def preview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The figures of a sheet as it is being typed. While it has a mistake, the last ones stay up."""
    sheet = Revision(campaign.game, campaign.game.sheet_type(), request.POST)
    if sheet.is_valid():
        return render(request, "campaigns/parts/figures.html", _panel(request, campaign, sheet))
    return stale_figures(request, sheet)


def stale_figures(request: HttpRequest, sheet: RecordForm) -> HttpResponse:
    response = render(request, "campaigns/parts/stale.html", {"mistake": sheet.first_mistake()})
    response["HX-Retarget"] = "#figures-note"
    return response
