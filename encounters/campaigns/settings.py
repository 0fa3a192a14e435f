"""A campaign's name and options, and its end."""

from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from encounters.commands import roster
from encounters.models import Campaign
from encounters.sheets.revising import Revision
from encounters.store.locked import lock_campaign
from encounters.store.upkeep import erasing
from encounters.text.pages import say
from encounters.web.decorators import confirmation, for_gm, get_or_post, refusals_shown, way_back


class TableForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Campaign
        fields = [
            "name",
            "own_dice",
            "auto_reveal",
            "auto_confirm",
            "secret_rolls",
            "open_odds",
            "trust_players",
        ]
        help_texts = {
            "trust_players": gettext_lazy(
                "Their changes and their new characters count without your approval."
            ),
            "auto_reveal": gettext_lazy("Otherwise the table waits for you to reveal them."),
            "auto_confirm": gettext_lazy("Enemies play themselves, and cards confirm themselves."),
            "secret_rolls": gettext_lazy("Players no longer see the totals that enemies roll."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # So that a page left open saves only what was changed on it.
        for field in self.fields.values():
            field.show_hidden_initial = True


@for_gm
@get_or_post
def settings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game, data = campaign.game, request.POST or None
    form = TableForm(data, instance=Campaign.objects.get(pk=campaign.pk))
    options = Revision(game, campaign.read_options(), data, "options")
    back = way_back(request, reverse("campaign", args=[campaign.pk]))
    if form.is_valid() and options.is_valid():
        with refusals_shown(request, campaign):
            _save(campaign, form, options)
            return redirect(back)
    context = {
        "campaign": campaign,
        "game": say(game, game.name),
        "form": form,
        "options": options,
        "back": back,
    }
    return render(request, "campaigns/settings.html", context)


def _save(campaign: Campaign, form: TableForm, options: Revision) -> None:
    with lock_campaign(campaign):
        campaign.refresh_from_db()
        campaign.options = msgspec.to_builtins(options.applied_to(campaign.read_options()))
        for name in form.changed_data:
            setattr(campaign, name, form.cleaned_data[name])
        campaign.save(update_fields=[*form.changed_data, "options"])
        roster.apply_options(campaign)
        roster.refresh_tables(campaign)


@for_gm
@get_or_post
def delete(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.method != "POST":
        return confirmation(
            request,
            _("Delete “%(name)s”?") % {"name": campaign.name},
            _("Its characters, its seats, its fights and their logs go with it. This cannot be undone."),
            _("Delete the campaign"),
            reverse("campaign_settings", args=[campaign.pk]),
        )
    with lock_campaign(campaign):
        for seat in (*campaign.seats.all(), None):
            roster.expel(campaign, seat)
        erasing.hide_campaign(campaign)
    erasing.erase(campaign)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": campaign.name})
    return redirect("dashboard")
