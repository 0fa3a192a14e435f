"""What the GM's pages share: who may ask, and how they ask "are you sure?"."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from encounters.access import campaign_for
from encounters.models import Campaign
from encounters.sheets.revising import Clash
from encounters.text.pages import say
from rules.engine.values.text import Refusal

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def for_gm(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Turn the address's `campaign_id` into a campaign that the signed-in GM owns."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
        campaign, _viewer = campaign_for(request, campaign_id)
        return view(request, campaign, **arguments)

    return guarded


@contextmanager
def refusals_shown(request: HttpRequest, campaign: Campaign) -> Iterator[None]:
    """Turn a save that is refused into a message on the page that follows."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, say(campaign.game, refusal.reason))
    except Clash as clash:
        messages.error(request, str(clash))


def way_back(request: HttpRequest, default: str) -> str:
    """The address in `?next=`, if it is a path on this site."""
    wanted = request.GET.get("next", "")
    safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if safe else default


def confirmation(request: HttpRequest, question: str, consequence: str, verb: str, back: str) -> HttpResponse:
    """A page whose one button posts to the same address."""
    context = {"question": question, "consequence": consequence, "verb": verb, "back": back}
    return render(request, "campaigns/confirm.html", context)
