"""The page where a player leaves standing orders for their characters."""

import json
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from encounters.access import campaign_for
from encounters.commands import roster
from encounters.models import Character
from encounters.store.locked import lock_campaign
from encounters.text.pages import say
from encounters.web.decorators import get_or_post
from rules.engine.play.attempt import KEEP_ATTACKING


class OrdersForm(forms.Form):
    """Each choice is the JSON of an answer. An empty one means that the player is asked."""

    def __init__(self, character: Character, data: QueryDict | None) -> None:
        initial = {kind: json.dumps(order) for kind, order in character.orders.items()}
        super().__init__(data, initial=initial, prefix=character.uid)
        self.character = character
        game = character.campaign.game
        keep = ("true", _("Repeat my last attack, or turn on another enemy"))
        self._ask(KEEP_ATTACKING, _("When it is time to act"), [keep])
        for order in game.standing_orders(character.read_sheet()):
            choices = [(json.dumps(option.value), say(game, option.label)) for option in order.options]
            self._ask(order.kind, say(game, order.title), choices)

    def _ask(self, kind: str, label: str, choices: list[tuple[str, str]]) -> None:
        self.fields[kind] = forms.ChoiceField(
            label=label, choices=[("", _("Ask me")), *choices], required=False
        )

    def save(self) -> None:
        orders: dict[str, Any] = {
            kind: json.loads(order) for kind, order in self.cleaned_data.items() if order
        }
        Character.objects.filter(pk=self.character.pk, seat=self.character.seat_id).update(orders=orders)


@get_or_post
def orders(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, viewer = campaign_for(request, campaign_id, "play")
    data = request.POST if request.method == "POST" else None
    sheets = [OrdersForm(each, data) for each in campaign.characters.filter(seat=viewer.seat, archived=False)]
    if data is not None and all(form.is_valid() for form in sheets):
        with lock_campaign(campaign):
            for form in sheets:
                form.save()
            roster.refresh_tables(campaign)
        messages.success(request, _("Your standing orders are saved."))
        return redirect("orders", campaign.pk)
    return render(request, "bypost/orders.html", {"campaign": campaign, "forms": sheets})
