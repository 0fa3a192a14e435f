"""The library's page, and what is done from it."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from encounters.abilities import files
from encounters.commands import library as changes
from encounters.models import Campaign
from encounters.store.abilities import abilities_of, ids_in
from encounters.store.locked import lock_campaign
from encounters.text.pages import say
from encounters.web.decorators import confirmation, for_gm, get_or_post, refusals_shown
from rules.engine.abilities.definitions import Ability, id_of
from rules.engine.abilities.sentences import sentences
from rules.engine.game import AnyGame

MAX_NAMES_SHOWN = 6
MAX_REMINDERS_SHOWN = 100


@for_gm
@require_safe
def library(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game, stored = campaign.game, [(row.pk, row.read()) for row in campaign.abilities.all()]
    named = list(campaign.characters.filter(archived=False).values_list("name", "sheet__abilities"))
    cast = [(name, ids_in(names)) for name, names in named if names]
    rows = [
        {
            "pk": pk,
            "ability": ability,
            "sentences": read_aloud(game, ability),
            "replaces": ability.id in game.abilities.catalogue,
            "holders": _shortened([name for name, ids in cast if ability.id in ids]),
        }
        for pk, ability in sorted(stored, key=lambda each: each[1].id)
    ]
    known = {**game.abilities.catalogue, **{ability.id: ability for _pk, ability in stored}}
    built_in = [(say(game, each.name), key) for key, each in game.abilities.catalogue.items()]
    context = {
        "campaign": campaign,
        "rows": rows,
        "reminders": _reminders(game, known, named)[:MAX_REMINDERS_SHOWN],
        "built_in": sorted(built_in, key=lambda each: id_of(each[0])),
    }
    return render(request, "abilities/library.html", context)


def read_aloud(game: AnyGame, ability: Ability) -> list[str]:
    return [say(game, each) for each in sentences(game.abilities.vocabulary, ability)]


def _shortened(names: list[str]) -> str:
    return ", ".join(names[:MAX_NAMES_SHOWN]) + ("…" if names[MAX_NAMES_SHOWN:] else "")


def _reminders(
    game: AnyGame, known: Mapping[str, Ability], named: list[tuple[str, list[str] | None]]
) -> list[tuple[str, str]]:
    """The names on sheets that nothing plays, with who has each."""
    holders: dict[str, list[str]] = {}
    for character, names in named:
        for name in names or ():
            holders.setdefault(name, []).append(character)
    blank = game.sheet_type()
    return [
        (name, _shortened(holders[name]))
        for name in sorted(holders, key=id_of)
        if not any(game.abilities.on_sheet(replace(blank, abilities=[name]), known))
    ]


@for_gm
@get_or_post
def delete(request: HttpRequest, campaign: Campaign, ability_id: int) -> HttpResponse:
    row = get_object_or_404(campaign.abilities, pk=ability_id)
    if request.method != "POST":
        if row.read().id in campaign.game.abilities.catalogue:
            consequence = gettext("The built-in ability comes back. Finished cards stay as they are.")
        else:
            consequence = gettext("Sheets keep its name as a reminder. Finished cards stay as they are.")
        question = gettext("Delete “%(name)s”?") % {"name": row}
        back = reverse("ability", args=[campaign.pk, row.pk])
        return confirmation(request, question, consequence, gettext("Delete the ability"), back)
    with refusals_shown(request, campaign), lock_campaign(campaign):
        row.delete()
        changes.apply(campaign)
        messages.success(request, gettext("“%(name)s” is deleted.") % {"name": row})
    return redirect("abilities", campaign.pk)


@for_gm
@require_safe
def download(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    only = request.GET.get("only")
    abilities = [each for each in abilities_of(campaign) if only in {None, each.id}]
    name = "-".join(filter(None, [slugify(only or campaign.name), "abilities.json"]))
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(
        files.write(campaign.game, abilities), content_type="application/json", headers=headers
    )


@for_gm
@require_POST
def upload(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    data = b"".join(each.read(files.MAX_BYTES + 1) for each in request.FILES.getlist("file")[:1])
    with refusals_shown(request, campaign):
        abilities = files.read(campaign.game, data)
        with lock_campaign(campaign):
            added, clashing = changes.merge(campaign, abilities)
        told = ngettext("%(n)s ability is added.", "%(n)s abilities are added.", len(added))
        messages.success(request, told % {"n": len(added)})
        if clashing:
            told = gettext("Left out, since the campaign has its own of the same name: %(names)s.")
            messages.warning(request, told % {"names": say(campaign.game, [each.name for each in clashing])})
    return redirect("abilities", campaign.pk)
