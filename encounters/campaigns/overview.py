"""A campaign's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from encounters.campaigns.character_cards import character_cards
from encounters.campaigns.listing import listed
from encounters.campaigns.resting import RestForm, last_rest, rest
from encounters.models import Campaign, Encounter, Submission
from encounters.store import free_play
from encounters.store.characters import enemies, party
from encounters.store.search import shortlist
from encounters.text.pages import say
from encounters.web.decorators import for_gm, get_or_post


@for_gm
@get_or_post
def overview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    rest_form = RestForm(campaign, request.POST or None)
    if rest_form.is_valid():
        rest(request, campaign, rest_form)
        return redirect("campaign", campaign.pk)
    game = campaign.game
    heroes = party(campaign).select_related("seat").prefetch_related("encounter")
    lists = {
        "party": shortlist(heroes, request.GET),
        "enemies": shortlist(enemies(campaign), request.GET),
        "archived": shortlist(campaign.characters.filter(archived=True), request.GET),
    }
    claimed = list(party(campaign).filter(seat__isnull=False).values_list("seat", "name"))
    context = {
        "campaign": campaign,
        "game": say(game, game.name),
        "notices": [say(game, notice) for notice in game.notices(campaign.read_options())],
        "open_fights": listed(free_play.fights(campaign).exclude(stage=Encounter.Stage.ENDED)),
        "ended_fights": listed(campaign.encounters.filter(stage=Encounter.Stage.ENDED)),
        "lists": lists,
        "party": character_cards(lists["party"].characters),
        "enemies": character_cards(lists["enemies"].characters),
        "seats": [
            (seat, [name for seat_id, name in claimed if seat_id == seat.pk]) for seat in campaign.seats.all()
        ],
        "rest_form": rest_form,
        "last_rest": last_rest(request, campaign),
        "submitters": say(
            game,
            [
                seat.name
                for seat in campaign.seats.filter(submissions__state=Submission.State.PENDING).distinct()
            ],
        ),
    }
    return render(request, "campaigns/campaign.html", context)
