"""The GM's page of seats: who is there, and who plays whom."""

from collections.abc import Iterator

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from encounters.campaigns.seating import SeatForm
from encounters.commands import roster
from encounters.models import MAX_SEATS, Campaign, Character, Seat, new_token
from encounters.store.characters import hand_over, party
from encounters.store.locked import lock_campaign
from encounters.store.search import shortlist
from encounters.web import links
from encounters.web.decorators import confirmation, for_gm, get_or_post


class AssignmentForm(forms.Form):
    """Only what the GM changed is saved, so a player who joined meanwhile keeps their character."""

    def __init__(self, campaign: Campaign, data: QueryDict | None, query: QueryDict) -> None:
        super().__init__(data)
        self.campaign = campaign
        self.players = [("", _("No player: the GM")), *campaign.seats.values_list("pk", "name")]
        # A search sends the choices that were made before it.
        self.sent = sent = data or query

        def is_picked(each: Character) -> bool:
            return each.uid in sent and (bool(data) or sent[each.uid] != sent.get(f"initial-{each.uid}"))

        self.shortlist = shortlist(party(campaign), query, is_picked)
        for character in self.shortlist.characters:
            if not data or character.uid in data:
                self.fields[character.uid] = forms.ChoiceField(
                    label=character.name,
                    choices=self.players,
                    initial=character.seat_id,
                    required=False,
                    show_hidden_initial=True,
                    error_messages={"invalid_choice": _("That player no longer has a seat.")},
                )

    def rows(self) -> Iterator[tuple[forms.BoundField, str, str]]:
        """Each field, the seat that it opened with, and its options, which a widget draws too slowly."""
        for field in self:
            was = str(self.sent.get(field.html_initial_name, field.initial or ""))
            chosen = self.sent.get(field.name, was)
            options = ((pk, " selected" * (str(pk) == chosen), name) for pk, name in self.players)
            yield field, was, format_html_join("", '<option value="{}"{}>{}</option>', options)

    def save(self) -> None:
        for uid in self.changed_data:
            seat = self.cleaned_data[uid]
            hand_over(party(self.campaign).filter(uid=uid), int(seat) if seat else None)


@for_gm
@get_or_post
def seats(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.method != "POST":
        return _page(request, campaign)
    with lock_campaign(campaign):
        form = AssignmentForm(campaign, request.POST, request.GET)
        if not form.is_valid():
            return _page(request, campaign, assignments=form)
        form.save()
        return _done(request, campaign, _("The characters are assigned."))


def _page(
    request: HttpRequest,
    campaign: Campaign,
    assignments: AssignmentForm | None = None,
    renaming: SeatForm | None = None,
) -> HttpResponse:
    heroes = list(party(campaign).values_list("seat", "name"))
    rows = [
        {
            "seat": seat,
            "form": renaming if renaming and renaming.instance == seat else _seat_form(seat),
            "characters": [name for seat_id, name in heroes if seat_id == seat.pk],
            "link": links.absolute(request, reverse("restore_seat", args=[seat.token])),
        }
        for seat in campaign.seats.all()
    ]
    assignments = assignments or AssignmentForm(campaign, None, request.GET)
    context = {"campaign": campaign, "rows": rows, "assignments": assignments, "most": MAX_SEATS}
    return render(request, "campaigns/seats.html", context)


def _seat_form(seat: Seat, data: QueryDict | None = None) -> SeatForm:
    return SeatForm(data, instance=seat, auto_id=f"seat-{seat.pk}-%s")


def _done(request: HttpRequest, campaign: Campaign, news: str) -> HttpResponse:
    roster.refresh_tables(campaign)
    messages.success(request, news)
    return redirect("seats", campaign.pk)


@for_gm
@require_POST
def rename(request: HttpRequest, campaign: Campaign, seat_id: int) -> HttpResponse:
    with lock_campaign(campaign):
        form = _seat_form(get_object_or_404(campaign.seats, pk=seat_id), request.POST)
        if not form.is_valid():
            return _page(request, campaign, renaming=form)
        form.instance.save(update_fields=["name"])
        return _done(request, campaign, _("The seat is renamed."))


@for_gm
@require_POST
def mark(request: HttpRequest, campaign: Campaign, seat_id: int, away: bool) -> HttpResponse:
    seat = get_object_or_404(campaign.seats, pk=seat_id)
    news = _("%(name)s is away: fights will not wait for them.") if away else _("%(name)s is back.")
    with lock_campaign(campaign):
        campaign.seats.filter(pk=seat.pk).update(away=away)
        return _done(request, campaign, news % {"name": seat.name})


@for_gm
@get_or_post
def renew(request: HttpRequest, campaign: Campaign, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(campaign.seats, pk=seat_id)
    if request.method != "POST":
        return confirmation(
            request,
            _("Renew the personal link of %(name)s?") % {"name": seat.name},
            _("Every device in this seat is disconnected until it opens the new link."),
            _("Renew the link"),
            reverse("seats", args=[campaign.pk]),
        )
    seat.token = new_token()
    seat.save(update_fields=["token"])
    roster.expel(campaign, seat)
    return _done(request, campaign, _("The link is renewed. Send it to %(name)s.") % {"name": seat.name})


@for_gm
@get_or_post
def remove(request: HttpRequest, campaign: Campaign, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(campaign.seats, pk=seat_id)
    if request.method != "POST":
        return confirmation(
            request,
            _("Remove the seat of %(name)s?") % {"name": seat.name},
            _("Its characters become free. To keep this player out, renew the players’ link as well."),
            _("Remove the seat"),
            reverse("seats", args=[campaign.pk]),
        )
    with lock_campaign(campaign):
        roster.expel(campaign, seat)
        hand_over(seat.characters.all(), None)
        seat.delete()
        return _done(request, campaign, _("%(name)s no longer has a seat.") % {"name": seat.name})
