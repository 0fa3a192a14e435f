import re
from typing import Annotated, Literal

import pytest
from django.utils import translation
from msgspec import Meta

from encounters.sheets.controls import MAX_ROWS
from encounters.sheets.forms import RecordForm
from rules.engine.values.schema import Count, Name, Notation, Number, Record, label
from rules.engine.values.text import Refusal, Text
from rules.registry import GAMES
from tests.encounters.sheets.posting import posted


def read_steps(text):
    if not all(word.isdigit() for word in text.split()):
        raise Refusal(Text("Steps are numbers."))
    return [int(word) for word in text.split()]


STEPS = Notation(read_steps, lambda steps: "\n".join(map(str, steps)), multiline=True)


class Rune(Record, frozen=True):
    power: Annotated[Count, label("Power")] = 1


class Blade(Record, frozen=True, kw_only=True):
    edge: Annotated[Number, label("Edge", folded=True)] = 0
    name: Annotated[Name, label("Name")]
    runes: Annotated[list[Rune], label("Runes")] = []
    forged: int = 0

    def __post_init__(self):
        if self.name == "spoon":
            raise Refusal(Text("A spoon is no blade."), "name")


class Everything(Record, frozen=True):
    whole: Annotated[Number, label("Whole")] = 3
    reach: Annotated[float, Meta(ge=0, le=9), label("Reach")] = 1.5
    limit: Annotated[Count | None, label("Limit")] = 4
    motto: Annotated[str, label("Motto")] = ""
    brave: Annotated[bool, label("Brave")] = True
    sworn: Annotated[bool | None, label("Sworn")] = None
    sign: Annotated[Literal[1, -1], label("Sign", choices={"1": Text("Up"), "-1": Text("Down")})] = 1
    hand: Annotated[Literal["left", "right"] | None, label("Hand")] = None
    arts: Annotated[list[Literal["fire", "ice"]], label("Arts")] = []
    scars: Annotated[list[Name], label("Scars")] = []
    skills: Annotated[dict[Name, Number], label("Skills")] = {}
    rune: Annotated[Rune, label("Rune")] = Rune()
    spare: Annotated[Blade | None, label("Spare")] = None
    blades: Annotated[list[Blade], label("Blades")] = []
    steps: Annotated[tuple[int, ...], label("Steps", notation=STEPS)] = (5,)
    unlabelled: int = 0

    def __post_init__(self):
        if len({blade.name for blade in self.blades}) < len(self.blades):
            raise Refusal(Text("Two blades share a name."), "blades")


FULL = Everything(
    whole=-12,
    reach=0.125,
    limit=None,
    motto='<b>"Onward"</b>',
    brave=False,
    sworn=False,
    sign=-1,
    hand="left",
    arts=["ice", "fire"],
    scars=["brow", "a, b"],
    skills={"riding": -2, "lore": 7},
    rune=Rune(9),
    spare=Blade(name="knife"),
    blades=[Blade(name="épée", forged=1610, runes=[Rune(2), Rune(3)]), Blade(name="axe", edge=2, forged=900)],
    steps=(1, 2),
    unlabelled=42,
)


def submit(changes=None, initial=FULL):
    blank = RecordForm(GAMES["yuimen"], Everything, initial, prefix="x")
    return RecordForm(GAMES["yuimen"], Everything, initial, posted(blank, changes), prefix="x")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("record", [FULL, Everything()])
def test_an_untouched_form_gives_back_its_record(record, language):
    with translation.override(language):
        form = submit(initial=record)
    assert form.is_valid()
    assert form.record == record


def test_a_form_with_no_initial_record_shows_the_defaults():
    assert submit(initial=None).record == Everything()


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        ("whole", "−7", -7),
        ("whole", " +1 200 ", 1200),
        ("whole", "", 3),
        ("reach", "2,5", 2.5),
        ("limit", "", None),
        ("motto", "a\0b", "ab"),
        ("steps", "", (5,)),
        ("scars", " chin \r\n\r\nhand", ["chin", "hand"]),
        ("spare", None, None),
    ],
)
def test_values_are_read_as_people_type_them(field, text, value):
    assert getattr(submit({f"x-{field}": text}).record, field) == value


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x-whole", "1.5", "Type a whole number."),
        ("x-whole", "9" * 5000, "Type a whole number."),
        ("x-whole", "10000000", "At most 9999999."),
        ("x-reach", "nan", "Type a number, such as 1.5."),
        ("x-limit", "-1", "At least 0."),
        ("x-blades-0-name", " ", "This cannot be empty."),
        ("x-blades-0-name", "n" * 81, "At most 80 characters; this has 81."),
        ("x-blades-1-name", "spoon", "A spoon is no blade."),
        ("x-blades-0-runes-1-power", "lots", "Type a whole number."),
        ("x-skills-1-name", "riding", "“riding” is already in this list."),
        ("x-steps", "1 two", "Steps are numbers."),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_beside_its_field_and_everything_typed_stays(name, text, message):
    form = submit({name: text, "x-motto": "kept"})
    assert not form.is_valid()
    assert form.errors == {name: message}
    assert re.search(rf'id="{name}--notes">\s*<p class="error" role="alert">{message}', str(form))
    assert posted(form) == posted(submit(), {name: text, "x-motto": "kept"})


def test_a_choice_that_was_not_offered_is_refused():
    assert submit({"x-sign": "2"}).first_error() == ("x-sign", "Choose among those offered.")


def test_a_refusal_of_a_whole_list_is_shown_at_that_list():
    assert submit({"x-blades-1-name": "épée"}).errors == {"x-blades": "Two blades share a name."}


def test_a_folded_part_opens_only_for_its_own_mistake():
    assert str(submit()).count('record__more" open') == 0
    assert str(submit({"x-blades-1-edge": "?"})).count('record__more" open') == 1


def test_mistakes_in_an_unticked_record_do_not_count():
    assert submit({"x-spare": None, "x-spare-name": ""}).is_valid()


def test_rows_keep_their_unlabelled_values_when_others_come_and_go():
    form = submit({"x-blades": ["1", "n7"], "x-blades-n7-name": "dirk"})
    assert form.record.blades == [Blade(name="axe", edge=2, forged=900), Blade(name="dirk")]


def test_a_list_that_is_too_long_is_refused_and_shown_back():
    keys = [f"n{number}" for number in range(MAX_ROWS + 1)]
    form = submit({"x-blades": keys} | {f"x-blades-{key}-name": key for key in keys})
    assert form.errors == {"x-blades": "At most 100 entries; this has 101."}
    assert posted(form).getlist("x-blades") == keys


def test_mistakes_are_told_in_the_readers_language():
    with translation.override("fr"):
        assert submit({"x-whole": "?"}).errors == {"x-whole": "Saisissez un nombre entier."}
