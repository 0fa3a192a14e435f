from tests.encounters.imports.samples import sheet as read

BLOCK = """Quarry Warden (CL 6)
Medium Human Soldier 6
Init +8; Senses Perception +9
Ref 19 (flat-footed 17), Fort 20, Will 17; Evasion
hp 60; Damage Reduction 10; Threshold 20
Speed 6 squares
Melee vibro-pick +9 (2d6+6) or
Melee vibro-pick +7 (3d6+6) with Rapid Strike or
Melee vibro-pick +4 (2d6+6) and vibro-pick +4 (2d6+6) with Double Attack
Ranged blaster rifle +8 (3d8+3) or
Ranged blaster rifle +9 (3d8+4) with Point Blank Shot or
Ranged blaster rifle +7 (4d8+3) with Rapid Shot
Base Atk +6; Grp +9
Atk Options autofire (blaster rifle), Rapid Strike, Sneak Attack +2d6
Force Powers Known (Use the Force +8) Force slam (2),
surge
Abilities Str 16, Dex 14, Con 14, Int 10, Wis 12, Cha 10
Talents Evasion, Devastating Stone Smash, Sneak Attack (+2d6)
Feats Double Attack (adv. melee), Martial Arts (I, II), Rapid Shot, Rapid Strike,
Weapon Proficiency (pistols, rifles)
Skills Knowledge (tactics) +8, Perception +9
"""


def sheet_of(text):
    return read("saga", text)


def test_a_block_brings_each_ability_once_and_its_skills():
    sheet = sheet_of(BLOCK)
    assert sorted(sheet["abilities"]) == [
        "Devastating Stone Smash",
        "Double Attack (Advanced Melee Weapons)",
        "Evasion",
        "Force Slam (2)",
        "Martial Arts I",
        "Martial Arts II",
        "Point-Blank Shot",
        "Rapid Shot",
        "Rapid Strike",
        "Sneak Attack (2)",
        "Surge",
        "Weapon Proficiency (Pistols)",
        "Weapon Proficiency (Rifles)",
    ]
    assert sheet["skills"] == {"perception": 9, "use_the_force": 8, "knowledge_tactics": 8}


def test_a_line_that_the_rules_rebuild_is_dropped_and_another_is_marked():
    sheet = sheet_of(BLOCK)
    assert [(each["name"], each.get("includes")) for each in sheet["weapons"]] == [
        ("Vibro-pick", None),
        ("Blaster rifle", None),
        ("Blaster rifle (Rapid Shot)", ["Rapid Shot"]),
    ]
    assert "full_attack" not in sheet


def test_a_footnote_marks_the_melee_weapons():
    weapons = sheet_of(BLOCK + "* Includes 3 points of Power Attack")["weapons"]
    assert [each.get("includes") for each in weapons[:2]] == [["Power Attack (3)"], None]


def test_a_table_brings_several_lists_in_either_language():
    sheet = sheet_of(
        "Nom;PV;Dons;Talents;Force powers;Compétences\n"
        "Oru;30;Weapon Focus (pistols, rifles), Tir rapide;Parade, Wealth;Surge (2);"
        "Discrétion +7, Knowledge (Tactics) +9\n"
    )
    assert sorted(sheet["abilities"]) == [
        "Block",
        "Rapid Shot",
        "Surge (2)",
        "Wealth",
        "Weapon Focus (Pistols)",
        "Weapon Focus (Rifles)",
    ]
    assert sheet["skills"] == {"stealth": 7, "knowledge_tactics": 9}


def test_a_french_line_with_an_option_is_not_counted_twice():
    sheet = sheet_of(
        "Garde\nDEF Réflexe 15, DEF Vigueur 14, DEF Volonté 12\nPV 30\nCorps à corps : vibrolame +6 (2d6+3)\n"
        "Corps à corps : vibrolame +5 (3d6+3) avec Frappe rapide\nDons : Frappe rapide\n"
    )
    assert [each.get("includes") for each in sheet["weapons"]] == [None, ["Rapid Strike"]]
