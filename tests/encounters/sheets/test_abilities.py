from django.http import QueryDict
from django.utils import translation

from encounters.sheets.abilities import AbilityNames
from encounters.sheets.forms import RecordForm
from encounters.text.translator import Translator
from rules.engine.abilities.definitions import Ability
from rules.registry import GAMES

SAGA = GAMES["saga"]


def test_names_are_read_in_either_language_and_stored_in_english():
    data = QueryDict(mutable=True)
    data.update({"sheet-kind": "living", "sheet-size": "medium", "sheet-armour": "light"})
    data["sheet-abilities"] = "arme de predilection (Fusils)\nsneak attack (2)\nTir <b>maison</b>"
    form = RecordForm(SAGA, SAGA.sheet_type, data=data)
    assert form.record.abilities == ["Weapon Focus (Rifles)", "Sneak Attack (2)", "Tir <b>maison</b>"]


def test_the_editor_shows_the_readers_names_and_marks_reminders():
    sheet = SAGA.sheet_type(abilities=["Skill Focus (Knowledge (Tactics))", "Quick <Draw>", "Ours"])
    with translation.override("fr"):
        page = str(RecordForm(SAGA, SAGA.sheet_type, sheet, library=[Ability("Ours", "Our rule.")]))
    assert "Compétence de prédilection (Connaissances (tactique))\n" in page
    assert "</b> Quick &lt;Draw&gt;</p>" in page
    assert "Our rule." in page
    assert "Poigne de Force · Force Grip" in page


def test_no_two_abilities_share_a_name_in_any_language():
    names, translator = AbilityNames(SAGA), Translator(SAGA, "fr")
    for ability in SAGA.abilities.catalogue.values():
        assert names.ability(translator.say(ability.name)) is ability
