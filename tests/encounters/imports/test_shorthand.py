"""Tables as GMs make them, without the template."""

import pytest

from tests.encounters.imports.samples import refusal, sheet, warnings

HEADERS = [
    "Nom;PV;Arme;Attaque;Dégâts",
    "Name;HP;Weapon;Attack;Damage",
    "Name;Hit points;Main weapon;Attack bonus;Dmg",
    "Nom;Points de vie;Nom de l’arme;Bonus d’attaque;Dégâts de l’arme",
    "Nom;PV;Arme 1;Attaque 1;Dégâts 1",
    "Name;HP;Weapon;Weapon attack;Weapon damage",
]
RIFLE = {
    "range": "rifle",
    "stun_setting": True,
    "damage": "3d8",
    "printed_damage": "3d8+2",
    "printed_attack": 5,
}


@pytest.mark.parametrize("header", HEADERS)
def test_a_weapon_with_its_attack_and_damage_is_read_in_every_game(header):
    def read(system, cells):
        return sheet(system, f"{header}\nIo;24/24;{cells}")

    assert read("saga", "Fusil blaster;+5;3d8+2") == {
        "hp": 24,
        "weapons": [{"name": "Fusil blaster", **RIFLE}],
    }
    assert read("pegasus", "Laser;45%;2d10") == {
        "hp": 24,
        "skills": {"Laser": 45},
        "weapons": [{"name": "Laser", "skill": "Laser", "damage": "2d10"}],
    }
    assert read("yuimen", "Arc court;7;2") == {
        "hp": 24,
        "masteries": {"ranged": 7},
        "weapons": [{"name": "Arc court", "mastery": "ranged", "force": 2}],
    }
    archer = read("anima", "Arc long;90;40")
    (bow,) = archer["weapons"]
    assert (bow.get("final_attack") or archer["attack"], bow["damage"], bow["kind"]) == (90, 40, "fired")


@pytest.mark.parametrize(
    "table",
    [
        "Nom;Arme;Attaque;Dégâts;Arme;Attaque;Dégâts\nIo;Pique;4;2d6;Pistolet;5;3d6",
        "Nom;Arme 1;Arme 2;Dégâts 1;Dégâts 2;Attaque 1;Attaque 2\nIo;Pique;Pistolet;2d6;3d6;4;5",
        "Nom;Dégâts;Arme;PV;Attaque;Arme 2;Notes;Attaque;Dégâts\nIo;2d6;Pique;9;4;Pistolet;;5;3d6",
        "Nom;Arme;Arme\nIo;Pique +4 (2d6);Pistolet +5 (3d6)",
    ],
)
def test_each_weapon_takes_its_own_columns(table):
    read = [
        (each["name"], each["printed_attack"], each["printed_damage"])
        for each in sheet("saga", table)["weapons"]
    ]
    assert read == [("Pique", 4, "2d6"), ("Pistolet", 5, "3d6")]


@pytest.mark.parametrize(
    "header",
    [
        "DEF Réflexe;DEF Vigueur;DEF Volonté;Seuil de Blessure;Init;Vitesse;BBA;RD",
        "Défense de Réflexes;Déf. Vig.;Volonté;Seuil;Initiative;Vitesse;Attaque de base;Réduction des dégâts",
        "Ref;Fort;Will;DT;Init.;Speed;BAB;DR",
        "Reflex Defense;Fortitude Defense;Will Defense;Threshold;Initiative;Speed;Base Atk;DR",
    ],
)
@pytest.mark.parametrize("speed", ["6", "6 cases", "9 m", "30 ft."])
def test_a_saga_table_has_a_stat_blocks_labels(header, speed):
    assert sheet("saga", f"Nom;{header}\nIo;17;15;14;16;+8;{speed};3;2") == {
        "printed": {"reflex": 17, "fortitude": 15, "will": 14, "threshold": 16, "initiative": 8},
        "speed": 6,
        "base_attack": 3,
        "damage_reduction": 2,
    }


@pytest.mark.parametrize(
    ("name", "traits"),
    [
        ("Vibrodague", {}),
        ("Knife", {}),
        ("Sabre laser", {"lightsaber": True}),
        ("Frag grenade", {"range": "thrown", "area": True}),
        ("Ion pistol", {"range": "pistol", "ion": True}),
    ],
)
def test_a_saga_weapon_is_known_by_its_name_with_a_warning(name, traits):
    assert sheet("saga", f"Name;Weapon\nIo;{name}")["weapons"] == [{"name": name, **traits}]
    assert "its class is guessed" in warnings("saga", f"Name;Weapon\nIo;{name}")


@pytest.mark.parametrize("system", ["saga", "pegasus"])
@pytest.mark.parametrize("formula", ["2d6+1d4", "5d10x2", "2d6+3+1", "3d8–1"])
def test_a_formula_is_kept_as_written(system, formula):
    assert (
        sheet(system, f"Name,Weapon 1,Weapon 1: Damage\nIo,Pike,{formula}")["weapons"][0]["damage"] == formula
    )


@pytest.mark.parametrize(
    "table",
    [
        "Nom;Arme;Compétence;Dégâts\nIo;Laser;Tir 45;2d10",
        "Name;Weapon;Skill;Attack;Damage\nIo;Laser;Tir;45;2d10",
        "Nom;Arme;Dégâts;Compétences\nIo;Laser;2d10;Tir 45",
    ],
)
def test_a_pegasus_weapon_finds_its_skill(table):
    weapon = {"name": "Laser", "skill": "Tir", "damage": "2d10"}
    assert sheet("pegasus", table) == {"skills": {"Tir": 45}, "weapons": [weapon]}


def test_a_yuimen_weapon_has_its_bonus_in_brackets():
    assert sheet("yuimen", "Nom;PM;Arme\nIo;3/8;Arc (for +2)") == {
        "mana": 8,
        "weapons": [{"name": "Arc", "mastery": "ranged", "force": 2}],
    }


def test_figures_with_no_weapons_name_make_a_weapon_all_the_same(game):
    table = "Nom;PV;Arme;Dégâts\nIo;5;;3"
    assert sheet(game.id, table)["weapons"][0]["name"] == "Arme"
    assert "one has no name" in warnings(game.id, table)
    assert len(sheet(game.id, "Nom;PV;Attaque;Dégâts\nIo;5;2;3")["weapons"]) == 1


def test_damage_that_is_no_formula_is_refused_with_its_cause():
    assert "“lots” is not a dice formula" in refusal("saga", "Name;Weapon;Damage\nIo;Pike;lots")
