import json
import re
from html import unescape

import pytest
from django.urls import reverse

from rules.anima.importers import wording
from rules.registry import GAMES
from tests.encounters.imports.samples import sheet, text_of, warnings


def item(kind, name, **system):
    wrapped = {key: value if isinstance(value, dict) else {"value": value} for key, value in system.items()}
    return {"type": kind, "name": name, "system": wrapped}


def spell(name, kind, text):
    base = {"zeon": "1.200", "intRequired": 22, "maintenanceCost": "No", "description": text}
    return item(
        "spell",
        name,
        spellType=kind,
        critic="heat",
        grades={"base": {k: {"value": v} for k, v in base.items()}},
    )


BOLT = spell("Ascua", "attack", "<p>Daño base de 60 en un radio de 5 metros.</p>")
SHOVE = spell("Empellón", "attack", "Empuja al blanco.")
DAZE = item(
    "psychicPower",
    "Aturdir",
    combatType="attack",
    effects={"20": {"value": "Fatiga 4"}, "120": {"value": "120 RP o RF"}},
)


def test_an_actor_brings_its_pools_spells_powers_and_techniques():
    actor = json.loads(text_of("anima-foundry.json"))
    actor["items"] += [
        BOLT,
        SHOVE,
        DAZE,
        item("technique", "Ascua", willPower=3, description="<b>Un</b> tajo"),
    ]
    actor["system"]["mystic"] = {
        "zeon": {"max": "900"},
        "act": {"main": {"base": {"value": 60}}},
        "innateMagic": {"main": {"base": {"value": 10}}},
    }
    read = sheet("anima", source := json.dumps(actor))
    assert (read["zeon"], read["magic_accumulation"], read["innate_magic"]) == (900, 60, 30)
    grade = read["spells"][0]["grades"][0]
    assert [grade[key] for key in ("cost", "intelligence", "damage", "area")] == [1200, 22, 60, 5]
    power = read["powers"][0]
    assert (power["kind"], power["grades"][0]["fatigue"]) == ("spiritual", 4)
    assert (power["grades"][1]["resistance"], power["grades"][1]["against"]) == (120, ["psychic", "physical"])
    assert read["techniques"] == [{"name": "Ascua 2", "cost": {"willpower": 3}, "text": "Un tajo"}]
    assert "Empellón: a grade has no figure" in str(warnings("anima", source))


@pytest.mark.parametrize(
    ("reader", "text", "figure"),
    [
        (wording.damage, "DAÑO 60, o daño 90", 60),
        (wording.shield, "Soporta 1.200 puntos de resistencia", 1200),
        (wording.area, "2 kilómetros de radio", 2000),
        (wording.area, "Área de 5.000 kilómetros", 1_000_000),
        (wording.resistance, "80 RF, y RM o RP contra 140", (140, ["magic", "psychic"])),
        (wording.resistance, "re 120", (0, [])),
    ],
)
def test_figures_are_read_from_a_grades_text(reader, text, figure):
    assert reader(text) == figure


def test_loose_spells_are_previewed_then_added_to_a_character(new_table, client):
    table = new_table(GAMES["anima"])
    client.force_login(table.campaign.owner)
    hero = table.heroes[0]
    address = reverse("import_items", args=[table.campaign.pk, hero.pk])
    assert client.post(address, {"text": "{}"}).status_code == 422
    page = client.post(address, {"text": "\n".join(map(json.dumps, [BOLT, SHOVE, DAZE]))}).text
    assert "Empellón: a grade has no figure" in page
    values = list(map(unescape, re.findall(r'name="item" value="([^"]*)"', page)))
    assert len(values) == 3
    for _twice in range(2):
        assert client.post(address, {"item": values[:2]}).status_code == 302
    hero.refresh_from_db()
    read = hero.read_sheet()
    assert [each.name for each in (*read.spells, *read.powers)] == ["Ascua", "Aturdir"]
    assert client.post(address, {"item": ['["hp", {"name": "x"}]']}).status_code == 422
