"""The French catalogues. `make messages` brings them up to date."""

import re
from collections import defaultdict

import pytest

from tooling.catalogues import all_catalogues, django_catalogues

PLACEHOLDER = re.compile(r"%%|%\(\w+\)[sd]|%[sd]|\{[^{}\s]*\}")

each_catalogue = pytest.mark.parametrize("catalogue", all_catalogues(), ids=lambda catalogue: catalogue.name)


def placeholders(text):
    return set(PLACEHOLDER.findall(text))


@each_catalogue
def test_every_phrase_has_its_french(catalogue):
    french = catalogue.translations()
    assert sorted(phrase.text for phrase in catalogue.phrases() if not all(french.get(phrase, [""]))) == []


@each_catalogue
def test_no_entry_outlives_its_phrase(catalogue):
    assert catalogue.translations().keys() - catalogue.phrases() == set()


@each_catalogue
def test_the_french_keeps_the_placeholders(catalogue):
    for phrase, forms in catalogue.translations().items():
        if all(forms):
            assert placeholders(forms[-1]) == placeholders(phrase.plural or phrase.text), phrase
            # The French singular also serves for zero, so it may show a count where the English does not.
            assert placeholders(phrase.text) <= placeholders(forms[0]), phrase
            assert placeholders(forms[0]) <= placeholders(f"{phrase.text} {phrase.plural}"), phrase


def test_areas_agree_since_they_are_compiled_into_one_file():
    renderings = defaultdict(dict)
    for catalogue in django_catalogues():
        for phrase, forms in catalogue.translations().items():
            if all(forms):
                renderings[phrase.context, phrase.text][catalogue.name] = forms
    assert {key: areas for key, areas in renderings.items() if len(set(areas.values())) > 1} == {}
