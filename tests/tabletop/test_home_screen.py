from django.contrib.staticfiles import finders
from PIL import Image

from rules.registry import GAMES
from tests.support.table import LiveTable


def test_the_manifest_is_standalone_and_its_icons_are_as_it_says(client, db):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    for icon in manifest["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as picture:
            assert "{}x{}".format(*picture.size) == icon["sizes"]


def test_a_players_icon_opens_their_own_seat_and_nobody_elses(client, db):
    table = LiveTable(GAMES["yuimen"], [])
    address, player = f"/manifest.webmanifest?campaign={table.campaign.pk}", table.players[0]
    response = player.visit(address)
    assert response.json()["start_url"] == f"/seat/{player.viewer.seat.token}/"
    assert "no-store" in response["Cache-Control"]
    assert client.get(address).json()["start_url"] == "/"
