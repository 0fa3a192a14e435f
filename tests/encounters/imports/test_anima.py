import json

import msgspec

from rules.anima import totals
from rules.anima.sheet import Sheet
from tests.encounters.imports.samples import refusal, sheet, sheets, text_of, warnings

FOUNDRY, EXPORT = text_of("anima-foundry.json"), text_of("anima-spreadsheet.json")


def finals(source):
    """Each weapon's initiative, attack, parry and damage, as the rules work them out."""
    read = msgspec.convert(sheet("anima", source), Sheet)
    figures = (totals.initiative, totals.attack, totals.parry, totals.damage)
    return {
        each.name: tuple(sum(part.value for part in figure(read, each)) for figure in figures)
        for each in read.weapons
    }


def test_a_foundry_actor_is_worked_out_from_its_base_values():
    read = sheet("anima", FOUNDRY)
    names = ("hp", "attack", "parry", "initiative", "strength", "dexterity", "physical_resistance")
    assert [read[name] for name in names] == [125, 85, 80, 40, 8, 7, 45]
    assert (read["armour"]["cut"], read["armour"]["impact"], read["armour_fortitude"]) == (4, 2, 15)
    assert list(finals(FOUNDRY).items()) == [
        ("Alabarda", (30, 100, 85, 90)),
        ("Arco corto", (30, 45, 80, 30)),
    ]
    assert "Dodge: not given" in warnings("anima", FOUNDRY)


def test_an_older_actor_and_a_pack_of_one_a_line_read_the_same():
    assert sheet("anima", FOUNDRY.replace('"system"', '"data"')) == sheet("anima", FOUNDRY)
    line = json.dumps(json.loads(FOUNDRY))
    assert list(sheets("anima", f"{line}\n{line.replace('Dique', 'Faro')}\n")) == [
        "Alabardero del Dique",
        "Alabardero del Faro",
    ]


def test_an_actor_with_no_weapon_keeps_its_unarmed_initiative():
    actor = json.loads(FOUNDRY) | {"items": []}
    assert finals(json.dumps(actor)) == {"Fists": (60, 85, 80, 20)}


def test_damage_resistance_is_read_from_either_format():
    assert sheet("anima", FOUNDRY.replace('{"value": ""}', '{"value": "resistance"}'))["damage_resistance"]
    assert sheet("anima", EXPORT.replace('"No"', '"Sí"'))["damage_resistance"]


def test_the_spreadsheets_final_figures_are_honoured():
    read = finals(EXPORT)
    assert read["Estoque"] == (65, 115, 105, 60)
    assert read["Rodela"][1:] == (110, 120, 25)
    assert (read["Desarmado"][0], sheet("anima", EXPORT)["dodge"]) == (70, 80)
    assert "Rodela: “turno” is blank" in warnings("anima", EXPORT)
    assert "Desarmado: its damage type is not given" in warnings("anima", EXPORT)


def test_a_list_is_read_whole_and_says_what_it_leaves_out():
    listed = f'{{"characters": [{EXPORT}, {{"note": 1}}, {FOUNDRY}]}}'
    assert list(sheets("anima", listed)) == ["Iñés la Zurda", "Alabardero del Dique"]
    assert "Entry 2 is not a character" in warnings("anima", listed)


def test_rubbish_for_a_figure_is_named():
    assert "puntosDeVida: “#REF!” is not a number" in refusal("anima", EXPORT.replace("145", "#REF!"))
    assert "RF: “#N/A” is not a number. It is left out." in warnings(
        "anima", EXPORT.replace('"45"', '"#N/A"')
    )


def test_json_is_found_inside_a_chats_fence():
    assert sheet("anima", f"```json\n{EXPORT}```") == sheet("anima", EXPORT)
