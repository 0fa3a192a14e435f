"""The links that a GM hands out."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encounters.commands import roster
from encounters.models import Campaign, new_token
from encounters.web import links
from encounters.web.decorators import confirmation, for_gm, get_or_post


@for_gm
@require_safe
def invite(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    join = links.absolute(request, reverse("join", args=[campaign.join_token]))
    context = {
        "campaign": campaign,
        "join": join,
        "watch": links.absolute(request, reverse("watch", args=[campaign.spectator_token])),
        "returning": _personal_links(request, campaign) if settings.RIPOSTE_SHARED_URL else [],
        "local": links.means_this_machine(urlsplit(join).hostname or ""),
        "on_a_network": "*" in settings.ALLOWED_HOSTS,
    }
    template = "invite_dialog" if "HX-Request" in request.headers else "invite"
    response = render(request, f"campaigns/{template}.html", context)
    patch_vary_headers(response, ["HX-Request"])
    return response


def _personal_links(request: HttpRequest, campaign: Campaign) -> list[tuple[str, str]]:
    """A browser keeps its seat for one address, and a tunnel has a new one at each start."""
    return [
        (seat.name, links.absolute(request, reverse("restore_seat", args=[seat.token])))
        for seat in campaign.seats.all()
    ]


@for_gm
@get_or_post
def renew(request: HttpRequest, campaign: Campaign, field: str) -> HttpResponse:
    back, spectators = reverse("invite", args=[campaign.pk]), field == "spectator_token"
    if request.method != "POST":
        question = _("Renew the spectator link?") if spectators else _("Renew the players’ link?")
        consequence = (
            _("The present link stops working, and everyone watching by it is disconnected.")
            if spectators
            else _("The present link stops working. Players who have a seat keep it.")
        )
        return confirmation(request, question, consequence, _("Renew the link"), back)
    Campaign.objects.filter(pk=campaign.pk).update(**{field: new_token()})
    if spectators:
        roster.expel(campaign, None)
    messages.success(request, _("The link is renewed."))
    return redirect(back)
