"""A sheet's list of abilities: stored under their English names, and read and typed in either language."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from encounters.text.catalogue import LANGUAGES
from encounters.text.translator import Translator
from rules.engine.abilities.definitions import Ability, id_of
from rules.engine.game import AnyGame
from rules.engine.values.text import Label, name_of
from rules.engine.values.words import outside_brackets


@cache
def _spellings(game: AnyGame) -> tuple[dict[str, Ability], dict[str, Label]]:
    """The built-in abilities, and what their brackets can hold, by the id of their name in any language."""
    built_in = game.abilities.catalogue.values()
    speakers = [Translator(game, language) for language in reversed(list(LANGUAGES))]
    choices = [each for ability in built_in for each in game.abilities.brackets(ability)]
    return (
        {id_of(speaker.say(each.name)): each for speaker in speakers for each in built_in},
        {id_of(speaker.say(each)): each for speaker in speakers for each in choices},
    )


@dataclass(frozen=True)
class AbilityNames:
    game: AnyGame
    library: Sequence[Ability] = ()
    """The campaign's own, whose names are never translated."""

    @cached_property
    def _known(self) -> Mapping[str, Ability]:
        return _spellings(self.game)[0] | {each.id: each for each in self.library}

    def _find(self, text: str) -> tuple[Ability | None, str]:
        """The ability that a line names, and the brackets that follow its name."""
        known = self._known
        if whole := known.get(id_of(text)):
            return whole, ""
        name, bracket, rest = text.partition("(")
        return known.get(id_of(name)), bracket + rest

    def ability(self, text: str) -> Ability | None:
        """Nothing for a reminder, which the rules do not play."""
        return self._find(text)[0]

    def shown(self, text: str, translator: Translator) -> str:
        ability, rest = self._find(text)
        if ability is None or isinstance(ability.name, str):
            return text
        inside = (
            rest[slice(*each.span(1))].strip() for each in re.finditer(r"\((_*)\)", outside_brackets(rest))
        )
        words = [translator.say(_spellings(self.game)[1].get(id_of(each), each)) for each in inside]
        if rest and not words:
            return text
        return " ".join([translator.say(ability.name), *(f"({each})" for each in words)])

    def stored(self, text: str) -> str:
        return self.shown(text, Translator(self.game, "en"))

    def sorted_out(self, texts: Sequence[str], translator: Translator) -> tuple[list[str], list[str]]:
        """Those that are played, and the reminders."""
        played = [self.shown(each, translator) for each in texts if self.ability(each)]
        return played, [each for each in texts if not self.ability(each)]

    def suggestions(self, translator: Translator) -> Iterator[tuple[str, str]]:
        """Each name in the reader's language, with its spelling in every language to search by."""
        speakers = [translator, *(Translator(self.game, language) for language in LANGUAGES)]
        known = {**self.game.abilities.catalogue, **{each.id: each for each in self.library}}
        for ability in sorted(known.values(), key=lambda each: id_of(translator.say(each.name))):
            choices: Sequence[Label] = self.game.abilities.brackets(ability) or [""]
            for choice in () if ability.everyone else choices:
                text = name_of(ability.name) + (f" ({name_of(choice)})" if choice else "")
                spelt = list(dict.fromkeys(self.shown(text, each) for each in speakers))
                yield spelt[0], " · ".join(spelt)
