"""What each game makes of the map."""

import random

import pytest

from encounters.commands import roster
from rules.registry import GAMES
from tests.encounters.maps.playing import (
    asked_of,
    card_of,
    declare,
    in_the_vault,
    modifiers,
    place_of,
    put,
    survey,
    words_in,
)

DORN, ILSA, PIRATE, CAPTAIN = "Dorn Kessik", "Ilsa Venn", "Pirate", "Captain Orrug"


def attack(table, name, **more):
    return {"do": "attack", "target": table.named(name).id, **more}


def test_a_saga_move_spends_the_move_action_once_confirmed_and_undo_takes_it_back(new_table):
    table = in_the_vault(new_table, "saga", {DORN: (0, 0), PIRATE: (7, 7)})
    move = {"do": "move", "path": [[3, 1]]}
    assert survey(table, DORN, move) == "4 squares · 6 m · Move action · Speed 6"
    declare(table, DORN, move)
    assert place_of(table, DORN) == (0, 0)
    table.confirm()
    assert place_of(table, DORN) == (3, 1)
    assert "Left: standard and swift" in table.players[1].html
    table.undo()
    assert place_of(table, DORN) == (0, 0)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ([[3, 3]], "farther than the current speed"),
        ([[7, 4], [4, 4], [4, 0]], "farther than the current speed"),
        ([[8, 0]], "no way there"),
        ([[7, 7]], "Someone is standing there"),
        ([[12, 0]], "off the map"),
    ],
)
def test_a_saga_move_is_refused_past_the_speed_through_a_wall_or_onto_someone(new_table, path, reason):
    table = in_the_vault(new_table, "saga", {DORN: (7, 0), PIRATE: (7, 7)})
    screen, key = asked_of(table, DORN)
    assert reason in screen.refusal("answer", screen.form(key, {"do": "move", "path": path}))


def test_a_door_lets_a_move_through_only_while_it_is_open(new_table):
    table = in_the_vault(new_table, "saga", {DORN: (7, 3), PIRATE: (0, 7)})
    table.gm.do("map-door", door=0)
    declare(table, DORN, {"do": "move", "path": [[9, 3]]})
    table.gm.do("map-door", door=0, closed="on")
    assert "cannot get through" in table.gm.html
    table.undo()
    table.confirm()
    assert place_of(table, DORN) == (9, 3)


def test_an_enemys_default_shot_takes_its_range_from_the_map(new_table):
    table = in_the_vault(new_table, "saga", {DORN: (0, 0), PIRATE: (7, 7)})
    table.gm.do("map-blank", columns=60, rows=10)
    put(table, DORN, (0, 0))
    put(table, PIRATE, (29, 2))
    assert modifiers(card_of(table, PIRATE))["Short range"] == -2
    put(table, PIRATE, (28, 2))
    assert "Short range" not in modifiers(card_of(table, PIRATE))


def test_flanking_is_proposed_and_the_gm_can_strike_it_out(new_table):
    table = in_the_vault(new_table, "saga", {ILSA: (2, 2), PIRATE: (3, 3), DORN: (4, 4)})
    declare(table, ILSA, attack(table, PIRATE))
    card = card_of(table, ILSA)
    assert modifiers(card)["Flanking"] == 2
    table.gm.do("strike", roll=card.rolls[0].key, name="Flanking")
    assert "Flanking" not in modifiers(card_of(table, ILSA))


def test_allies_side_by_side_do_not_flank_but_spoil_a_shot(new_table):
    table = in_the_vault(new_table, "saga", {ILSA: (2, 3), PIRATE: (3, 3), DORN: (3, 2)})
    assert "Flanking" not in survey(table, ILSA, attack(table, PIRATE))
    table.gm.do("map-lift", who=table.named(DORN).id)
    put(table, DORN, (3, 0))
    declare(table, DORN, attack(table, PIRATE, weapon="blaster pistol"))
    assert modifiers(card_of(table, DORN))["Into melee"] == -5


def test_a_doorway_gives_cover_until_the_gm_rules_otherwise(new_table):
    table = in_the_vault(new_table, "saga", {DORN: (2, 3), PIRATE: (9, 4)})
    table.gm.do("map-door", door=0)
    declare(table, DORN, attack(table, PIRATE, weapon="blaster pistol"))
    assert modifiers(card_of(table, DORN))["Cover"] == 5
    ruling = next(each.question for each in table.attempt().asked if each.question.kind == "situation")
    table.gm.do("answer", key=ruling.key)
    assert "Cover" not in modifiers(card_of(table, DORN))


def test_a_charge_runs_up_to_its_target(new_table):
    table = in_the_vault(new_table, "saga", {ILSA: (0, 3), PIRATE: (5, 3)})
    declare(table, ILSA, attack(table, PIRATE) | {"do": "charge"})
    card_of(table, ILSA)
    table.confirm()
    assert place_of(table, ILSA) == (4, 3)


def test_a_burst_catches_the_hidden_without_naming_them_and_stops_at_a_wall(new_table):
    table = in_the_vault(new_table, "saga", {DORN: (3, 1), PIRATE: (7, 0), CAPTAIN: (8, 0)})
    with table.locked() as locked:
        roster.add(locked, [lurker := roster.recruit(table.enemies[-1], 1, hidden=True)])
    table.gm.do("map-place", who=lurker.ids[0], to="6,1")
    grenade = {"do": "area_attack", "weapon": "frag grenade", "at": [[8, 1]], "radius": 2}
    screen, key = asked_of(table, DORN)
    inputs = screen.post("map/survey/", screen.form(key, grenade)).json()["inputs"]
    assert sorted(inputs.values()) == sorted([["4"], [table.named(PIRATE).id]])
    declare(table, DORN, grenade)
    assert set(card_of(table, DORN).targets) == {table.named(PIRATE).id, *lurker.ids}
    assert lurker.ids[0] not in screen.received


def test_autofire_covers_two_squares_by_two(new_table):
    table = in_the_vault(new_table, "saga", {DORN: (0, 0), PIRATE: (5, 5), CAPTAIN: (6, 5)})
    declare(table, DORN, {"do": "area_attack", "weapon": "blaster pistol", "autofire": True, "at": [[5, 5]]})
    assert card_of(table, DORN).targets == [table.named(PIRATE).id]


def test_the_gm_aims_the_open_card_at_another_token(new_table):
    table = in_the_vault(new_table, "saga", {DORN: (0, 0), ILSA: (5, 5), PIRATE: (7, 7)})
    assert card_of(table, PIRATE).targets == [table.named(ILSA).id]
    table.gm.do("map-retarget", who=table.named(DORN).id)
    assert card_of(table, PIRATE).targets == [table.named(DORN).id]


@pytest.fixture
def archery(new_table):
    """An Anima hero with a bow of our own, and a foe."""
    table = new_table(GAMES["anima"])
    hero, foe = table.heroes[0], table.enemies[0]
    bow = {"name": "Bow", "kind": "fired", "damage": 30, "range": 60}
    hero.sheet |= {"agility": 5, "hp": 5000, "weapons": [bow]}
    foe.sheet["hp"] = 5000
    for character in (hero, foe):
        character.save()
    table.open([(hero, 1), (foe, 1)])
    table.gm.do("map-blank", columns=80, rows=4)
    table.gm.do("map-scale", metres="1")
    put(table, hero.name, (0, 0))
    put(table, foe.name, (20, 0))
    return table, hero.name, foe.name


@pytest.mark.parametrize(
    ("cells", "words"),
    [(5, "5 m · Free move"), (6, "6 m · Move action"), (21, "21 m · Too far for one round")],
)
def test_an_anima_move_is_free_up_to_a_quarter(archery, cells, words):
    table, hero, foe = archery
    put(table, foe, (20, 3))
    assert survey(table, hero, [{"do": "move", "path": [[cells, 0]]}]) == words


def test_an_anima_shot_is_measured_from_where_the_move_ends(archery):
    table, hero, foe = archery
    turn = [{"do": "move", "path": [[4, 0]]}, attack(table, foe, weapon="Bow")]
    assert survey(table, hero, turn) == "4 m · Free move · 16 m · Within effective range"


def test_an_anima_shot_is_measured_again_as_it_is_loosed(archery):
    table, hero, foe = archery
    screen, key = asked_of(table, foe)
    screen.do("answer", screen.form(key, []))
    declare(table, hero, [attack(table, foe, weapon="Bow")])
    put(table, foe, (1, 1))
    assert modifiers(card_of(table, hero))["Point blank"] == 30
    put(table, foe, (79, 0))
    assert "falls harmlessly short" in card_of(table, hero).headline.key


def test_a_yuimen_move_is_the_simple_action(new_table):
    table = in_the_vault(new_table, "yuimen", {"Phil": (0, 0), "Rat": (7, 7)})
    assert survey(table, "Phil", [attack(table, "Rat")]) == "Target at 14.8 m · Out of reach"
    declare(table, "Phil", [{"do": "move", "path": [[2, 0]]}])
    card_of(table, "Phil")
    table.confirm()
    assert place_of(table, "Phil") == (2, 0)


def test_in_any_game_a_player_may_ask_for_a_move_that_the_gm_confirms(table):
    table.gm.do("map-blank", columns=40, rows=10)
    hero, player = table.heroes[0], table.players[0]
    put(table, hero.name, (0, 0))
    assert "3 m" in words_in(player.get("map/measure/", who=hero.uid, to="2,0", **{"from": "0,0"}))
    player.do("map-ask", who=hero.uid, path="2,0")
    assert "asks to move" in table.gm.html
    assert place_of(table, hero.name) == (0, 0)
    table.gm.do("map-grant", who=hero.uid)
    assert place_of(table, hero.name) == (2, 0)
    table.undo()
    assert place_of(table, hero.name) == (0, 0)
    player.do("map-ask", who=hero.uid, path="0,2")
    table.gm.do("map-drop", who=hero.uid)
    assert "no longer asked" in table.gm.refusal("map-grant", who=hero.uid)


def test_a_fight_on_a_map_plays_at_random(table):
    table.gm.do("map-blank", columns=6, rows=6)
    generator = random.Random(3)
    for _ in range(10):
        table.play_at_random(generator)
    assert table.attempt().fault is None
    assert table.encounter.entry_count > 1
