"""A message is looked up by its English: in the game's catalogues, then the engine's, then the pages'.

So a game that happens to use the same English as the table would put its own French on the table's message.
"""

import re
from collections import defaultdict
from functools import cache

import pytest

from rules.registry import GAMES
from tooling.catalogues import django_catalogues, rules_catalogues
from tooling.extraction import ENGINE_KEYWORDS, phrases_in

MAKES_MESSAGES = re.compile(r"^from rules\.engine\.values\.text import .*\b_n?\b", re.MULTILINE)

# The French texts have these words of their own, which also suit the table's messages.
OWN_WORDS = {"yuimen": {"Skills", "Yield", "Yielded"}, "anima": {"Tie"}}


def french_of(package):
    """Every French that a package, or one inside it, gives to each English."""
    french = defaultdict(set)
    for catalogue in rules_catalogues():
        if catalogue.name.partition(".")[0] == package:
            for phrase, forms in catalogue.translations().items():
                french[phrase.text].add(forms)
    return french


@cache
def shared_french():
    """The engine's, and that of the pages' messages which are spoken in a game's words."""
    french = french_of("engine")
    for catalogue in django_catalogues():
        translations = catalogue.translations()
        for source in catalogue.sources:
            if MAKES_MESSAGES.search(source.read_text(encoding="utf-8")):
                for phrase in phrases_in(source, ENGINE_KEYWORDS):
                    french[phrase.text].add(translations[phrase])
    return dict(french)


def ambiguous(french):
    return {english: renderings for english, renderings in french.items() if len(renderings) > 1}


def says_round(renderings):
    return any(
        re.search(r"(?<!\{)\brounds?\b", form, re.IGNORECASE) for forms in renderings for form in forms
    )


def test_the_engine_and_the_table_give_each_message_one_french():
    assert {"Round {round}", "{n} round left"} <= shared_french().keys()
    assert ambiguous(shared_french()) == {}


@pytest.mark.parametrize("game", GAMES)
def test_the_catalogues_of_a_game_give_each_message_one_french(game):
    assert ambiguous(french_of(game)) == {}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_rewords_a_shared_message_only_to_use_its_texts_own_word(game):
    own = french_of(game)
    relabelled = {
        english: (shared, own[english])
        for english, shared in shared_french().items()
        if own.get(english, shared) != shared and (says_round(own[english]) or not says_round(shared))
    }
    assert relabelled.keys() == OWN_WORDS.get(game, set())


def test_the_pages_say_round_only_where_a_game_can_reword_it():
    fixed = [
        phrase.text
        for catalogue in django_catalogues()
        for phrase, forms in catalogue.translations().items()
        if says_round([forms]) and phrase.text not in shared_french()
    ]
    # A CSV file has the same columns in every game.
    assert fixed == ["Round,Time,Kind,Who,Text,Details,Private,Undone"]


def test_yuimen_never_says_round_in_french():
    spoken = shared_french() | french_of("yuimen")
    assert [english for english, french in spoken.items() if says_round(french)] == []
