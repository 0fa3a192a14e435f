"""What is under the fog, or hidden, is sought in everything that a player receives."""

import html
import io
import re

import pytest
from PIL import Image

from tests.encounters.maps.exports import FLOOR, picture
from tests.encounters.maps.playing import in_the_vault, put, reveal_the_hall, survey, upload

DORN, PIRATE = "Dorn Kessik", "Pirate"


@pytest.fixture
def hall(new_table):
    """The players see the hall, and not the vault where the pirate is."""
    table = in_the_vault(new_table, "saga", {DORN: (1, 1), PIRATE: (10, 5)}, fogged=True)
    reveal_the_hall(table)
    return table


def colours(screen):
    """Of every pixel of the picture, as this screen's page loads it."""
    found = set()
    for address in re.findall(r'href="(map/tiles/[^"]+)"', screen.html):
        response = screen.client.get(screen.base + html.unescape(address))
        found |= {colour for _count, colour in Image.open(io.BytesIO(response.content)).getcolors(2**24)}
    return found


def has_magenta(found):
    """The hall is green and the fog nearly black, so any red comes from the vault."""
    return any(red > 70 for red, _green, _blue in found)


def has_floor(found):
    return any(all(abs(one - other) < 6 for one, other in zip(each, FLOOR, strict=True)) for each in found)


def test_the_picture_that_a_player_receives_holds_nothing_of_the_fogged_area(hall):
    assert has_magenta(colours(hall.gm))
    for screen in (hall.players[1], hall.spectator):
        assert has_floor(found := colours(screen))
        assert not has_magenta(found)
    hall.gm.do("map-fog", cells="9,1")
    assert has_magenta(colours(hall.spectator))
    hall.undo()
    assert not has_magenta(colours(hall.spectator))


def test_a_tile_wholly_under_the_fog_is_not_served(hall):
    upload(hall, picture(24, 2, cell=128, kind="JPEG"), "long.jpg", across=24, fogged="on")
    hall.gm.do("map-fog", {"shape": "rectangle", "from": "0,0", "to": "7,1"})
    assert not has_magenta(colours(hall.spectator))
    assert hall.spectator.get("map/tiles/2-0.webp").status_code == 404
    assert hall.gm.client.get(hall.gm.base + "map/tiles/2-0.webp").status_code == 200


def test_lining_up_the_grid_again_uncovers_nothing(hall):
    upload(hall, picture(), "hall.png", across=12, fogged="on")
    hall.gm.do("map-fog", {"shape": "rectangle", "from": "0,0", "to": "7,7"})
    hall.gm.do("map-line-up", across="6", left="25")
    assert (hall.fight.board.terrain.columns, hall.fight.board.terrain.rows) == (7, 4)
    assert colours(hall.spectator) == set()


def test_walls_and_tokens_under_the_fog_never_reach_a_player(hall):
    pirate = f"map-token-{hall.named(PIRATE).id}"
    pushed = len(hall.spectator.pushes)
    put(hall, PIRATE, (11, 7))
    hall.gm.do("map-ping", at="11,7")
    assert len(hall.spectator.pushes) == pushed
    assert all(each in hall.gm.html for each in (pirate, "10.25 6.125"))
    for screen in (hall.players[1], hall.spectator):
        assert "M8 0L8 3" in screen.html
        screen.get("refetch/")
        assert not any(each in screen.received for each in (pirate, "10.25 6.125"))
    put(hall, PIRATE, (5, 5))
    assert pirate in hall.spectator.pushes[-1]["content"]


def test_a_hidden_token_is_not_shown_and_blocks_no_path(hall):
    pirate, dorn = hall.named(PIRATE).id, hall.named(DORN).id
    hall.gm.do("present", who=pirate, hidden="on")
    put(hall, PIRATE, (2, 1))
    hall.players[1].do("map-ask", who=dorn, path="2,1")
    assert f"map-token-{pirate}" not in hall.players[1].html + hall.players[1].received


def test_the_map_measures_nothing_under_the_fog_for_a_player(hall):
    hall.gm.do("map-door", door=0)
    assert survey(hall, DORN, {"do": "attack", "target": hall.named(PIRATE).id}) == ""
    refusals = {
        hall.players[1].refusal("map-ask", who=hall.named(DORN).id, path=to) for to in ("8,3", "10,5")
    }
    assert len(refusals) == 1
