"""Laying a map, moving on it, and who may do either."""

import io
import re

import pytest
from django.contrib.auth import get_user_model
from django.test import Client
from PIL import Image

from encounters.commands import registry
from encounters.maps import importing
from encounters.models import BattleMap, MapTile
from encounters.screens.map.parts import Token
from encounters.store.maps import limits
from encounters.store.steps import history
from encounters.visibility.lens import SeenFighter
from rules.engine.values.geometry import Space
from rules.registry import GAMES
from tests.encounters.maps.exports import picture, vault
from tests.encounters.maps.playing import in_the_vault, place_of, put, upload
from tests.support.table import one_game

COMMANDS = {name[4:]: each for name, each in registry.COMMANDS.items() if name.startswith("map-")}


def size_of(table):
    return table.fight.board.terrain.columns, table.fight.board.terrain.rows


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_a_page_with_no_map_loads_nothing_of_one(yuimen):
    assert "maps" not in yuimen.players[0].html
    yuimen.gm.do("map-blank", columns=250, rows=250)
    assert "css/maps.css" in yuimen.players[0].html
    yuimen.gm.do("map-remove")
    assert "maps" not in yuimen.players[0].html
    yuimen.undo()
    assert size_of(yuimen) == (250, 250)


def test_moving_one_of_two_hundred_tokens_sends_only_that_token(new_table):
    table = new_table(GAMES["yuimen"])
    table.open([(table.heroes[0], 1), (table.enemies[0], 199)])
    table.gm.do("map-blank", columns=200, rows=200)
    assert len(set(table.fight.board.layout.places.values())) == 200
    player = table.players[0]
    before = len(player.pushes)
    put(table, "Rat 150", (199, 199))
    (push,) = player.pushes[before:]
    assert re.findall(r'hx-target="#([^"]+)"', push["content"]) == [f"map-token-{table.named('Rat 150').id}"]


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGBA", "PNG"), ("I;16", "PNG"), ("CMYK", "JPEG"), ("P", "GIF"), ("RGB", "WEBP")]
)
def test_a_picture_takes_its_grid_from_its_name(yuimen, mode, kind):
    assert upload(yuimen, saved(Image.new(mode, (300, 200)), kind), "Cellar [30x20]").status_code == 204
    assert size_of(yuimen) == (30, 20)


@one_game
def test_a_coarser_grid_puts_no_two_tokens_on_one_cell(table):
    upload(table, picture(), "hall.png", across=24)
    table.gm.do("map-line-up", across="6")
    cells = [cell for _fighter, space in table.fight.board.tokens() for cell in space.cells]
    assert len(set(cells)) == len(cells) >= len(table.fight.present)


def test_a_size_in_pixels_is_not_taken_for_a_grid():
    assert importing.likely_across("cellar-2100x1400.png", 2100, 1400) == 30


def test_a_photograph_is_turned_upright_and_stripped(yuimen):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Xyzzy"
    upload(yuimen, saved(Image.new("RGB", (300, 200)), "JPEG", exif=exif), "photo.jpg", across=10)
    assert size_of(yuimen) == (10, 15)
    assert b"Xyzzy" not in bytes(MapTile.objects.get().webp)


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("map.png", b"", "not a PNG"),
        ("map.svg", b"<svg/>", "not a PNG"),
        ("map.png", picture()[:200], "damaged or cut short"),
        ("map.dd2vtt", vault()[:200], "damaged or cut short"),
        ("map.dd2vtt", vault(image="AAAA"), "not a PNG"),
        ("map.png", picture(cell=200), "million pixels"),
        ("map.png", picture() + bytes(2**20), "can weigh up to 1 MB"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_and_leaves_nothing(yuimen, monkeypatch, name, data, reason):
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(limits, "MAX_MEGAPIXELS", 1)
    before = yuimen.stored()
    response = upload(yuimen, data, name)
    assert (response.status_code, response["X-Field"]) == (422, "file")
    assert reason in response.text
    assert (yuimen.stored(), BattleMap.objects.count(), MapTile.objects.count()) == (before, 0, 0)


def test_a_map_is_kept_for_as_long_as_undo_can_reach_it(yuimen, monkeypatch):
    monkeypatch.setattr(history, "STEPS_KEPT", 2)
    upload(yuimen, vault())
    for side in (5, 6):
        yuimen.gm.do("map-blank", columns=side, rows=side)
    assert MapTile.objects.count() == 1
    for side in (7, 8):
        yuimen.gm.do("map-blank", columns=side, rows=side)
    assert MapTile.objects.count() == 0
    yuimen.undo()
    yuimen.undo()
    assert size_of(yuimen) == (6, 6)


def test_a_newcomer_waits_beside_the_map_and_a_large_token_stays_on_it(new_table):
    table = in_the_vault(new_table, "saga", {"Dorn Kessik": (0, 0), "Pirate": (7, 7)})
    table.gm.do("add", {f"copies-{table.enemies[-1].pk}": 1})
    assert "Not on the map" in table.gm.html
    table.gm.do("map-gather", around="11,7")
    sentry = table.named("Sentry droid")
    assert table.fight.board.space(sentry) == (10, 6, 2)
    table.gm.do("map-resize", who=sentry.id, by=1)
    assert table.fight.board.space(sentry) == (9, 5, 3)


def test_a_ping_reaches_the_whole_table(yuimen):
    yuimen.gm.do("map-blank", columns=9, rows=9)
    yuimen.players[0].do("map-ping", at="3,4")
    for screen in (yuimen.gm, yuimen.spectator, yuimen.players[1]):
        assert screen.pushes[-1] == {"ping": [3, 4], "by": "Player 1"}


def test_a_player_moves_only_their_own_token(new_table):
    table = in_the_vault(new_table, "yuimen", {"Phil": (0, 0), "Rat": (7, 7)})
    for who in (table.named("Phil").id, table.named("Rat").id, "nobody"):
        assert "not yours" in table.players[1].refusal("map-ask", who=who, path="1,1")
        assert table.players[1].get("map/measure/", who=who, to="1,1", **{"from": "0,0"}).status_code == 422


def test_a_player_can_cancel_their_own_request_and_no_other(new_table):
    table = in_the_vault(new_table, "yuimen", {"Phil": (0, 0), "Rat": (7, 7)})
    phil, player = table.named("Phil"), table.players[0]
    player.do("map-ask", who=phil.id, path="1,1")
    assert f'data-withdraw="{phil.id}"' in player.html
    assert "not yours" in table.players[1].refusal("map-drop", who=phil.id)
    player.do("map-drop", who=phil.id)
    assert "asks to move" not in table.gm.html


def test_fog_lifts_by_room_only_where_there_are_walls(yuimen):
    upload(yuimen, picture(), "hall.png")
    assert 'value="room"' not in yuimen.gm.html
    upload(yuimen, vault())
    assert 'value="room"' in yuimen.gm.html


@pytest.mark.parametrize(("name", "number"), [("Rat 12", "12"), ("Rat", ""), ("Giant rat", "")])
def test_a_copy_wears_its_number_over_its_portrait(name, number):
    face = SeenFighter("rat", name, portrait="rat.webp")
    assert Token(face, Space(0, 0), "", None, [], active=True, acting=False, seat=None).number == number


def test_in_solo_play_a_move_needs_no_confirming(new_table):
    table = in_the_vault(new_table, "yuimen", {"Phil": (0, 0), "Rat": (7, 7)}, auto_confirm=True)
    table.players[0].do("map-ask", who=table.named("Phil").id, path="1,1")
    assert place_of(table, "Phil") == (1, 1)


@pytest.mark.parametrize("junk", ["", "-1,-1", "9999,9999", "1,1 2,2", "x"])
def test_a_command_with_bad_values_is_refused_or_harmless(new_table, junk):
    table = in_the_vault(new_table, "yuimen", {"Phil": (0, 0), "Rat": (7, 7)})
    data = dict.fromkeys(["to", "at", "around", "cells", "path", "door", "by", "metres", "columns"], junk)
    for name in sorted(COMMANDS.keys() - {"remove", "lift"}):
        screen = table.gm if "gm" in COMMANDS[name].roles else table.players[0]
        assert screen.attempt(f"map-{name}", data, who=table.named("Phil").id).status_code in {204, 422}
    assert size_of(table) == (12, 8)


def test_each_address_admits_only_those_it_is_for(new_table):
    table = in_the_vault(new_table, "yuimen", {"Phil": (0, 0), "Rat": (7, 7)})
    rival = Client()
    rival.force_login(get_user_model().objects.create(username="rival"))
    members = {"gm": table.gm.client, "play": table.players[0].client, "watch": table.spectator.client}
    addresses = [
        ("get", "dialogs/map/", ["gm"]),
        ("post", "map/upload/", ["gm"]),
        ("get", "map/tiles/0-0.webp", members),
        ("get", "map/measure/", members),
        ("post", "map/survey/", members),
        *(("post", f"do/map-{name}/", command.roles) for name, command in COMMANDS.items()),
    ]
    for method, address, roles in addresses:
        for role, member in members.items():
            for client in (*members.values(), rival, Client()):
                status = getattr(client, method)(f"/fights/{table.encounter_id}/{role}/{address}").status_code
                assert status in ({200, 204, 422} if client is member and role in roles else {403, 404})
