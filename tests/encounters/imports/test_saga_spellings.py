"""The many ways in which books, wikis and PDFs print one thing."""

import pytest

from tests.encounters.imports.samples import sheet, warnings


def block(
    attacks="Melee club +2 (1d6)",
    *,
    init="+3",
    defences="Ref 15, Fort 14, Will 12",
    hp="30",
    speed="6 squares",
    below="",
):
    return (
        f"Quay Bruiser CL 3\nMedium Human soldier 3\nInit {init}; Senses Perception +4\n{defences}\n"
        f"hp {hp}; Threshold 14\nSpeed {speed}\n{attacks}\nBase Atk +3; Grp +5\n"
        f"Abilities Str 14, Dex 12, Con 12, Int 10, Wis 10, Cha 8\n{below}"
    )


def weapons(text):
    return [
        (each["name"], each["printed_attack"], each["printed_damage"])
        for each in sheet("saga", text)["weapons"]
    ]


def blows(attacks):
    lines = sheet("saga", block(attacks)).get("full_attack", [])
    return [(line["weapon"], line.get("routine", 1)) for line in lines]


@pytest.mark.parametrize(
    ("printed", "formula"),
    [
        ("(2d6+1d4+4)", "2d6+1d4+4"),
        ("(2d6 + d4 + 4)", "2d6+1d4+4"),
        ("(2d6+3+1)", "2d6+3+1"),
        ("(3d8–1)", "3d8-1"),
        ("(5d10 × 2)", "5d10x2"),
        ("((4d10+3)x2)", "(4d10+3)x2"),
        ("([4d10+3]x2)", "(4d10+3)x2"),
        ("(4d10+3)x2", "(4d10+3)x2"),
        ("(4d6+2, 2-square burst)", "4d6+2"),
        ("(1d6\xad1)", "1d6-1"),
        ("(1d6\x021)", "1d6-1"),
        ("(1d6&minus;1)", "1d6-1"),
        ("(1d61)", "1d6-1"),
        ("(1d100)", "1d100"),
        ("(1)", "1"),
    ],
)
def test_damage_is_kept_as_printed(printed, formula):
    assert weapons(block(f"Melee pike +6 {printed}")) == [("Pike", 6, formula)]


@pytest.mark.parametrize(
    "line",
    [
        "Claws (2) +8 (1d6)",
        "Claws (x2) +8 (1d6)",
        "Claws ×2 +8 (1d6)",
        "2x claws +8 (1d6)",
        "two claws +8 (1d6)",
        "Claws +8 (2) (1d6)",
        "Claws +8 (1d6) x2",
    ],
)
def test_counted_claws_are_a_full_attack(line):
    assert blows(f"Melee: {line}") == [("Claws", 1)] * 2


@pytest.mark.parametrize("name", ["Frag grenade (2)", "2 frag grenades", "Thermal detonator x3"])
def test_counted_grenades_are_only_carried(name):
    assert blows(f"Ranged: {name} +4 (4d6)") == []


@pytest.mark.parametrize(
    "joint", [" and\nMelee ", "\nand Melee ", " and\nRanged ", " et\nCorps à corps : ", " & "]
)
def test_a_full_attack_runs_on_under_another_label(joint):
    assert blows(f"Melee 2 claws +7 (1d6){joint}sting +7 (1d8)") == [("Claws", 1), ("Claws", 1), ("Sting", 1)]


def test_each_full_attack_is_kept():
    attacks = "Melee 2 claws +7 (1d6) or\nRanged pistol +5 (3d6) and pistol +5 (3d6)"
    assert blows(attacks) == [("Claws", 1), ("Claws", 1), ("Pistol", 2), ("Pistol", 2)]


@pytest.mark.parametrize(
    ("rest", "autofire"),
    [
        ("(3d8+2, 2-Square Autofire)", True),
        ("(3d8+2 autofire)", True),
        ("(3d8+2) with autofire", True),
        ("(Autofire) (3d8+2)", True),
        ("(3d8+2) en tir automatique", True),
        ("(−3 Autofire) (3d8+2)", False),
        ("(3d8+2)", False),
    ],
)
def test_a_line_printed_for_autofire_says_so(rest, autofire):
    (weapon,) = sheet("saga", block(f"Ranged blaster rifle +2 {rest}"))["weapons"]
    assert (weapon["printed_attack"], weapon.get("autofire", False)) == (2, autofire)


def test_a_rifle_printed_both_ways_is_two_weapons():
    text = block("Ranged: Rifle +7 (3d8)\nRanged: Rifle +2 (3d8, 2-Square Autofire)")
    assert weapons(text) == [("Rifle", 7, "3d8"), ("Rifle (autofire)", 2, "3d8")]


@pytest.mark.parametrize(
    ("damage", "traits"),
    [
        ("3d6+2 or 2d6+2 Stun", {"stun_setting": True, "setting_damage": "2d6+2"}),
        ("2d6+2 stun or 3d6+2", {"stun_setting": True, "setting_damage": "2d6+2"}),
        ("3d6+2/2d6 stun", {"stun_setting": True, "setting_damage": "2d6"}),
        ("3d6+2, Stun 2d6", {"stun_setting": True, "setting_damage": "2d6"}),
        ("3d6+2 (2d6 stun)", {"stun_setting": True, "setting_damage": "2d6"}),
        ("3d6+2 or 2d6 (Stun)", {"stun_setting": True, "setting_damage": "2d6"}),
        ("3d6+2 or stun", {"stun_setting": True}),
        ("3d6+2, stun setting", {"stun_setting": True}),
        ("3d6+2 ou 3d6+2 ionique", {"ion_setting": True}),
        ("3d6+2 (Stun)", {"stun": True}),
        ("3d6+2, Ion", {"ion": True}),
        ("3d6+2 plus 2d6 stun", {}),
    ],
)
def test_stun_or_ion_may_be_the_other_choice(damage, traits):
    (weapon,) = sheet("saga", block(f"Ranged sidearm +6 ({damage})"))["weapons"]
    assert weapon["printed_damage"] == "3d6+2"
    assert {
        name: value for name, value in weapon.items() if name.startswith(("stun", "ion", "setting"))
    } == traits


@pytest.mark.parametrize("flatten", [str, lambda text: " ".join(text.split())])
@pytest.mark.parametrize(
    "below",
    [
        (
            "Weapon Systems\nIon Cannon (Gunner)\nAttack Bonus: +6, Damage: 3d10x2 (Ion)\n"
            "Tractor Beam (Gunner)\nAttack Bonus: +6, Damage: - (Grapple +40)\n"
            "Heavy Laser Cannons (Pilot)\nAttack Bonus: +6 (+1 Autofire), Damage: 5d10x2"
        ),
        (
            "Heavy laser cannon (pilot)\nAtk +6 (+1 autofire), Dmg 5d10×2\nTractor beam (gunner)\n"
            "Atk +6, Dmg — (grapple +40)\nIon cannon (gunner)\nAtk +6, Dmg 3d10×2 ion"
        ),
    ],
    ids=["wiki", "book"],
)
def test_a_vehicles_damage_is_under_each_weapons_heading(below, flatten):
    attacks = " or\n".join(
        f"Ranged {name} +6 (see below)" for name in ("laser cannons, heavy", "ion cannon", "tractor beam")
    )
    text = flatten(block(attacks, below=below))
    assert weapons(text) == [("Laser cannons, heavy", 6, "5d10x2"), ("Ion cannon", 6, "3d10x2")]
    assert [each.get("ion") for each in sheet("saga", text)["weapons"]] == [None, True]


@pytest.mark.parametrize(
    "changes",
    [
        {"speed": "6 Squares ([Walking](https://wiki.example/Walking))"},
        {"speed": '6 Squares ([Walking](/wiki/Walking_(Speed) "Walking (Speed)"))'},
        {"speed": "6 Squares (Walking"},
        {"speed": "30 ft."},
        {"speed": "30 feet (6 squares)"},
        {"speed": "30'"},
        {"speed": "9 meters"},
        {"attacks": r"__Melee__ [club](#club) \+2 (1d6)"},
        {"attacks": "Melee&nbsp;[https://wiki.example/Club club]&#160;&#43;2&amp;nbsp;(1d6)"},
        {"defences": "Reﬂex 15, Fort 14, Will 12"},
        {"defences": "Ref\tFort\tWill\n15\t14\t12"},
        {"defences": "Will\nReflex Defense\nFortitude\n12\n15\n14"},
        {"defences": "| Ref | Fort | Will |\n|---|:-:|---|\n| 15 | 14 | 12 |"},
        {"defences": "<th>Ref</th><th>Fort</th><th>Will</th></tr><td>15</td><td>14</td><td>12</td>"},
        {"defences": "Ref/Fort/Will: 15/14/12"},
        {"defences": "DEF Réflexe DEF Vigueur DEF Volonté\n15 14 12"},
    ],
    ids=str,
)
def test_markup_units_and_grids_change_nothing(changes):
    assert sheet("saga", block(**changes)) == sheet("saga", block())


def test_a_grid_that_lacks_a_figure_gives_none():
    assert "will" not in sheet("saga", block(defences="Ref Fort Will\n15 14"))["printed"]


@pytest.mark.parametrize("hp", ["1 200", "1\u202f200", "1'200", "1,200", "900/1 200"])
def test_hit_points_may_have_thousands(hp):
    assert sheet("saga", block(hp=hp))["hp"] == 1200


@pytest.mark.parametrize("minus", ["\xad", "\x02", "\ufffe", "－", "&ndash;"])
def test_a_minus_survives_a_pdf(minus):
    assert sheet("saga", block(init=f"{minus}1"))["printed"]["initiative"] == -1


def test_an_attack_that_lost_its_sign_is_kept_and_named():
    text = block("Melee quill 1 (1d4) or club +2 (1d6)")
    assert weapons(text) == [("Quill", -1, "1d4"), ("Club", 2, "1d6")]
    assert "Quill: its bonus has no sign" in warnings("saga", text)


@pytest.mark.parametrize("line", ["quill (1d4) or club +2 (1d6)", "club +2 (1d6) or quill (1d4)"])
def test_an_attack_with_no_bonus_is_named_and_spoils_no_other(line):
    assert weapons(block(f"Melee {line}")) == [("Club", 2, "1d6")]
    assert "could not be read: “quill (1d4)”" in warnings("saga", block(f"Melee {line}"))
