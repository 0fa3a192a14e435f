import io

import pytest
from django.contrib.auth import get_user_model
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client, TestCase
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from encounters.models import Portrait
from encounters.portraits import pictures
from encounters.store import portraits
from rules.engine.values.text import Refusal
from rules.registry import GAMES


def picture(colour="red", size=(600, 900), kind="PNG", **options):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, kind, **options)
    return data.getvalue()


def upload(client, character, data):
    with TestCase.captureOnCommitCallbacks(execute=True):
        address = reverse("change_portrait", args=[character.campaign_id, character.pk])
        return client.post(address, {"picture": SimpleUploadedFile("face.png", data)})


def portray(table, character, colour="red"):
    assert upload(table.gm.client, character, picture(colour)).status_code == 200
    return portraits.of_characters(table.campaign.pk, [character.uid])[character.uid]


def other_gm():
    client = Client()
    client.force_login(get_user_model().objects.create(username="other"))
    return client


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_picture_becomes_a_small_square_with_nothing_but_pixels(kind):
    exif = Image.Exif()
    exif[0x010E] = "the villain's true name"
    encoded = pictures.reencode(picture(kind=kind, exif=exif) + b"the villain's lair")
    image = Image.open(io.BytesIO(encoded))
    assert (image.format, image.size) == ("WEBP", (256, 256))
    assert b"villain" not in encoded


@pytest.mark.parametrize("data", [b"", b"<svg/>", picture()[:200], picture(kind="TIFF")], ids=len)
def test_what_is_not_a_picture_is_refused_and_the_old_one_stays(yuimen, data):
    address = portray(yuimen, yuimen.heroes[0])
    page = upload(yuimen.gm.client, yuimen.heroes[0], data).text
    assert "is not a PNG, JPEG, WebP or GIF" in page
    assert address in page


def test_a_picture_of_too_many_pixels_is_refused():
    data = io.BytesIO()
    Image.new("1", (8000, 8000)).save(data, "PNG")
    with pytest.raises(Refusal, match="megapixels"):
        pictures.reencode(data.getvalue())


def test_a_portrait_is_pushed_and_served_to_the_table_and_to_nobody_else(yuimen):
    for address in (portray(yuimen, yuimen.heroes[0]), portray(yuimen, yuimen.enemies[0], "blue")):
        for screen in (yuimen.gm, yuimen.players[0], yuimen.spectator):
            assert address in screen.received
            assert screen.client.get(address)["Content-Type"] == "image/webp"
        assert Client().get(address).status_code == 404
    assert other_gm().get(address).status_code == 404


@pytest.mark.parametrize("disguise", [{"hidden": "on"}, {"mask": "A shape"}], ids=["hidden", "masked"])
def test_a_disguised_fighters_portrait_reaches_the_gm_alone(yuimen, disguise):
    rat = yuimen.enemies[0]
    yuimen.gm.do("present", disguise, who=yuimen.named(rat.name).id)
    address = portray(yuimen, rat)
    assert address in yuimen.gm.html
    for screen in (yuimen.players[0], yuimen.spectator):
        seen = screen.html + screen.received
        assert address not in seen
        assert rat.uid not in seen
        assert screen.client.get(address).status_code == 404


def test_an_enemy_that_is_only_being_set_up_is_not_served_to_players(new_table):
    table = new_table(GAMES["yuimen"]).open(start=False)
    address = portray(table, table.enemies[0])
    assert table.players[0].client.get(address).status_code == 404


def test_only_its_gm_changes_or_removes_a_portrait(yuimen):
    hero = yuimen.heroes[0]
    for client in (other_gm(), yuimen.players[0].client, yuimen.spectator.client, Client()):
        assert upload(client, hero, picture()).status_code in {302, 403}
    assert not Portrait.objects.exists()
    address = portray(yuimen, hero)
    yuimen.gm.client.post(reverse("change_portrait", args=[yuimen.campaign.pk, hero.pk]), {"remove": ""})
    assert yuimen.gm.client.get(address).status_code == 404


def test_a_duplicate_keeps_the_portrait(yuimen):
    rat = yuimen.enemies[0]
    address = portray(yuimen, rat)
    copy = yuimen.gm.client.post(
        reverse("duplicate_character", args=[yuimen.campaign.pk, rat.pk]), follow=True
    )
    assert address in copy.text


def test_a_whole_cast_of_portraits_takes_one_query(new_table):
    table = new_table(GAMES["yuimen"])
    table.open([(table.heroes[0], 1), (table.enemies[0], 12)])
    address = portray(table, table.enemies[0])
    with CaptureQueriesContext(connection) as queries:
        assert table.gm.html.count(address) >= 12
    assert sum("portraits_portrait" in query["sql"] for query in queries) == 1
