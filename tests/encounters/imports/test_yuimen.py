from tests.encounters.imports.samples import refusal, sheet, sheets, text_of, warnings

FORUM, CREATURES = text_of("yuimen-forum.txt"), text_of("yuimen-creatures.txt")
YSOLDE = {
    "possessions": [{"name": "Corde"}, {"name": "Dague rouillée", "note": "for +1"}],
    "level": 3,
    "hp": 24,
    "mana": 0,
    "ki": 4,
    "force": 6,
    "magic": 0,
    "endurance": 4,
    "initiative": 5,
    "masteries": {"armed": 2, "ranged": 7},
    "dodges": {"unarmed": 1, "armed": 3, "ranged": 4, "magic": 2},
    "weapons": [{"name": "Arc", "mastery": "ranged", "force": 2}],
    "equipment": [
        {"name": "Gilet de cuir", "endurance": 3, "initiative": -1},
        {"name": "Anneau du guet", "dodges": {"ranged": 1}},
    ],
    "potions": [{"name": "Potion de soin", "healing": 10, "doses": 2, "gourd": False}],
}


def test_a_forum_sheet_gives_its_figures_and_its_items_bonuses():
    assert sheets("yuimen", FORUM) == {"Ysolde Brèche-Écu": YSOLDE}
    assert "Dague rouillée: it is in the bag" in warnings("yuimen", FORUM)


def test_bbcode_is_seen_through():
    assert sheet("yuimen", FORUM.replace("Force :", "[b][color=#ff0000]Force[/color] :[/b]")) == YSOLDE


def test_a_creature_is_told_from_the_character_above_it():
    bastien, badger = map(sheets("yuimen", CREATURES).get, ("Bastien", "Blaireau"))
    assert bastien == {
        "hp": 18,
        "weapons": [{"name": "Hache ébréchée", "mastery": "armed", "force": 3}],
        "equipment": [{"name": "Pelisse", "endurance": 2}],
    }
    assert badger == {
        "level": 2,
        "hp": 12,
        "force": 6,
        "magic": 0,
        "endurance": 2,
        "initiative": 3,
        "masteries": {"unarmed": 4},
        "dodges": {"unarmed": 3, "armed": 1, "ranged": 2, "magic": 5},
    }
    flat = " ".join(CREATURES.partition("et ")[2].split())
    assert sheets("yuimen", flat) == {"Blaireau": badger}


def test_several_forum_sheets_are_read_at_once():
    assert sheets("yuimen", FORUM + FORUM.replace("Ysolde Brèche-Écu", "Aubin")) == {
        "Ysolde Brèche-Écu": YSOLDE,
        "Aubin": YSOLDE,
    }


def test_a_figure_that_could_be_read_two_ways_is_named():
    assert "“PV : 9/24” is read as 24" in warnings("yuimen", FORUM.replace("24/24", "9/24"))
    assert "“Force : 6 (+2)” is read as 6" in warnings("yuimen", FORUM.replace("Force : 6", "Force : 6 (+2)"))
    assert "“chance +1” is left out" in warnings("yuimen", FORUM.replace("init -1", "chance +1"))
    assert "“Force”: “six” is not a number" in refusal("yuimen", FORUM.replace("Force : 6", "Force : six"))
    assert "“Force” is given twice" in refusal("yuimen", FORUM.replace("Force : 6", "Force : 6\nForce : 8"))


def test_arithmetic_and_other_figures_are_not_taken_for_items():
    assert sheet("yuimen", FORUM + "Équipement\nYus : 50\n---\nJet de dé : 43+(3-2)=44\n") == YSOLDE | {
        "money": 50
    }
