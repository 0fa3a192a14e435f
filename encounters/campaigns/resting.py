"""Healing between fights."""

from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from encounters.campaigns.cast import party
from encounters.campaigns.guards import holding
from encounters.models import Campaign
from encounters.words.pages import say

MOST_DAYS = 3650


class RestForm(forms.Form):
    who = forms.ChoiceField(label=gettext_lazy("Who rests"), required=False)
    days = forms.IntegerField(label=gettext_lazy("Days"), min_value=1, max_value=MOST_DAYS, initial=1)

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data)
        who: Any = self.fields["who"]
        who.choices = [("", _("The whole party")), *party(campaign).values_list("uid", "name")]
        self.fully = data is not None and "fully" in data
        if self.fully:
            self.fields["days"].disabled = True


def rest(request: HttpRequest, campaign: Campaign, form: RestForm) -> None:
    game, who, days = campaign.game, form.cleaned_data["who"], form.cleaned_data["days"]
    with holding(campaign):
        chosen = [each for each in party(campaign) if who in {"", each.uid}]
        resting = [each for each in chosen if each.encounter_id is None]
        for each in resting:
            start = game.start_type() if form.fully else game.rest(each.read_sheet(), each.read_start(), days)
            each.start = msgspec.to_builtins(start)
            each.save(update_fields=["start"])
    if resting:
        done = (
            _("Full recovery for %(names)s.")
            if form.fully
            else ngettext("%(n)s day of rest for %(names)s.", "%(n)s days of rest for %(names)s.", days)
        )
        messages.success(request, done % {"n": days, "names": say(game, [each.name for each in resting])})
    if fighting := [each.name for each in chosen if each.encounter_id is not None]:
        refusal = _("No rest for %(names)s until their fight has ended.")
        messages.warning(request, refusal % {"names": say(game, fighting)})
