"""The sheet editor, for a character of the campaign or for one enemy inside a fight."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from encounters.access import encounter_for
from encounters.campaigns.guards import for_gm, get_or_post, holding, way_back
from encounters.campaigns.portraits import figures
from encounters.live import roster
from encounters.models import Campaign, Character
from encounters.sheets.forms import RecordForm
from encounters.words.pages import say
from rules.engine.text import Refusal, Text


class CharacterForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Character
        fields = ["name"]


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
    game, stored = campaign.game, character.read_sheet()
    form = CharacterForm(data, instance=character)
    sheet = RecordForm(game, game.sheet_type, stored, data)
    shown, start = _start_form(character, data)
    back = way_back(request, reverse("campaign", args=[campaign.pk]))
    if form.is_valid() and sheet.is_valid() and (start is None or start.is_valid()):
        try:
            _save(character, sheet.record, start.record if start and start.record != shown else None)
        except Refusal as refusal:
            form.add_error(None, say(game, refusal.reason))
        else:
            return redirect(back)
    context = {
        "title": title or (_("New player character") if character.is_player else _("New enemy template")),
        "character": character,
        "form": form,
        "start": start,
        "start_shown": msgspec.json.encode(shown).decode(),
    }
    return _page(request, campaign, sheet, stored, back, context)


def _start_form(character: Character, data: QueryDict | None) -> tuple[Any, RecordForm | None]:
    """The condition as the page first showed it: a fight may have ended since, and its wounds must stay."""
    game, shown = character.campaign.game, character.read_start()
    if data is None:
        return shown, None if character.encounter_id else RecordForm(
            game, game.start_type, shown, None, "start"
        )
    try:
        shown = msgspec.json.decode(str(data.get("start_shown", "")), type=game.start_type)
    except (msgspec.DecodeError, Refusal):
        return shown, None
    return shown, RecordForm(game, game.start_type, shown, data, "start")


def _save(character: Character, sheet: Any, start: Any) -> None:
    character.sheet = msgspec.to_builtins(sheet)
    if start is not None:
        character.start = msgspec.to_builtins(start)
    if character.pk is None:
        character.save()
        return
    with holding(character.campaign):
        character.refresh_from_db(fields=["encounter"])
        if start is not None and character.encounter_id:
            reason = gettext_noop("This character is now in a fight: change its condition at the table.")
            raise Refusal(Text(reason))
        character.save(update_fields=["name", "sheet", *([] if start is None else ["start"])])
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
    sheet = RecordForm(game, game.sheet_type, fighter.sheet, request.POST or None)
    if sheet.is_valid():
        try:
            roster.rewrite_sheet(encounter, fighter_id, sheet.record)
        except Refusal as refusal:
            messages.error(request, say(game, refusal.reason))
        else:
            return redirect(back)
    return _page(
        request, campaign, sheet, fighter.sheet, back, {"title": fighter.name, "encounter": encounter}
    )


def _page(
    request: HttpRequest,
    campaign: Campaign,
    sheet: RecordForm,
    stored: Any,
    back: str,
    context: dict[str, Any],
) -> HttpResponse:
    derived = figures(campaign, sheet.record if sheet.is_valid() else stored)
    context |= {"campaign": campaign, "sheet": sheet, "figures": derived, "back": back}
    return render(request, "campaigns/editor.html", context)


@for_gm
@require_POST
def preview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The figures of a sheet as it is being typed. While it has a mistake, the last ones stay up."""
    sheet = RecordForm(campaign.game, campaign.game.sheet_type, data=request.POST)
    if sheet.is_valid():
        return render(request, "campaigns/parts/figures.html", {"figures": figures(campaign, sheet.record)})
    response = render(request, "campaigns/parts/stale.html", {"mistake": sheet.first_mistake()})
    response["HX-Retarget"] = "#figures-note"
    return response
