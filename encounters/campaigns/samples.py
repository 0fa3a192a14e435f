"""A game's ready fight, and its characters as a start for a campaign of one's own."""

from functools import partial
from typing import Any

import msgspec
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from encounters.campaigns.listing import unused_name
from encounters.commands import roster
from encounters.models import Campaign, Character
from encounters.store.characters import enemies, party
from encounters.store.locked import lock_campaign
from encounters.text.pages import say
from encounters.web.decorators import for_gm
from rules.engine.sample import SampleCharacter, in_words
from rules.registry import GAMES


@login_required
@require_POST
@transaction.atomic
def open_sample(request: HttpRequest, system: str) -> HttpResponse:
    if not (game := GAMES.get(system)):
        raise Http404
    owner: Any = request.user
    name = _("%(game)s (sample)") % {"game": say(game, game.name)}
    campaign = Campaign.objects.create(owner=owner, name=unused_name(owner.pk, name), system=game.id)
    picks = [(_sample_character(campaign, each), each.copies) for each in game.sample.characters]
    encounter = roster.create_encounter(campaign, say(game, game.sample.name), picks, start=True)
    return redirect("table", encounter.pk, "gm")


@for_gm
@require_POST
def add_characters(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Fill the party or the enemies, if that list is still empty."""
    players = request.POST.get("kind") == Character.Kind.PLAYER
    with lock_campaign(campaign):
        if not (party(campaign) if players else enemies(campaign)).exists():
            for each in campaign.game.sample.characters:
                if each.player == players:
                    _sample_character(campaign, each)
            roster.refresh_free_play(campaign)
    return redirect("campaign", campaign.pk)


def _sample_character(campaign: Campaign, sample: SampleCharacter) -> Character:
    game = campaign.game
    words = partial(in_words, say=partial(say, game))
    return campaign.characters.create(
        name=words(sample.name),
        kind=Character.Kind.PLAYER if sample.player else Character.Kind.ENEMY,
        sheet=msgspec.to_builtins(msgspec.convert(words(sample.sheet), game.sheet_type)),
        start=msgspec.to_builtins(msgspec.convert(words(sample.start), game.start_type)),
    )
