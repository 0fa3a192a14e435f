import msgspec
import pytest
from msgspec.structs import replace

from rules.registry import GAMES

SAGA, ANIMA = GAMES["saga"], GAMES["anima"]
HERO = {
    "level": 6,
    "base_attack": 6,
    "strength": 14,
    "dexterity": 15,
    "use_the_force": 11,
    "printed": {
        "reflex": 21,
        "flat_footed": 18,
        "fortitude": 19,
        "will": 18,
        "threshold": 24,
        "initiative": 10,
    },
    "skills": {"climb": 10},
    "weapons": [
        {"name": "axe", "damage": "2d8", "printed_attack": 9, "printed_damage": "2d8+7"},
        {"name": "gun", "damage": "3d6", "range": "pistol", "printed_attack": 8, "printed_damage": "4d6+3"},
    ],
}


def advanced(game, sheet, **changes):
    before, after = (msgspec.convert(each, game.sheet_type) for each in (sheet, sheet | changes))
    return game.advance(before, after, game.options_type())


def printed(sheet):
    axe, gun = sheet.weapons
    return msgspec.structs.asdict(sheet.printed) | {
        "climb": sheet.skills["climb"],
        "use_the_force": sheet.use_the_force,
        "axe": (axe.printed_attack, axe.printed_damage),
        "gun": (gun.printed_attack, gun.printed_damage),
    }


@pytest.mark.parametrize(
    ("changes", "moved"),
    [
        ({"hp": 70}, {}),
        ({"level": 7}, {"reflex": 22, "flat_footed": 19, "fortitude": 20, "will": 19, "threshold": 25}),
        ({"level": 7, "armour_bonus": 6}, {"fortitude": 20, "will": 19, "threshold": 25}),
        ({"base_attack": 7}, {"axe": (10, "2d8+7"), "gun": (9, "4d6+3")}),
        ({"dexterity": 16}, {"reflex": 22, "initiative": 11, "gun": (9, "4d6+3")}),
        ({"strength": 16}, {"climb": 11, "axe": (10, "2d8+8")}),
        ({"charisma": 12}, {"use_the_force": 12}),
        ({"trained": ["climb"]}, {"climb": 15}),
        ({"abilities": ["Weapon Focus (Pistols)"]}, {"gun": (9, "4d6+3")}),
        ({"abilities": ["Improved Damage Threshold"]}, {"threshold": 29}),
        ({"printed": HERO["printed"] | {"fortitude": 21}}, {"fortitude": 21, "threshold": 26}),
        ({"wisdom": 12, "printed": HERO["printed"] | {"will": 30}}, {"will": 30}),
        ({"weapons": [HERO["weapons"][0], HERO["weapons"][1] | {"damage": "3d8"}]}, {"gun": (8, "4d8+3")}),
    ],
)
def test_a_printed_saga_figure_moves_with_what_it_rests_on(changes, moved):
    assert printed(advanced(SAGA, HERO, **changes)) == printed(advanced(SAGA, HERO)) | moved


def test_an_even_level_reaches_skills_and_damage_and_going_back_undoes_it():
    before, raised = advanced(SAGA, HERO), advanced(SAGA, HERO, level=8)
    assert (raised.skills, raised.weapons[0].printed_damage) == ({"climb": 11}, "2d8+8")
    assert SAGA.advance(raised, replace(raised, level=6), SAGA.options_type()) == before


def test_animas_final_figures_move_too():
    finals = {"final_attack": 140, "final_defence": 130, "final_initiative": 20, "final_damage": 85}
    sheet = {
        "attack": 100,
        "strength": 7,
        "fatigue": 9,
        "magic_defence": 50,
        "weapons": [{"name": "a", **finals}],
    }
    after = advanced(
        ANIMA, sheet, attack=110, parry=5, initiative=5, strength=8, constitution=6, magic_projection=5
    )
    assert [getattr(after.weapons[0], name) for name in finals] == [150, 135, 25, 90]
    assert (after.fatigue, after.magic_defence, after.psychic_defence) == (10, 55, None)
