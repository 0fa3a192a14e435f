from typing import Annotated, Literal

import pytest
from msgspec import Meta

from encounters.text.translator import Translator
from rules.engine.values.schema import Count, Name, Record
from rules.engine.values.text import Refusal
from rules.engine.values.validation import convert


class Blade(Record, frozen=True):
    name: Name
    edge: Literal["keen", "dull"] = "keen"


class Kit(Record, frozen=True):
    hp: Count = 0
    reach: Annotated[float, Meta(gt=0)] | None = None
    blades: list[Blade] = []
    at: tuple[int, int] = (0, 0)
    skills: dict[Name, int] = {}


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ([], "a table of fields is expected, not a list."),
        ({"luck": 1}, "there is no field “luck”."),
        ({"hp": "many"}, "in “hp”, a whole number is expected, not text."),
        ({"hp": -1}, "in “hp”, the number must be at least 0."),
        ({"hp": 10**9}, "in “hp”, the number must be at most 9999999."),
        ({"reach": 0}, "in “reach”, the number must be more than 0."),
        ({"reach": True}, "in “reach”, a number is expected, not true or false."),
        ({"blades": [{"name": "Io"}, {}]}, "in “blades.2”, “name” is missing."),
        ({"blades": [{"name": ""}]}, "in “blades.1.name”, it cannot be empty."),
        ({"blades": [{"name": "Io", "edge": "x"}]}, "in “blades.1.edge”, “x” is not one of the choices."),
        ({"at": [1]}, "in “at”, its length must be 2."),
        ({"skills": {"x" * 81: 1}}, "in “skills”, the text is longer than 80 characters."),
    ],
)
def test_what_does_not_fit_is_said_in_both_languages(value, words):
    with pytest.raises(Refusal) as refused:
        convert(value, Kit)
    english, french = (Translator(None, language).say(refused.value.reason) for language in ("en", "fr"))
    assert english == words
    assert not {"is", "the", "in", "not", "must"} & set(french.split())
