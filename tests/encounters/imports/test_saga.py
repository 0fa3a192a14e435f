import re

import pytest

from tests.encounters.imports.samples import refusal, sheet, sheets, text_of, warnings

WIKI, OMNIBUS, BOOK, FRENCH = (text_of(f"saga-{name}.txt") for name in ("wiki", "omnibus", "book", "french"))
NAMES = {WIKI: "Dock Warden", OMNIBUS: "Ash Strider", BOOK: "Tally Droid", FRENCH: "Contrebandière zélée"}
each_dialect = pytest.mark.parametrize("block", NAMES, ids=NAMES.values())


def attacks(read):
    return [
        (each["name"], each["printed_attack"], each["printed_damage"], each["range"])
        for each in read["weapons"]
    ]


def flattened(text):
    return " ".join(text.replace(" Edit", " [ ]").replace(":", " :").replace("(", "( ").split())


@pytest.mark.parametrize(
    ("block", "printed", "rest"),
    [
        (WIKI, (19, 17, 18, 14, 23, 9), (47, 6, 6, "medium", 4, 3, 14)),
        (OMNIBUS, (15, 15, 17, 8, 31, -1), (92, 8, 6, "huge", 0, 8, 24)),
        (BOOK, (16, 14, 11, 13, 11, 3), (21, 4, 1, "small", 2, 0, 8)),
        (FRENCH, (17, 15, 14, 15, 14, 8), (33, 6, 2, "medium", 3, 0, 10)),
    ],
    ids=NAMES.values(),
)
def test_each_dialect_gives_its_printed_figures(block, printed, rest):
    read = sheets("saga", block)[NAMES[block]]
    names = ("reflex", "flat_footed", "fortitude", "will", "threshold", "initiative")
    assert read["printed"] == dict(zip(names, printed, strict=True))
    others = ("hp", "speed", "base_attack", "size", "level", "nonheroic_level", "strength")
    assert tuple(read[name] for name in others) == rest


def test_attack_lines_become_weapons_and_a_full_attack_unless_an_option_gives_them():
    warden = sheet("saga", WIKI)
    assert attacks(warden) == [
        ("unarmed", -1, "1d4+4", "melee"),
        ("Shock Pike", 8, "2d6+4", "melee"),
        ("Blaster Carbine", 8, "3d8+2", "rifle"),
        ("Ion Grenade", 8, "4d6+2", "thrown"),
    ]
    assert "full_attack" not in warden
    assert (
        sheet("saga", WIKI.replace("+3 (2d6", "+4 (2d6"))["full_attack"]
        == [{"weapon": "Shock Pike", "modifier": -4}] * 2
    )
    assert [warden["weapons"][1]["stun"], warden["weapons"][3]["ion"], warden["weapons"][3]["area"]] == [
        True
    ] * 3
    assert [each[:2] for each in attacks(sheet("saga", OMNIBUS))] == [
        ("Talons", 12),
        ("Beak", 12),
        ("Tail", 7),
    ]
    assert [each[3] for each in attacks(sheet("saga", FRENCH))] == ["melee", "pistol", "thrown"]


def test_what_stands_beside_the_figures_is_read_too():
    warden, droid = sheet("saga", WIKI), sheet("saga", BOOK)
    assert (warden["talents"], warden["use_the_force"], warden["force_points"]) == (["deflect"], 7, 2)
    assert (warden["damage_reduction"], warden["speeds"]) == (2, {"fly": 8})
    assert (droid["kind"], droid["shield_rating"], droid["force_points"]) == ("droid", 5, 3)


@each_dialect
def test_a_flattened_block_reads_the_same(block):
    assert list(sheets("saga", flattened(block)).values()) == [sheet("saga", block)]


@pytest.mark.parametrize("block", [WIKI, OMNIBUS, BOOK], ids=list(NAMES.values())[:3])
def test_a_flattened_block_keeps_its_name(block):
    assert list(sheets("saga", flattened(block))) == [NAMES[block]]


def test_several_blocks_of_mixed_dialects_are_kept_apart():
    alone = {name: sheet("saga", block) for block, name in NAMES.items()}
    assert sheets("saga", "\n".join(NAMES)) == alone
    assert sheets("saga", "\n".join(reversed(NAMES))) == alone
    assert sheets("saga", flattened(BOOK + WIKI)) == {
        name: alone[name] for name in ("Tally Droid", "Dock Warden")
    }


def test_blocks_with_no_challenge_level_are_told_apart_by_their_figures():
    text = "Garde\nPV 12\nDEF Réflexe 13\nDEF Vigueur 12\n\nChef\nPV 30\nDEF Réflexe 17\nDEF Vigueur 15\n"
    read = {name: (each["hp"], each["printed"]["reflex"]) for name, each in sheets("saga", text).items()}
    assert read == {"Garde": (12, 13), "Chef": (30, 17)}


def test_the_wikis_own_markup_and_markdown_are_seen_through():
    source = re.sub(r"(Reflex Defense|Hit Points)", r"'''[[Rules|\1]]'''", WIKI).replace(
        "Melee:", "**Melee:**"
    )
    assert sheet("saga", source) == sheet("saga", WIKI)


def test_a_vehicle_has_its_thousands_and_multiplied_damage():
    text = (
        "Ore Barge (CL 12)\nColossal (Frigate) Capital Ship\nInit -2\n"
        "Defense Ref 12 (flat-footed 11), Fort 36; +11 armor\n"
        "hp 1,200; DR 15; SR 80; Threshold 136\nSpeed fly 12 squares, fly 2 squares (starship scale)\n"
        "Ranged laser cannons, heavy +4 (5d10x2)\nBase Atk +2\nAbilities Str 62, Dex 12, Con -, Int 14"
    )
    barge = sheet("saga", text)
    assert [barge[name] for name in ("kind", "hp", "damage_reduction", "shield_rating")] == [
        "vehicle",
        1200,
        15,
        80,
    ]
    assert attacks(barge) == [("Laser cannons, heavy", 4, "5d10x2", "heavy")]


@pytest.mark.parametrize(
    ("block", "warning"),
    [
        (WIKI, "Blaster Carbine: its class is guessed to be “Rifle”"),
        (WIKI, "By Weapon: no damage is printed"),
        (OMNIBUS.replace("Str 24", "Str 241"), "241 may have a footnote mark"),
        (BOOK.replace("hp 21;", ""), "Hit points: not found"),
        (BOOK.replace("Threshold 11", ""), "Damage threshold: not found"),
        (BOOK.replace("Will 13", "Will 13.5"), "Will: not found"),
        (OMNIBUS.replace("−", "?"), "read as a minus sign"),
        (WIKI.replace("Carbine +8", "Carbine"), "could not be read"),
    ],
    ids=lambda value: value[:25].strip(),
)
def test_each_guess_or_gap_has_its_warning(block, warning):
    assert warning in warnings("saga", block)


def test_a_block_cut_before_its_figures_is_refused():
    assert "“Tally Droid” stops before its defences" in refusal("saga", BOOK.partition("Defenses")[0])


def test_two_columns_copied_across_are_refused():
    left, right = BOOK.splitlines(), ["", "", "", *BOOK.replace("Tally", "Other").splitlines()]
    mixed = "\n".join(f"{one} {other}" for one, other in zip([*left, "", "", ""], right, strict=True))
    assert "at a time" in refusal("saga", mixed)


@pytest.mark.parametrize("name", ["KX-47 Tally Droid", "Capt. Tally", "Tally, Late of the Guild (Retired)"])
def test_a_name_is_kept_whole(name):
    assert list(sheets("saga", flattened(BOOK).replace("Tally Droid", name))) == [name]


def test_damage_is_found_beside_another_bracket_and_a_star_may_multiply_it():
    assert attacks(sheet("saga", BOOK.replace("+3 (3d4+1)", "+3 (Autofire) (3d4*2)")))[1][2] == "3d4x2"


def test_a_variants_defences_further_down_make_no_second_character():
    raging = BOOK + "When overheating, it has Ref 14, Fort 13, Will 11."
    assert sheets("saga", raging) == sheets("saga", BOOK)
