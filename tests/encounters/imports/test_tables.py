import io
import zipfile

import msgspec
import pytest

from encounters.imports.formats import columns, templates
from encounters.text.translator import Translator
from rules.engine.sample import in_words
from tests.encounters.imports.samples import refusal, sheet, sheets, text_of, warnings, workbook

TABLE = text_of("anima-table.csv")
EXPECTED = {
    "Éloi le Frêle": {
        "hp": 95,
        "attack": -10,
        "armour": {"cut": 2},
        "weapons": [{"name": "Fronde légère", "damage": 30, "kind": "fired", "range": 22.5}],
        "damage_resistance": False,
    },
    "Golem, usé": {
        "hp": 1500,
        "attack": 120,
        "armour": {"cut": 6},
        "weapons": [{"name": "Poing", "damage": 80, "kind": "melee"}],
        "damage_resistance": True,
    },
}
SEMICOLONS = TABLE.replace(",", ";").replace("Golem;", "Golem,").replace("22.5", "22,5")
HEADER, _break, BODY = TABLE.partition("\n")
ROWS = [
    HEADER.split(","),
    ["Éloi le Frêle", 95, -10, 2.0, "Fronde légère", "30", "Fired", 22.5, False],
    ["Golem, usé", 1500, 120, 6, "Poing", 80, "Melee", None, True],
]
VARIANTS = {
    "clean": TABLE,
    "semicolons and decimal commas": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "a separator line": "sep=;\n" + SEMICOLONS,
    "a title and empty rows": f"My enemies,,\n\n,,,\n{HEADER}\n,,,\n\n{BODY}\n,,,,\n",
    "capitals": f"{HEADER.upper()}\n{BODY.replace('Fired', 'FIRED').replace('yes', 'Yes')}",
    "field names": "name,hp,attack,armour.cut,weapons.1.name,weapons.1.damage,"
    "weapons.1.kind,weapons.1.range,damage_resistance\n" + BODY,
    "typed numbers": SEMICOLONS.replace("1500", "1\u202f500")
    .replace("-10", "−10")
    .replace(";95", "; +95,0 "),
    "a repeated header": TABLE.replace('"Golem', f'{HEADER}\n"Golem'),
    "a workbook": workbook(Enemies=[["My enemies"], [], *ROWS], Notes=[["Nothing here"]]),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_reads_the_same_however_it_was_saved(variant):
    assert sheets("anima", VARIANTS[variant]) == EXPECTED


def test_french_headers_need_no_accents_and_may_be_short():
    text = "NOM;PV;maitrises : avec arme;Esquive AJ;Arme;Force;End;Esq\nAubin;14;3;2;Épée;1;4;"
    assert sheet("yuimen", text) == {
        "hp": 14,
        "force": 1,
        "endurance": 4,
        "masteries": {"armed": 3},
        "dodges": {"ranged": 2},
        "weapons": [{"name": "Épée"}],
    }
    assert "The column “End” is read as “Endurance”" in warnings("yuimen", text)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_column_is_found_again_from_its_title(game, language):
    headers = columns.Headers(game)
    for column in columns.every_column(columns.roots(game)):
        assert headers.exact(columns.title(game, column, language)) == column


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("write", [templates.as_csv, templates.as_xlsx])
def test_a_template_imports_as_the_sample_characters_in_it(game, language, write):
    say = Translator(game, language).say
    samples = {say(each.name): in_words(each.sheet, say) for each in game.sample.characters}
    read = sheets(game.id, write(game, language))
    assert len(read) == 2
    for name, values in read.items():
        assert msgspec.convert(values, game.sheet_type) == msgspec.convert(samples[name], game.sheet_type)


def test_skills_come_in_one_cell_or_in_a_column_each():
    assert sheet("pegasus", "Name;Skills;Skills: Pilotage\nIo;Tir 45, Tir lourd: 30%;60")["skills"] == {
        "Tir": 45,
        "Tir lourd": 30,
        "Pilotage": 60,
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TABLE.replace("1500", "many"), "Row 3, “Life points”: “many” is not a number"),
        (TABLE.replace("1500", "1.500"), "may be thousands or decimals"),
        (TABLE.replace("1500", "12.5"), "is not a whole number"),
        (TABLE.replace("1500", "0"), "0 is not between 1 and"),
        (TABLE.replace("22.5,no", "22,0,no"), "Row 2 has more cells than the header"),
        (TABLE.replace("Fired", "Lobbed"), "“Lobbed” is not among Melee, Thrown and Fired"),
        (TABLE.replace("yes", "maybe"), "neither yes nor no"),
        (TABLE.replace("Éloi le Frêle", ""), "Row 2 has no name"),
        (TABLE.replace("Éloi", '"Éloi').replace('"Golem, usé"', "Golem"), "Row 2 opens a quotation mark"),
        (TABLE.replace("Attack", "PV"), "“Life points” and “PV” are the same"),
        (TABLE.replace("Name", "Who"), "no column “Name”"),
        (TABLE.replace("Poing", "Poing" * 20), "in “weapons.1.name”, the text is longer than 80 characters"),
        (HEADER, "no character under it"),
        (workbook(One=[["Name", "Life points"], ["Io", "=2*6"]]), "“=2*6” is not a number"),
        (workbook(One=ROWS)[:900], "damaged or cut short"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "xlsx",
)
def test_a_faulty_table_is_refused_with_its_cause(text, cause):
    assert cause in refusal("anima", text)


def test_a_header_that_could_be_two_columns_is_refused():
    assert "could be “Masteries: Ranged” or “Dodges: Ranged”" in refusal("yuimen", "Name,Ranged\nIo,15")


def test_what_a_table_leaves_out_is_said():
    said = warnings("anima", TABLE.replace("Attack", "Mood").replace(",95,", ",,") + "Made on Tuesday\n")
    assert "The column “Mood” is not on the sheet" in said
    assert "default: Life points" in said
    assert "Row 4 is not a character" in said


def test_an_archive_that_unpacks_too_large_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (51 * 2**20))
    assert "unpacks to more than 50 MB" in refusal("anima", data.getvalue())


def test_a_weapon_may_name_its_skill_in_another_case():
    text = "Name,Skills,Weapon,Weapon: Skill,Weapon: Damage\nIo,Épée 45,Sabre,EPEE,1d8"
    assert sheet("pegasus", text)["weapons"][0]["skill"] == "Épée"


def test_prose_that_lists_a_sheets_labels_is_no_header():
    block = text_of("saga-book.txt")
    assert sheets("saga", "Strength, Dexterity, Wisdom, and more\n" + block) == sheets("saga", block)


def test_a_cell_that_does_not_apply_is_empty_and_a_stray_null_is_dropped():
    assert sheets("saga", "Name,HP,Speed\nI\0o,5,N/A") == {"Io": {"hp": 5}}
