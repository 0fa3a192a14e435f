"""Writing one ability, and giving it to characters."""

import json
from functools import partial

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from encounters.abilities.forms import AbilityForm, offered
from encounters.abilities.trial import TrialForm
from encounters.abilities.views import read_aloud
from encounters.commands import library
from encounters.models import Campaign, Character, CustomAbility
from encounters.store.abilities import abilities_of, ids_in
from encounters.store.locked import lock_campaign
from encounters.text.pages import say
from encounters.web.decorators import for_gm, get_or_post
from rules.engine.abilities.checking import MAX_ABILITIES, TOO_MANY
from rules.engine.abilities.definitions import Ability, id_of
from rules.engine.values.text import Refusal, _, name_of
from rules.engine.values.validation import convert
from rules.engine.values.words import tidy, unused

MAX_CHARACTERS_SHOWN = 200


@for_gm
@get_or_post
def create(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """From nothing, from a reminder's `name`, or from the built-in ability to `copy` or `replace`."""
    model = None
    if name := tidy(request.GET.get("name", "")):
        model = Ability(name)
    elif key := request.GET.get("built_in"):
        replacing = "replace" in request.GET
        if replacing and (
            row := next((each for each in campaign.abilities.all() if each.read().id == key), None)
        ):
            return redirect("ability", campaign.pk, row.pk)
        model = from_built_in(campaign, key, replacing=replacing)
    return _edit(request, CustomAbility(campaign=campaign), model)


@for_gm
@get_or_post
def edit(request: HttpRequest, campaign: Campaign, ability_id: int) -> HttpResponse:
    row = get_object_or_404(campaign.abilities, pk=ability_id)
    return _edit(request, row, row.read())


def from_built_in(campaign: Campaign, key: str, *, replacing: bool) -> Ability:
    game = campaign.game
    if (built_in := game.abilities.catalogue.get(key)) is None:
        raise Http404
    triggers = [replace(each, ask=say(game, each.ask)) for each in built_in.triggers]
    name = say(game, built_in.name)
    copy = replace(built_in, name=name, text=say(game, built_in.text), triggers=triggers, alias=key)
    if replacing:
        return copy
    return replace(
        copy, name=unused(name, {name, *map(str, campaign.abilities.all())}), alias="", replaces=[]
    )


def _cast(campaign: Campaign) -> list[Character]:
    return list(campaign.characters.filter(archived=False).order_by("-kind", "pk")[:MAX_CHARACTERS_SHOWN])


def _edit(request: HttpRequest, row: CustomAbility, model: Ability | None) -> HttpResponse:
    campaign, data = row.campaign, request.POST or None
    game, cast = campaign.game, _cast(campaign)
    form = AbilityForm(game, data, model)
    had = ticked = {
        each.uid for each in cast if model and model.id in ids_in(each.sheet.get("abilities", ()))
    }
    if data:
        had, ticked = set(data.getlist("had")), set(data.getlist("holders"))
    if form.is_valid():
        try:
            with lock_campaign(campaign):
                _save(row, form.ability, model, given=ticked - had, taken=had - ticked)
        except Refusal as refusal:
            form.add_error(None, say(game, refusal.reason))
        else:
            messages.success(request, gettext("%(name)s is saved.") % {"name": form.ability.name})
            return redirect("abilities", campaign.pk)
    context = {
        "campaign": campaign,
        "row": row,
        "model": model,
        "replaces": game.abilities.catalogue.get(model.id) if model else None,
        "form": form,
        "trial": TrialForm(campaign, cast, data),
        "words": json.dumps(offered(game)),
        "cast": cast,
        "had": had,
        "ticked": ticked,
        "back": reverse("abilities", args=[campaign.pk]),
    }
    return render(request, "abilities/editor.html", context, status=422 if form.errors else 200)


def _save(
    row: CustomAbility, ability: Ability, model: Ability | None, *, given: set[str], taken: set[str]
) -> None:
    campaign = row.campaign
    others = [each.read().id for each in campaign.abilities.all() if each.pk != row.pk]
    if ability.id in others:
        raise Refusal(_("The campaign already has an ability named “{name}”.", name=ability.name))
    if len(others) >= MAX_ABILITIES:
        raise Refusal(TOO_MANY)
    built_in = campaign.game.abilities.catalogue
    name = name_of(built_in.get(ability.id, ability).name)
    former = model.id if model and model.id not in {*built_in, *others} else ability.id
    regrant = partial(_regranted, name, ability.id, former, given, taken)
    changed = []
    for character in campaign.characters.all():
        names = character.sheet.get("abilities", [])
        if (granted := regrant(character.uid, names)) != names:
            character.sheet["abilities"] = granted
            try:
                convert(character.sheet, campaign.game.sheet_type)
            except Refusal as refusal:
                raise Refusal(_("“{name}”: {reason}", name=character.name, reason=refusal.reason)) from None
            changed.append(character)
    Character.objects.bulk_update(changed, ["sheet"], 500)
    CustomAbility(pk=row.pk, campaign=campaign, definition=msgspec.to_builtins(ability)).save()
    library.apply(campaign, regrant)


def _regranted(
    name: str, ability_id: str, former_id: str, given: set[str], taken: set[str], uid: str, names: list[str]
) -> list[str]:
    """Sheets follow a change of name."""
    if former_id != ability_id:
        names = [name if id_of(each) == former_id else each for each in names]
    if uid in taken:
        return [each for each in names if ability_id not in ids_in([each])]
    return [*names, name] if uid in given and ability_id not in ids_in(names) else names


@for_gm
@require_POST
def try_it(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The ability as it is being written, read aloud, with what it does to one attack."""
    game, data = campaign.game, request.POST.copy()
    data["name"] = data.get("name", "").strip() or gettext("New ability")
    form, trial = AbilityForm(game, data), TrialForm(campaign, _cast(campaign), data)
    context: dict[str, object] = {"sentences": [], "comparison": [], "mistake": ""}
    if form.is_valid():
        context["sentences"] = read_aloud(game, form.ability)
        others = [
            each for each in abilities_of(campaign) if each.id not in {form.ability.id, data.get("stored")}
        ]
        try:
            context["comparison"] = trial.comparison(form.ability, others) if trial.is_valid() else []
        except Refusal as refusal:
            context["mistake"] = say(game, refusal.reason)
    else:
        context["mistake"] = " ".join(str(each) for errors in form.errors.values() for each in errors)
    return render(request, "abilities/trial.html", context)
