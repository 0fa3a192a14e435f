"""Taking a seat, and taking characters into it."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from encounters.models import MAX_SEATS, Campaign, Character, Portrait, Seat
from encounters.store import portraits, seat_names
from encounters.store.characters import hand_over, party
from encounters.visibility.lens import SeenFighter


class SeatForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Seat
        fields = ["name"]

    def clean_name(self) -> str:
        """Whispers and the log tell players apart by name."""
        name = seat_names.tidy(self.cleaned_data["name"])
        if seat_names.visible(name) != name:
            raise ValidationError(_("This name holds invisible characters. Type it again, without pasting."))
        if seat_names.poses_as_the_gm(name):
            raise ValidationError(_("This name could be taken for the GM. Choose another."))
        others = self.instance.campaign.seats.exclude(pk=self.instance.pk)
        if seat_names.likeness(name) in {seat_names.likeness(other.name) for other in others}:
            raise ValidationError(self.name_taken() % {"name": name})
        return name

    def name_taken(self) -> str:
        return _("Someone named %(name)s already has a seat.")


class JoinForm(SeatForm):
    class Meta(SeatForm.Meta):
        labels = {"name": gettext_lazy("Your name")}
        widgets = {"name": forms.TextInput({"autocomplete": "nickname", "autofocus": True})}

    def name_taken(self) -> str:
        return _("%(name)s already has a seat. If that is you, ask the GM for your personal link.")

    def clean(self) -> None:
        if self.instance.campaign.seats.count() >= MAX_SEATS:
            full = _("All %(n)s seats of this campaign are taken. Ask the GM to free one.")
            raise ValidationError(full % {"n": MAX_SEATS})


class ClaimForm(forms.Form):
    """Validate and save it while holding the campaign, so that two people cannot both get a character."""

    characters = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, campaign: Campaign, data: QueryDict | None, seat: Seat | None = None) -> None:
        super().__init__(data)
        self.party = {each.uid: each for each in party(campaign).select_related("seat")}
        self.free = [each for each in self.party.values() if each.seat is None]
        self.campaign, self.seat = campaign, seat

    @property
    def choices(self) -> list[tuple[SeenFighter, bool]]:
        """Each free character, and whether it is ticked."""
        ticked = self["characters"].value() or ()
        pictures = self._pictures()
        return [
            (
                SeenFighter(each.uid, each.name, ally=True, portrait=pictures.get(each.uid, "")),
                each.uid in ticked,
            )
            for each in self.free
        ]

    def _pictures(self) -> dict[str, str]:
        """Someone who has no seat yet sees them by the invitation."""
        if self.seat:
            return portraits.of_characters(self.campaign.pk, [each.uid for each in self.free])
        free = Portrait.objects.filter(character__in=party(self.campaign).filter(seat=None))
        return {
            uid: reverse("join_portrait", args=[self.campaign.join_token, digest])
            for uid, digest in free.values_list("character__uid", "digest")
        }

    def clean_characters(self) -> list[Character]:
        if "without" in self.data:
            return []
        chosen: list[Any] = [self.party.get(uid) for uid in self.cleaned_data["characters"] or ()]
        if None in chosen:
            raise ValidationError(_("That character is no longer available."))
        for each in chosen:
            if each.seat not in {None, self.seat}:
                taken = _("%(player)s has just taken %(name)s. Choose another character.")
                raise ValidationError(taken % {"player": each.seat.name, "name": each.name})
        if self.free and not chosen:
            raise ValidationError(_("Choose a character."))
        return chosen

    def save(self, seat: Seat) -> None:
        chosen = [each.pk for each in self.cleaned_data["characters"]]
        hand_over(self.campaign.characters.filter(pk__in=chosen), seat.pk)
