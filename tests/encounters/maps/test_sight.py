"""What the party's sight gives the players, and what it keeps from them."""

import io
import re

import pytest
from PIL import Image

from encounters.commands import roster
from encounters.models import LibraryMap
from rules.engine.state.terrain import Light
from rules.registry import GAMES
from tests.encounters.maps.exports import points, vault
from tests.encounters.maps.playing import upload


@pytest.fixture
def table(new_table):
    """Free play. A hero stands in the hall by the closed door, and an enemy in the vault behind it."""
    table = new_table(GAMES["saga"])
    table.sit_down()
    lamp = {"position": points((10.5, 3.5))[0], "range": 1}
    assert upload(table, vault(lights=[lamp]), fogged="on", sight="on").status_code == 204
    table.hero = table.heroes[0].uid
    table.gm.do("map-place", who=table.hero, to="7,3")
    table.foe = bring(table)
    table.gm.do("map-place", who=table.foe, to="10,3")
    return table


def bring(table):
    with table.locked() as locked:
        roster.add(locked, [roster.recruit(table.enemies[0], 1)])
    return table.fight.present[-1].id


def page(table):
    return table.players[0].get().content.decode()


def doors(table):
    return re.findall(r'class="(door[^"]*)"\s+data-door="([^"]+)"', page(table))


def shows_the_vault(table):
    player = table.players[0]
    picture = Image.open(io.BytesIO(player.client.get(f"{player.base}map/tiles/0-0.webp").content)).convert(
        "RGB"
    )
    return picture.getpixel((int(10.5 * 32), int(3.5 * 32)))[0] > 200


def test_an_enemy_is_absent_until_seen_and_stops_moving_once_out_of_sight(table):
    token = f"map-token-{table.foe}"
    assert table.foe not in page(table)
    assert not shows_the_vault(table)
    table.players[0].do("map-swing", line=doors(table)[0][1])
    assert token in page(table)
    table.gm.do("map-door", door=0, closed="on")
    assert token not in page(table)
    assert shows_the_vault(table)
    pushes = len(table.players[0].pushes)
    table.gm.do("map-place", who=table.foe, to="11,7")
    assert len(table.players[0].pushes) == pushes


def test_undo_takes_back_what_was_seen(table):
    table.gm.do("map-door", door=0)
    table.undo()
    assert table.foe not in page(table)
    assert not shows_the_vault(table)


def test_heroes_whom_a_new_map_put_down_reveal_nothing(table):
    upload(table, vault(), fogged="on", sight="on")
    assert table.fight.board.fog.total
    table.gm.do("map-look")
    assert table.fight.board.fog.shows((0, 0))


def test_in_the_dark_only_what_is_lit_is_seen(table):
    table.gm.do("map-dark", on="on")
    table.gm.do("map-light", light=0, at="10.5,3.5", range=0)
    table.gm.do("map-door", door=0)
    assert table.foe not in page(table)
    table.gm.do("map-light", who=table.hero, range=2.9)
    assert table.foe not in page(table)
    table.gm.do("map-light", who=table.hero, range=3)
    assert table.foe in page(table)


def test_sight_neither_lifts_painted_fog_nor_finds_whom_the_gm_hides(table):
    table.gm.do("map-fog", shape="room", to="10,3", fogged="on")
    table.gm.do("map-door", door=0)
    assert not shows_the_vault(table)
    table.gm.do("present", who=table.foe, hidden="on")
    table.gm.do("map-fog", shape="all")
    assert table.foe not in page(table)
    table.gm.do("present", who=table.foe)
    assert table.foe in page(table)


def test_a_door_out_of_sight_stays_as_it_was_last_seen(table):
    table.gm.do("map-draw", points="4,0 4,8")
    table.gm.do("map-place", who=table.hero, to="1,1")
    table.gm.do("map-door", door=0)
    assert doors(table)[0][0] == "door"
    table.undo()
    table.gm.do("map-door", door=0)
    table.gm.do("map-place", who=table.hero, to="6,1")
    assert doors(table)[0][0] == "door door--open"


def test_a_walk_tells_nothing_of_a_door_shut_out_of_sight_until_it_gets_there(table):
    table.gm.do("map-door", door=0)
    table.gm.do("map-draw", points="4,0 4,6")
    table.gm.do("map-place", who=table.hero, to="1,1")
    table.gm.do("map-door", door=0, closed="on")
    assert doors(table)[0][0] == "door door--open"
    table.players[0].do("map-ask", who=table.hero, path="9,3")
    assert table.fight.board.layout.places[table.hero][0] == 7
    assert doors(table)[0][0] == "door"


def test_players_open_neither_a_locked_nor_a_secret_door(table):
    line = doors(table)[0][1]
    table.gm.do("map-convert", at="8,3.5", kind="locked")
    assert doors(table) == [("door", line)]
    assert b"locked" in table.players[0].attempt("map-swing", line=line).content
    table.gm.do("map-convert", at="8,3.5", kind="secret")
    assert doors(table) == []
    assert 'd="M8 0L8 8"' in page(table)
    assert b"not on this map" in table.players[0].attempt("map-swing", line=line).content


def test_a_door_is_cut_into_a_wall_and_a_corner_takes_its_walls_along(table):
    table.gm.do("map-draw", points="1,1 5,1 5,5")
    table.gm.do("map-draw", points="2,1 3,1", kind="door")
    table.gm.do("map-slide", {"at": "5,1", "from": "5,1", "to": "6,2"})
    table.gm.do("map-erase", at="1.5,1.1")
    drawn = {(wall.line, wall.kind) for wall in table.fight.board.layout.walls.values()}
    assert drawn == {(((2, 1), (3, 1)), "door"), (((3, 1), (6, 2)), "wall"), (((6, 2), (5, 5)), "wall")}


@pytest.mark.parametrize("drawn", ["", "1,1", "1,1 1,1", "1,1 nan,2", "1,1 40,1", "1;1 2;2", "1,1 2,2 " * 60])
def test_a_wall_that_makes_no_sense_is_refused(table, drawn):
    assert table.gm.attempt("map-draw", points=drawn).status_code != 204
    assert not table.fight.board.layout.walls


def test_the_library_and_the_next_fight_keep_walls_and_lights(table):
    table.gm.do("map-draw", points="1,1 5,1", kind="secret")
    table.gm.do("map-light", at="2,2", range=4)
    table.gm.do("map-dark", on="on")
    table.gm.do("map-reuse", map=LibraryMap.objects.get().pk, fogged="on", sight="on")
    table.gm.do("initiative")
    board = table.sit_down().fight.board
    assert [door.kind for door in board.doors.values()] == ["door", "secret"]
    assert list(board.lights) == [Light((10.5, 3.5), 1), Light((2, 2), 4)]
    assert board.layout.dark
    assert board.layout.sight


def test_a_door_pushes_only_its_own_part_of_the_map(table):
    table.gm.do("map-blank", columns=64, rows=16)
    table.gm.do("map-draw", points="60,0 60,16")
    table.gm.do("map-draw", points="3,3 3,4", kind="door")
    table.gm.do("map-door", door=1)
    assert re.findall(r'hx-target="#(map[^"]*)"', table.gm.pushes[-1]["content"]) == ["map-walls-0-0"]


def test_boxed_tokens_move_as_one_step(table):
    table.gm.do("map-shift", who=f"{table.hero} {table.foe}", right=-1, down=2)
    assert [table.fight.board.layout.places[who] for who in (table.hero, table.foe)] == [(6, 5), (9, 5)]
    assert table.gm.attempt("map-shift", who=f"{table.hero} {table.foe}", right=4, down=0).status_code != 204
    assert table.fight.board.layout.places[table.hero] == (6, 5)
