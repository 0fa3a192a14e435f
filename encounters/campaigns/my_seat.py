"""A player's own page: their sheets, their personal link, and the characters still free."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from encounters.access import campaign_for
from encounters.campaigns.character_cards import character_cards, figures
from encounters.campaigns.joining import allowed
from encounters.campaigns.seating import ClaimForm
from encounters.commands import roster
from encounters.sheets.outline import outline
from encounters.store.abilities import abilities_of
from encounters.store.characters import party
from encounters.store.locked import lock_campaign
from encounters.text.pages import PageTranslator, language
from encounters.web import links, throttle
from encounters.web.decorators import get_or_post


@get_or_post
def my_seat(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, viewer = campaign_for(request, campaign_id, "play")
    seat = viewer.seat
    assert seat
    if request.method != "POST":
        claim = ClaimForm(campaign, None, seat)
    elif not allowed(request):
        return throttle.too_many(request)
    else:
        with lock_campaign(campaign):
            claim = ClaimForm(campaign, request.POST, seat)
            if claim.is_valid():
                first = not seat.characters.exists()
                claim.save(seat)
                roster.refresh_tables(campaign)
                return redirect("lobby", campaign.pk, "play") if first else redirect("my_seat", campaign.pk)
    translator = PageTranslator(campaign.game, language())
    sheets = [
        (each, each.character.read_sheet()) for each in character_cards(party(campaign).filter(seat=seat))
    ]
    library = abilities_of(campaign)
    context = {
        "campaign": campaign,
        "seat": seat,
        "link": links.absolute(request, reverse("restore_seat", args=[seat.token])),
        "characters": [
            (each, outline(translator, sheet, library), figures(campaign, sheet)) for each, sheet in sheets
        ],
        "submissions": {
            each.uid: each
            for each in seat.submissions.only("uid", "name", "state", "reply", "character", "seat")
        },
        "claim": claim,
    }
    return render(request, "campaigns/my_seat.html", context)
