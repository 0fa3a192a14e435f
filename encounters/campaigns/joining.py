"""The links that let players and spectators in. Opening one uses nothing up, so previews are harmless."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from encounters.access import admit, identify
from encounters.campaigns.seating import ClaimForm, JoinForm
from encounters.commands import roster
from encounters.models import MAX_SEATS, Campaign, Portrait, Seat, new_token
from encounters.store.characters import party
from encounters.store.locked import lock_campaign
from encounters.text.pages import say
from encounters.web import throttle
from encounters.web.decorators import get_or_post

# A whole table may share one address, and some will mistype.
ATTEMPTS_A_MINUTE = 2 * MAX_SEATS


@get_or_post
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (campaign := Campaign.objects.filter(join_token=_storable(token)).first()):
        return _dead(request, _("This invitation has been replaced, or was not copied whole."))
    if viewer := identify(campaign, "play", None, request.COOKIES):
        return _enter(campaign, viewer.seat)
    ticket = request.POST.get("ticket") or new_token()
    seat = Seat(campaign=campaign, token=_seat_token(campaign, ticket))
    if request.method != "POST":
        return _invitation(request, JoinForm(instance=seat), ClaimForm(campaign, None), ticket)
    if not allowed(request):
        return throttle.too_many(request)
    with lock_campaign(campaign):
        if earlier := campaign.seats.filter(token=seat.token).first():
            return _enter(campaign, earlier)
        form, claim = JoinForm(request.POST, instance=seat), ClaimForm(campaign, request.POST)
        if form.is_valid() and claim.is_valid():
            claim.save(form.save())
            roster.refresh_tables(campaign)
            return _enter(campaign, seat)
    return _invitation(request, form, claim, ticket)


def _seat_token(campaign: Campaign, ticket: str) -> str:
    """The same form sent twice, by a double tap or after a lost reply, leads to the same seat."""
    digest = salted_hmac("riposte.seat", f"{campaign.join_token}:{ticket}", algorithm="sha256").digest()
    return urlsafe_base64_encode(digest[:18])


def _invitation(request: HttpRequest, form: JoinForm, claim: ClaimForm, ticket: str) -> HttpResponse:
    campaign = form.instance.campaign
    context = {
        "name": campaign.name,
        "game": say(campaign.game, campaign.game.name),
        "form": form,
        "claim": claim,
        "ticket": ticket,
    }
    return render(request, "campaigns/join.html", context)


@require_safe
def portrait(request: HttpRequest, token: str, digest: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, join_token=_storable(token))
    if not (found := Portrait.objects.filter(character__in=party(campaign), digest=digest).first()):
        raise Http404
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(found.image), content_type="image/webp", headers=headers)


@require_safe
def restore_seat(request: HttpRequest, token: str) -> HttpResponse:
    seats = Seat.objects.filter(campaign__erase_at=None).select_related("campaign")
    if seat := seats.filter(token=_storable(token)).first():
        return _enter(seat.campaign, seat)
    return _dead(request, _("This personal link has been replaced, or its seat was removed."))


@require_safe
def watch(request: HttpRequest, token: str) -> HttpResponse:
    if campaign := Campaign.objects.filter(spectator_token=_storable(token)).first():
        return _enter(campaign, None)
    return _dead(request, _("This spectator link has been replaced, or was not copied whole."))


def allowed(request: HttpRequest) -> bool:
    return throttle.allow("join", throttle.client_address(request), limit=ATTEMPTS_A_MINUTE, seconds=60)


def _storable(token: str) -> str:
    return token if token.isprintable() else ""


def _enter(campaign: Campaign, seat: Seat | None) -> HttpResponse:
    response = redirect("lobby", campaign_id=campaign.pk, role="play" if seat else "watch")
    admit(response, campaign, seat)
    return response


def _dead(request: HttpRequest, cause: str) -> HttpResponse:
    if not allowed(request):
        return throttle.too_many(request)
    return render(request, "campaigns/dead_link.html", {"cause": cause}, status=404)
