"""The form of one ability. Its sentences are edited in the page, and come back as JSON."""

import json
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from encounters.text.pages import say
from rules.engine.abilities.checking import (
    MAX_AMOUNT,
    MAX_LIST_LENGTH,
    MAX_NESTING,
    MAX_TEXT_LENGTH,
    read_ability,
)
from rules.engine.abilities.common import DEFAULT_ROUNDS, SETTINGS, WHO
from rules.engine.abilities.definitions import Ability
from rules.engine.abilities.sentences import FURTHER_ROUNDS, NEGATION
from rules.engine.abilities.vocabulary import BASICS, Word
from rules.engine.game import AnyGame
from rules.engine.values.fields import Json
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, Text, name_of


class AbilityForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    text = forms.CharField(
        label=_("Your own wording"),
        help_text=_("Shown with it on cards, to those who may know it."),
        max_length=MAX_TEXT_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
    )
    everyone = forms.BooleanField(label=_("A house rule: every combatant has it"), required=False)
    option = forms.BooleanField(
        label=_("An option: it counts only in an attack that chooses it"), required=False
    )
    uses = forms.IntegerField(
        label=_("Uses"),
        help_text=_("Empty: no limit. An option or a trigger spends one."),
        min_value=0,
        max_value=MAX_AMOUNT,
        required=False,
    )
    per = forms.ChoiceField(label=_("Period"), required=False)
    rules = forms.CharField(widget=forms.HiddenInput, required=False)

    ability: Ability

    def __init__(self, game: AnyGame, data: Any = None, ability: Ability | None = None) -> None:
        rules = msgspec.to_builtins(ability) if ability else {}
        own = [name for name in self.declared_fields if name != "uses" or isinstance(rules.get(name), int)]
        initial = {name: rules.pop(name) for name in own if name in rules}
        super().__init__(data, initial=initial | {"rules": json.dumps(rules)})
        self.game = game
        periods = game.abilities.vocabulary.periods
        self.fields["per"].choices = [(key, say(game, label)) for key, label in periods.items()]  # type: ignore[attr-defined]
        self.fields["name"].widget.attrs["autofocus"] = not (data or ability)

    def clean(self) -> None:
        if self.errors:
            return
        given = {name: value for name, value in self.cleaned_data.items() if value not in {None, ""}}
        try:
            written = {**json.loads(given.pop("rules", "{}")), **given}
        except (ValueError, TypeError, RecursionError):
            raise forms.ValidationError(_("The page sent something unreadable. Reload it.")) from None
        try:
            self.ability = read_ability(self.game.abilities, written)
        except Refusal as refusal:
            self.add_error(None, forms.ValidationError(say(self.game, refusal.reason), code=refusal.field))

    @property
    def faulty_place(self) -> str:
        """The path of the mistake in the sentences, for the page to mark."""
        return next((each.code or "" for each in self.non_field_errors().as_data()), "")


def offered(game: AnyGame) -> Json:
    """The game's vocabulary, for the page's lists."""
    words, catalogue = game.abilities.vocabulary, game.abilities.catalogue

    def labels(named: Any) -> dict[str, str]:
        return {key: say(game, label) for key, label in named.items()}

    def described(name: str, word: Word[Any], label: Text) -> Json:
        built_in = (
            {name_of(each.name): each.name for each in catalogue.values()} if word.takes == "ability" else {}
        )
        return {
            "label": say(game, label),
            "takes": word.takes,
            "choices": labels(word.choices),
            "suggested": labels(built_in),
            "events": word.events,
            "settings": SETTINGS.get(name, ()),
            "lists": {key: labels(listed) for key, listed in word.settings.items()},
        }

    # The words that hold others come last, since the first of a list is its default.
    conditions = sorted(words.conditions.items(), key=lambda each: each[0] in BASICS.conditions)
    return {
        "statistics": labels(words.statistics),
        "events": labels(words.events),
        "types": labels(words.bonus_types),
        "quantities": labels(
            {key: word.label for key, word in words.quantities.items()} if catalogue else {}
        ),
        "conditions": {
            key: described("", word, NEGATION if key == "not" else word.label) for key, word in conditions
        },
        "operations": {key: described(key, word, word.label) for key, word in words.operations.items()},
        "who": labels(WHO),
        "rounds": DEFAULT_ROUNDS,
        "furtherRounds": say(game, FURTHER_ROUNDS),
        "maxLength": MAX_LIST_LENGTH,
        "maxNesting": MAX_NESTING,
    }
