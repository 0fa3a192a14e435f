import pytest

from encounters.maps import importing, uvtt
from rules.engine.values.geometry import Space
from rules.registry import GAMES
from tests.encounters.maps.exports import points, vault
from tests.encounters.maps.playing import upload

OPENING = [{"bounds": points((8, 3), (8, 4)), "closed": False}]


@pytest.mark.parametrize(
    ("name", "fields", "glazed"),
    [
        ("Vault.DD2VTT", {}, True),
        ("vault.uvtt", {}, False),
        ("vault.dd2vtt", {"software": "Arkenforge Toolkit"}, False),
    ],
)
def test_a_window_stops_movement_and_not_sight(new_table, name, fields, glazed):
    table = new_table(GAMES["saga"])
    table.open([(table.heroes[0], 1), (table.enemies[0], 1)])
    upload(table, vault(portals=OPENING, **fields), name)
    board = table.fight.board
    assert board.barriers.lets_step((7, 3), (8, 3)) is not glazed
    assert board.barriers.share_out_of_sight(Space(6, 3), Space(9, 3)) == 0
    assert len(board.doors) == (not glazed)
    assert ("map__pane" in table.players[0].html) is glazed


def test_a_window_under_the_fog_is_not_sent_to_players(new_table):
    table = new_table(GAMES["saga"])
    table.open([(table.heroes[0], 1), (table.enemies[0], 1)])
    upload(table, vault(portals=OPENING), fogged="on")
    assert "map__pane" in table.gm.html
    assert "map__pane" not in table.players[0].html


def test_convert_lists_a_window_among_the_doors():
    data = vault(portals=OPENING)
    assert uvtt.convert(data, "a.dd2vtt")["doors"] == [
        {"bounds": [[8, 3], [8, 4]], "closed": False, "window": True}
    ]
    assert importing.of_export(uvtt.read(data, "a.dd2vtt")).windows == [((8, 3), (8, 4))]
