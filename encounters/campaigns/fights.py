"""Making, renaming and deleting fights."""

from collections import Counter

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from encounters.campaigns.character_cards import character_cards
from encounters.commands import roster
from encounters.models import Campaign, Character, Encounter
from encounters.store import free_play
from encounters.store.characters import enemies, party
from encounters.store.loaded import LoadedFight
from encounters.store.locked import lock_campaign
from encounters.store.search import shortlist
from encounters.store.upkeep import erasing
from encounters.text.pages import say
from encounters.web.decorators import confirmation, for_gm, get_or_post, way_back
from rules.engine.state.fight import MAX_FIGHTERS
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal


class FightForm(forms.Form):
    """A tick for each player character and a count for each enemy template, named by their uid."""

    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME_LENGTH, required=False)

    def __init__(self, campaign: Campaign, data: QueryDict | None, query: QueryDict) -> None:
        self.default_name = free_play.next_fight_name(campaign)
        super().__init__(data, initial={"name": self.default_name})
        # A search sends the counts that were typed before it.
        counts = data or {**_copies_in(campaign, query.get("like", "")), **query.dict()}
        self.party = party(campaign).prefetch_related("encounter")
        self.enemies = shortlist(
            enemies(campaign), query, lambda each: counts.get(each.uid, "") not in {"", "0"}
        )
        for hero in self.party:
            self.fields[hero.uid] = forms.BooleanField(required=False, initial=hero.encounter is None)
            # Only the widget: a tick from a page opened earlier must be refused, and not dropped.
            self.fields[hero.uid].widget.attrs["disabled"] = (
                bool(hero.encounter) and hero.uid not in self.data
            )
        for enemy in self.enemies.characters:
            self.fields[enemy.uid] = forms.IntegerField(
                required=False, min_value=0, max_value=MAX_FIGHTERS, initial=counts.get(enemy.uid, 0)
            )

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"] or self.default_name)

    def picks(self) -> list[tuple[Character, int]]:
        offered = (*self.party, *self.enemies.characters)
        counts = [(each, int(self.cleaned_data[each.uid] or 0)) for each in offered]
        return [(each, count) for each, count in counts if count]


@for_gm
@get_or_post
def create(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = FightForm(campaign, request.POST or None, request.GET)
    if form.is_valid():
        name, start = form.cleaned_data["name"], "set_up" not in request.POST
        try:
            encounter = roster.create_encounter(campaign, name, form.picks(), start=start)
        except Refusal as refusal:
            form.add_error(None, say(campaign.game, refusal.reason))
        else:
            return redirect("table", encounter.pk, "gm")
    context = {
        "campaign": campaign,
        "form": form,
        "party": [(each, form[each.character.uid]) for each in character_cards(form.party)],
        "enemies": [(each, form[each.character.uid]) for each in character_cards(form.enemies.characters)],
    }
    return render(request, "campaigns/new_fight.html", context)


def _copies_in(campaign: Campaign, encounter_id: str) -> Counter[str]:
    """How many copies of each template an earlier fight had, fallen or not."""
    ids = {str(pk): pk for pk in campaign.encounters.values_list("pk", flat=True)}
    if encounter_id not in ids:
        return Counter()
    fight = LoadedFight(campaign.encounters.get(pk=ids[encounter_id])).play.load()
    return Counter(fighter.origin for fighter in fight.present)


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Encounter
        fields = ["name"]
        widgets = {"name": forms.TextInput({"autofocus": True})}


@for_gm
@get_or_post
def rename(request: HttpRequest, campaign: Campaign, encounter_id: int) -> HttpResponse:
    encounter = get_object_or_404(free_play.fights(campaign), pk=encounter_id)
    form = NameForm(request.POST or None, instance=encounter)
    back = way_back(request, reverse("campaign", args=[campaign.pk]))
    if form.is_valid():
        with lock_campaign(campaign):
            encounter.save(update_fields=["name"])
            roster.refresh_free_play(campaign)
        return redirect(back)
    return render(request, "campaigns/rename_fight.html", {"form": form, "back": back})


@for_gm
@get_or_post
def delete(request: HttpRequest, campaign: Campaign, encounter_id: int) -> HttpResponse:
    encounter = get_object_or_404(free_play.fights(campaign), pk=encounter_id)
    back = reverse("campaign", args=[campaign.pk])
    if request.method != "POST":
        consequence = (
            _("Its log goes with it. This cannot be undone.")
            if encounter.stage == Encounter.Stage.ENDED
            else _("Its log goes with it, and no one keeps the wounds taken in it. This cannot be undone.")
        )
        question = _("Delete “%(name)s”?") % {"name": encounter.name}
        return confirmation(request, question, consequence, _("Delete the fight"), back)
    with lock_campaign(campaign):
        hidden = erasing.hide_fight(encounter)
        roster.refresh_tables(campaign)
    erasing.erase(hidden)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": encounter.name})
    return redirect(back)
