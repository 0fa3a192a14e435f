"""No player passes for the GM, or for another player."""

from importlib import import_module

import pytest
from django.apps import apps

from encounters.store import seat_names
from tests.encounters.campaigns.pages import address, fresh, join

LIKE_THE_GM = [
    *("GM", "MJ", "Gm", "G.M.", "g m", "GM Jo", "Jo (MJ)", "The GM", "Game Master", "Maître du jeu"),
    *("ＧＭ", "𝐆𝐌", "ɢᴍ", "🅶🅼", "G\u041c", "\u039c\u0408", "\u13c0\u13b7", "G\u0323M"),
]
UNSEEN = [
    "G\u200bM",
    "\u202eMG",
    "\u3164",
    "\u2800",
    "Jo\u200d",
    "Jo\u00ad",
    "Jo\uffff",
    "Jo\x1b",
    "\u2066Jo",
]
ORDINARY = [
    "Zoé",
    "Sigmund",
    "Gmork",
    "M. Jourdain",
    "Дмитрий",
    "さくら",
    "👩\u200d🚀",
    "❤\ufe0f",
    "علی\u200cرضا",
]


def test_a_misleading_name_is_refused_on_joining_and_on_renaming(gm, client, campaign, cast, seat):
    causes = dict.fromkeys(LIKE_THE_GM, "taken for the GM") | dict.fromkeys(UNSEEN, "invisible characters")
    for name, cause in causes.items():
        assert cause in join(client, campaign, name, cast["Maëlis"]).text, name
        assert cause in gm.post(address("rename_seat", campaign, seat.pk), {"name": name}).text, name
    assert "already has a seat" in join(client, campaign, "J\u043e", cast["Maëlis"]).text
    assert [each.name for each in campaign.seats.all()] == ["Jo"]


def test_ordinary_names_are_kept_as_typed(gm, campaign, seat):
    for name in ORDINARY:
        gm.post(address("rename_seat", campaign, seat.pk), {"name": name})
        assert fresh(seat).name == name
    assert seat_names.likeness("Léa") != seat_names.likeness("Lea")


@pytest.mark.parametrize(("stored", "now"), [("GM", "Player 1"), ("MJ Watson", "Watson"), ("J\u200bo", "Jo")])
def test_an_update_renames_a_seat_and_its_lines_in_the_log(yuimen, stored, now):
    phil = yuimen.players[0]
    yuimen.campaign.seats.filter(pk=phil.viewer.seat.pk).update(name=stored)
    phil.do("say", message="You all die")
    import_module("tabletop.accounts.migrations.0002_seats_named_like_the_gm").rename(apps, None)
    assert [seat.name for seat in yuimen.campaign.seats.all()] == [now, "Player 2"]
    assert f"<b>{now}</b> You all die" in yuimen.spectator.html


def test_a_whisper_to_the_gm_goes_to_the_gm_whatever_the_seats_are_called(yuimen):
    phil, maelis = yuimen.players
    for name in ("Gm", "GM Phil"):
        yuimen.campaign.seats.filter(pk=maelis.viewer.seat.pk).update(name=name)
        phil.do("say", message="/w gm Phil pockets the gem")
    assert (yuimen.gm.html.count("Phil pockets the gem"), "pockets" in maelis.html) == (2, False)
