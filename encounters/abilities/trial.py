"""Try it: the odds of one attack between two of the campaign's characters, without an ability and with it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from encounters.commands import roster
from encounters.models import Campaign, Character
from encounters.odds.forecast import MAX_PLAYS
from encounters.store.abilities import ids_in
from encounters.text.pages import say
from rules.engine.abilities.definitions import Ability
from rules.engine.abilities.library import version_of
from rules.engine.odds import charts
from rules.engine.odds.attack import Odds
from rules.engine.odds.rules import plain_attack
from rules.engine.play.edits import Recruit, enlist
from rules.engine.state.fight import AnyFight, Fight
from rules.engine.state.fighter import PARTY
from rules.engine.values.text import name_of

_LIFE = [("full", _("Unhurt")), ("wounded", _("Wounded")), ("half", _("At half life"))]


class TrialForm(forms.Form):
    prefix = "try"

    attack = forms.ChoiceField(label=_("Attack"))
    attacker_life = forms.ChoiceField(label=_("Attacker’s life"), choices=_LIFE)
    target = forms.ChoiceField(label=_("Target"))
    target_life = forms.ChoiceField(label=_("Target’s life"), choices=_LIFE)
    owner = forms.ChoiceField(
        label=_("Who has it"), choices=[("attacker", _("The attacker")), ("target", _("The target"))]
    )

    def __init__(self, campaign: Campaign, cast: Sequence[Character], data: Any = None) -> None:
        enemy = next((each.pk for each in cast if not each.is_player and each is not cast[0]), None)
        super().__init__(data, initial={"target": enemy})
        self.campaign, self.cast = campaign, {str(each.pk): each for each in cast}
        fields: Any = self.fields
        fields["target"].choices = [(key, each.name) for key, each in self.cast.items()]
        fields["attack"].choices = [
            (f"{key}-{place}", " · ".join(filter(None, [each.name, weapon.get("name")])))
            for key, each in self.cast.items()
            for place, weapon in enumerate(each.sheet.get("weapons") or [{}])
        ]

    def comparison(self, ability: Ability, others: list[Ability]) -> list[tuple[str, str, str]]:
        """Each figure's name, then its value without the ability and with it."""
        game, on_attacker = self.campaign.game, self.cleaned_data["owner"] == "attacker"
        # An option is tried as chosen.
        tried = replace(ability, option=False, everyone=False) if ability.option and on_attacker else ability
        before = charts.figures(self._odds(others, ability, given=False))
        after = charts.figures(self._odds([*others, tried], ability, given=True))
        return [
            (say(game, label), say(game, old), say(game, new))
            for (label, old), (_label, new) in zip(before, after, strict=True)
        ]

    def _odds(self, library: list[Ability], ability: Ability, *, given: bool) -> Odds:
        game, chosen = self.campaign.game, self.cleaned_data
        fight: AnyFight = Fight(
            game, self.campaign.read_options(), game.agenda_type(), library=version_of(library)
        )
        attacker, _dash, weapon = chosen["attack"].partition("-")
        for role, key, side in (("attacker", attacker, PARTY), ("target", chosen["target"], roster.FOES)):
            character = self.cast[key]
            sheet = character.read_sheet()
            names = [name for name in sheet.abilities if ability.id not in ids_in([name])]
            if given and role == chosen["owner"]:
                own = [name for name in sheet.abilities if name not in names]
                names += own or [ability.alias or name_of(ability.name)]
            first = int(weapon) if role == "attacker" else 0
            sheet = replace(sheet, abilities=names, weapons=sheet.weapons[first:] + sheet.weapons[:first])
            (fighter,) = enlist(fight, Recruit([role], character.name, side, sheet, game.start_type()))
            life = {"full": sheet.hp, "wounded": sheet.hp - 1, "half": sheet.hp // 2}[chosen[f"{role}_life"]]
            fighter.status.hp = max(1, life)
        return plain_attack(game.odds_rules, fight, "attacker", "target").odds(fight, MAX_PLAYS)
