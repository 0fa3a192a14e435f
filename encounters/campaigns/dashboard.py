"""The GM's home: open fights, campaigns, and a ready fight for each game."""

from functools import partial
from typing import Any

import msgspec
from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from encounters.access import seats_of
from encounters.campaigns.guards import get_or_post
from encounters.campaigns.listing import listed
from encounters.live import roster
from encounters.models import Campaign, Character, Encounter
from encounters.words.pages import say
from rules.engine.sample import SampleCharacter, in_words
from rules.registry import GAMES


def _game_names() -> list[tuple[str, str]]:
    return [(game.id, say(game, game.name)) for game in GAMES.values()]


class NewCampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    system = forms.ChoiceField(label=gettext_lazy("Game"), choices=_game_names)

    class Meta:
        model = Campaign
        fields = ["name", "system"]


def home(request: HttpRequest) -> HttpResponse:
    """Players have no account, and are not asked for one."""
    if not request.user.is_authenticated and seats_of(request):
        return redirect("waiting")
    return dashboard(request)


@login_required
@get_or_post
def dashboard(request: HttpRequest) -> HttpResponse:
    owner: Any = request.user
    form = NewCampaignForm(request.POST or None, instance=Campaign(owner=owner))
    if form.is_valid():
        return redirect("campaign", form.save().pk)
    names = dict(_game_names())
    campaigns = Campaign.objects.filter(owner=owner).annotate(players=Count("seats")).order_by("-created_at")
    fights = Encounter.objects.filter(campaign__owner=owner).exclude(stage=Encounter.Stage.ENDED)
    context = {
        "form": form,
        "campaigns": [(campaign, names.get(campaign.system, campaign.system)) for campaign in campaigns],
        "fights": listed(fights),
        "samples": [
            (game.id, names[game.id], say(game, game.sample.name), say(game, game.sample.summary))
            for game in GAMES.values()
        ],
    }
    return render(request, "campaigns/dashboard.html", context)


@login_required
@require_POST
@transaction.atomic
def open_sample(request: HttpRequest, system: str) -> HttpResponse:
    if not (game := GAMES.get(system)):
        raise Http404
    owner: Any = request.user
    name = _("%(game)s (sample)") % {"game": say(game, game.name)}
    campaign = Campaign.objects.create(owner=owner, name=name, system=game.id)
    picks = [(_sample_character(campaign, each), each.copies) for each in game.sample.characters]
    encounter = roster.create_encounter(campaign, say(game, game.sample.name), picks, start=True)
    return redirect("table", encounter.pk, "gm")


def _sample_character(campaign: Campaign, sample: SampleCharacter) -> Character:
    game = campaign.game
    words = partial(in_words, say=partial(say, game))
    return campaign.characters.create(
        name=words(sample.name),
        kind=Character.Kind.PLAYER if sample.player else Character.Kind.ENEMY,
        sheet=msgspec.to_builtins(msgspec.convert(words(sample.sheet), game.sheet_type)),
        start=msgspec.to_builtins(msgspec.convert(words(sample.start), game.start_type)),
    )
