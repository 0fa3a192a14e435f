import json

import pytest

from encounters.imports.formats import recognition
from rules.registry import GAMES

BLOCK = """Dock Guard (CL 2)
Medium Human Nonheroic 6
Initiative: +3
Reflex Defense: 14, Fortitude Defense: 12, Will Defense: 10
Hit Points: 15, Damage Threshold: 12
Speed: 6 Squares
Ranged: Blaster Carbine +5 (3d8)
Ranged: {grenade} +4 (4d6, 2-Square Burst)
Base Attack Bonus: +4
{rest}
"""


def read(game, text):
    return recognition.read(GAMES[game], text.encode()).drafts[0].sheet


def counts(sheet):
    return {each["name"]: each.get("ammunition") for each in sheet["weapons"]}


@pytest.mark.parametrize(
    "written",
    ["Frag Grenade (2)", "2 frag grenades", "frag grenades (x2)", "Frag Grenade x2", "two frag grenades"],
)
def test_a_count_of_grenades_limits_the_weapon(written):
    sheet = read("saga", BLOCK.format(grenade="Frag Grenade", rest=f"Possessions: Comlink, {written}"))
    assert counts(sheet) == {"Blaster Carbine": None, "Frag Grenade": 2}
    assert sheet["possessions"] == [{"name": "Comlink"}]


def test_so_do_the_shots_that_come_with_a_weapon():
    sheet = read("saga", BLOCK.format(grenade="Frag Grenade", rest="Possessions: blaster carbine (50 shots)"))
    assert counts(sheet)["Blaster Carbine"] == 50


def test_a_count_on_the_attack_line_does_too():
    assert counts(read("saga", BLOCK.format(grenade="Frag Grenade (3)", rest="")))["Frag Grenade"] == 3


@pytest.mark.parametrize(
    "after", ["", "\nAvailability: Military", "\nH Human bonus feat", " Languages: Basic"]
)
def test_a_stat_block_brings_items_notes_and_credits(after):
    listed = "Possessions: Vest (+2 Reflex, +1 Fortitude), 1,250 credits,\nMedpac (3, used), 20 m of rope"
    sheet = read("saga", BLOCK.format(grenade="Frag Grenade", rest=listed + after))
    assert sheet["money"] == 1250
    assert sheet["possessions"] == [
        {"name": "Vest", "note": "+2 Reflex, +1 Fortitude"},
        {"name": "Medpac", "quantity": 3, "note": "used"},
        {"name": "20 m of rope"},
    ]
    assert counts(sheet)["Frag Grenade"] is None


def test_a_forum_sheet_brings_its_bag_its_arrows_and_its_yus():
    text = "Nom : Ys\nPV : 20\nForce : 3\nYus : 120\nArmes : Arc (for +2)\nSac : corde, 3 torches, 12 flèches"
    sheet = read("yuimen", text)
    assert (sheet["money"], counts(sheet)) == (120, {"Arc": 12})
    assert sheet["possessions"] == [{"name": "Corde"}, {"name": "Torches", "quantity": 3}]


def test_a_foundry_actor_brings_its_purse_its_inventory_and_its_arrows():
    bow = {"isRanged": True, "shotType": "shot", "range": 60}
    actor = {
        "name": "Ysolde",
        "system": {"combat": {}, "characteristics": {}, "general": {"money": {"gold": 2, "cooper": 7}}},
        "items": [
            {"type": "weapon", "name": "Bow", "system": bow},
            {"type": "ammo", "name": "Arrows", "system": {"damage": 30, "amount": {"value": 18}}},
            {"type": "inventoryItem", "name": "Torch", "system": {"amount": {"value": 4}}},
        ],
    }
    sheet = read("anima", json.dumps(actor))
    assert (sheet["gold"], sheet["copper"], counts(sheet)) == (2, 7, {"Bow": 18})
    assert sheet["possessions"] == [{"name": "Torch", "quantity": 4}]


def test_one_cell_of_a_table_may_list_them_all():
    table = "Name;HP;Money;Weapon;Damage;Possessions\nAnn;9;40;Grenade;2d6;Rope, 2 flares, Grenade (3)"
    sheet = read("pegasus", table)
    assert (sheet["money"], counts(sheet)) == (40, {"Grenade": 3})
    assert sheet["possessions"] == [{"name": "Rope"}, {"name": "Flares", "quantity": 2}]
