"""The GM's home: open fights, campaigns, and a ready fight for each game."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy

from encounters.access import seats_of
from encounters.campaigns.listing import listed
from encounters.models import Campaign, Encounter
from encounters.text.pages import say
from encounters.web.decorators import get_or_post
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
    fights = Encounter.objects.filter(campaign__owner=owner, campaign__erase_at=None).exclude(
        stage__in=[Encounter.Stage.ENDED, Encounter.Stage.FREE]
    )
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
