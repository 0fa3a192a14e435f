"""Healing between fights."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from encounters.campaigns.character_cards import CharacterCard, character_cards
from encounters.commands import roster
from encounters.commands.free_play import MAX_DAYS
from encounters.models import Campaign
from encounters.store.characters import party
from encounters.store.locked import lock_campaign
from encounters.store.party import digest
from encounters.text.pages import say
from encounters.web.decorators import for_gm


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
        starts = {each.uid: each.start for each in chosen}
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
        changes = {each.uid: [starts[each.uid], digest(each)] for each in resting}
        request.session[_key(campaign)] = signing.dumps(changes, salt=_key(campaign), compress=True)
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


def _key(campaign: Campaign) -> str:
    return f"rest-{campaign.pk}"


def last_rest(request: HttpRequest, campaign: Campaign) -> str:
    """What `undo_rest` needs. Only the page that reports a rest gets it."""
    return str(request.session.pop(_key(campaign), ""))


@for_gm
@require_POST
def undo_rest(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    try:
        changes = signing.loads(request.POST.get("rest", ""), salt=_key(campaign))
    except signing.BadSignature:
        messages.error(request, _("That rest can no longer be undone."))
        return redirect("campaign", campaign.pk)
    undone, kept = [], []
    with lock_campaign(campaign):
        for each in party(campaign).filter(uid__in=changes):
            start, rested = changes[each.uid]
            if each.encounter_id is None and digest(each) == rested:
                each.start = start
                each.save(update_fields=["start"])
                undone.append(each.name)
            elif each.encounter_id is not None or each.start != start:
                kept.append(each.name)
        roster.refresh_free_play(campaign)
    if undone:
        messages.success(
            request, _("The rest is undone for %(names)s.") % {"names": say(campaign.game, undone)}
        )
    if kept:
        refusal = _("The rest stands for whoever has changed or joined a fight since: %(names)s.")
        messages.warning(request, refusal % {"names": say(campaign.game, kept)})
    return redirect("campaign", campaign.pk)


def _recoveries(before: list[CharacterCard], after: list[CharacterCard]) -> Iterator[str]:
    """A line for each character who regained something."""
    for tired, rested in zip(before, after, strict=True):
        was = {label: gauge.value for label, gauge in tired.gauges}
        gains = [
            f"{label} {was[label]} → {gauge.value}"
            for label, gauge in rested.gauges
            if was.get(label, gauge.value) != gauge.value
        ]
        if gains:
            yield " · ".join([rested.character.name, *gains])
