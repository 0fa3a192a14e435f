"""Healing between fights."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from encounters.campaigns.character_cards import CharacterCard, character_cards
from encounters.commands import roster
from encounters.commands.free_play import MAX_DAYS
from encounters.models import Campaign
from encounters.store.characters import party
from encounters.store.locked import lock_campaign
from encounters.text.pages import say


class RestForm(forms.Form):
    who = forms.ChoiceField(label=gettext_lazy("Who rests"), required=False)
    days = forms.IntegerField(label=gettext_lazy("Days"), min_value=1, max_value=MAX_DAYS, initial=1)

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data)
        who: Any = self.fields["who"]
        who.choices = [("", _("The whole party")), *party(campaign).values_list("uid", "name")]
        self.fully = data is not None and "fully" in data
        if self.fully:
            self.fields["days"].disabled = True


def rest(request: HttpRequest, campaign: Campaign, form: RestForm) -> None:
    game, who, days = campaign.game, form.cleaned_data["who"], form.cleaned_data["days"]
    with lock_campaign(campaign):
        chosen = [each for each in party(campaign) if who in {"", each.uid}]
        before, beyond_rest = [], []
        for tired in character_cards(each for each in chosen if each.encounter_id is None):
            each, was = tired.character, tired.character.read_start()
            start = game.start_type() if form.fully else game.rest(each.read_sheet(), was, days)
            if tired.state and start == was:
                beyond_rest.append(f"{each.name} ({tired.state})")
            else:
                before.append(tired)
                each.start = msgspec.to_builtins(start)
                each.save(update_fields=["start"])
        roster.refresh_free_play(campaign)
    resting = [tired.character for tired in before]
    if resting:
        done = (
            _("Full recovery for %(names)s.")
            if form.fully
            else ngettext("%(n)s day of rest for %(names)s.", "%(n)s days of rest for %(names)s.", days)
        )
        summary = done % {"n": days, "names": say(game, [each.name for each in resting])}
        messages.success(request, "\n".join([summary, *_recoveries(before, character_cards(resting))]))
    if beyond_rest:
        messages.warning(request, _("Rest does nothing for %(names)s.") % {"names": say(game, beyond_rest)})
    if fighting := [each.name for each in chosen if each.encounter_id is not None]:
        refusal = _("No rest for %(names)s until their fight has ended.")
        messages.warning(request, refusal % {"names": say(game, fighting)})


def _recoveries(before: list[CharacterCard], after: list[CharacterCard]) -> Iterator[str]:
    """A line for each character who regained something. A rest has no undo, so it gives the old values."""
    for tired, rested in zip(before, after, strict=True):
        was = {label: gauge.value for label, gauge in tired.gauges}
        gains = [
            f"{label} {was[label]} → {gauge.value}"
            for label, gauge in rested.gauges
            if was.get(label, gauge.value) != gauge.value
        ]
        if gains:
            yield " · ".join([rested.character.name, *gains])
