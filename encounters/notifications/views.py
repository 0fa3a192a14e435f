"""Turning notices on and off."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from encounters.access import Role, campaign_for, sender_of
from encounters.models import Campaign, Notice, Webhook
from encounters.notifications import web_push
from encounters.notifications.forms import SubscriptionForm, WebhookForm
from encounters.store.locked import lock_campaign
from encounters.text.pages import language
from encounters.web.decorators import for_gm

MAX_DEVICES = 10
"""For one person in one campaign. The oldest gives way."""


@require_safe
def page(request: HttpRequest, campaign_id: int, role: Role) -> HttpResponse:
    return _page(request, campaign_id, role, WebhookForm())


def _page(request: HttpRequest, campaign_id: int, role: Role, form: WebhookForm) -> HttpResponse:
    campaign, viewer = campaign_for(request, campaign_id, role)
    own = campaign.subscriptions.filter(
        seat=viewer.seat, credential=web_push.credential(campaign, viewer.seat)
    )
    webhook = Webhook.objects.filter(campaign=campaign).first() if viewer.is_gm else None
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "key": web_push.public_key(),
        "subscribed": list(own.values_list("endpoint", flat=True)),
        "discord": "" if webhook is None else "connected" if webhook.address else "gone",
        "form": form,
    }
    return render(request, "notifications/page.html", context)


@require_POST
def subscribe(request: HttpRequest, campaign_id: int, role: Role) -> HttpResponse:
    campaign, viewer = campaign_for(request, campaign_id, role)
    if not (form := SubscriptionForm(request.POST)).is_valid():
        return HttpResponse(
            _("Riposte cannot send notices to this browser."), status=422, content_type="text/plain"
        )
    with lock_campaign(campaign):
        own = campaign.subscriptions.filter(seat=viewer.seat)
        own.filter(endpoint=form.cleaned_data["endpoint"]).delete()
        credential = web_push.credential(campaign, viewer.seat)
        campaign.subscriptions.create(
            seat=viewer.seat, language=language(), credential=credential, **form.cleaned_data
        )
        own.filter(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[MAX_DEVICES:])).delete()
    return HttpResponse(status=204)


@require_POST
def unsubscribe(request: HttpRequest, campaign_id: int, role: Role) -> HttpResponse:
    campaign, viewer = campaign_for(request, campaign_id, role)
    if (form := SubscriptionForm(request.POST)).is_valid():
        campaign.subscriptions.filter(seat=viewer.seat, endpoint=form.cleaned_data["endpoint"]).delete()
    return HttpResponse(status=204)


@require_POST
def seen(request: HttpRequest, encounter_id: int, role: Role) -> HttpResponse:
    """Someone is looking at the fight, so none of their devices need tell them of it."""
    _campaign, viewer = sender_of(request, encounter_id, role)
    waiting = Notice.objects.filter(
        encounter=encounter_id, subscription__isnull=False, subscription__seat=viewer.seat
    )
    # Reading first spares SQLite a write lock.
    if waiting.exists():
        waiting.delete()
    return HttpResponse(status=204)


@sensitive_post_parameters()
@for_gm
@require_POST
def webhook(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if "remove" in request.POST:
        Webhook.objects.filter(campaign=campaign).delete()
        messages.success(request, _("This campaign no longer posts to Discord."))
    elif (form := WebhookForm(request.POST)).is_valid():
        Webhook.objects.update_or_create(
            campaign=campaign, defaults={**form.cleaned_data, "language": language()}
        )
        messages.success(request, _("This campaign now posts to Discord."))
    else:
        return _page(request, campaign.pk, "gm", form)
    return redirect("gm_notices", campaign.pk)
