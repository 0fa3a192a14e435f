import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from encounters.models import Submission
from encounters.store.characters import hand_over
from rules.engine.values.gear import Possession
from tests.encounters.imports.test_possessions import BLOCK
from tests.encounters.sheets.posting import posted
from tests.support.gear import key_of, shots, stored
from tests.support.table import one_game

saga = pytest.mark.parametrize("game", ["saga"], indirect=True)


def at(table, path):
    return f"/campaigns/{table.campaign.pk}/{path}"


def own(table, path="", hero=0):
    return at(table, f"play/characters/{table.heroes[hero].uid}/{path}")


def fill(screen, address, changes=None, to=""):
    data = posted(screen.visit(address).text, changes)
    with screen.table.pushing():
        return screen.client.post(to or address, dict(data.lists()))


def words(response):
    return " ".join(re.sub("<[^>]*>", " ", response.text).split())


def review(table):
    return table.gm.visit(at(table, "submissions/"))


def decide(table, page=None, **fields):
    data = posted((page or review(table)).text, fields)
    with table.pushing():
        return table.gm.client.post(at(table, "submissions/"), data.dict())


def picture():
    data = io.BytesIO()
    Image.new("RGB", (40, 40), "teal").save(data, "png")
    return SimpleUploadedFile("me.png", data.getvalue())


def test_a_change_waits_for_the_gm_who_sees_it_before_and_after(free):
    hero = free.heroes[0]
    was = stored(hero)
    changes = {"name": "Zed", "sheet-hp": "77", "sheet-possessions-0-quantity": "5"}
    assert fill(free.players[0], own(free), changes).status_code == 302
    assert stored(hero) == was
    assert "Waiting for your approval: Player 1" in free.gm.pushes[-1]["content"]
    for line in (f"{hero.name} → Zed", f"{was.hp} → 77", "Possessions · Rope · Quantity 2 → 5"):
        assert line in words(review(free))
    assert review(free).text.count("<ins>") < 6
    decide(free, accept="")
    assert (stored(hero).hp, hero.name, free.fight[hero.uid].sheet.hp) == (77, "Zed", 77)
    assert "approval" not in free.gm.html


def test_an_untouched_form_sends_nothing(free):
    fill(free.players[0], own(free))
    assert not Submission.objects.exists()


@one_game
def test_a_declined_change_is_kept_for_its_player_with_the_reason(free):
    fill(free.players[0], own(free), {"sheet-hp": "77"})
    decide(free, reply="Too much")
    assert stored(free.heroes[0]).hp != 77
    assert "Too much" in free.players[0].get("dialogs/character/", who=free.heroes[0].uid).text
    assert posted(free.players[0].visit(own(free)).text)["sheet-hp"] == "77"
    free.players[0].client.post(own(free, "withdraw/"))
    assert not Submission.objects.exists()


@one_game
def test_what_was_gained_meanwhile_is_not_lost(free):
    hero = free.heroes[0]
    fill(free.players[0], own(free), {"sheet-money": "81", "sheet-possessions-0-note": "Frayed"})
    free.gm.do("gear-move", who=hero.uid, thing=key_of(free, hero.uid, "money"), to="get-more", count=50)
    free.gm.do("gear-add", who=hero.uid, name="Key", count=1)
    assert "151 → 131" in words(review(free))
    decide(free, accept="")
    assert stored(hero).money == 131
    assert stored(hero).possessions == [Possession("Rope", 2, "Frayed"), Possession("Key")]


@one_game
def test_the_gm_accepts_only_what_they_have_read(free):
    fill(free.players[0], own(free), {"sheet-hp": "77"})
    page = review(free)
    fill(free.players[0], own(free), {"sheet-hp": "7777"})
    assert "Look again" in decide(free, page, accept="").text
    assert stored(free.heroes[0]).hp < 77


@one_game
def test_a_trusted_player_changes_the_character_at_once_even_in_a_fight(cast):
    cast.campaign.trust_players = True
    cast.campaign.save()
    hero = cast.open().heroes[0]
    fill(cast.players[0], own(cast), {"sheet-hp": "77"})
    cast.players[0].client.post(own(cast, "portrait/"), {"picture": picture()})
    assert stored(hero).hp == cast.fight[hero.uid].sheet.hp == 77
    assert hero.portraits.exists()
    assert "player edits the sheet" in cast.gm.html


@one_game
def test_a_portrait_is_for_its_player_and_the_gm_until_it_is_accepted(free):
    hero, (player, other, *_) = free.heroes[0], free.players
    bad = player.client.post(own(free, "portrait/"), {"picture": SimpleUploadedFile("me.png", b"text")})
    assert "not a PNG" in bad.text
    address = re.search(
        'src="([^"]*)"', player.client.post(own(free, "portrait/"), {"picture": picture()}).text
    )[1]
    assert [each.client.get(address).status_code for each in (player, other)] == [200, 404]
    assert not hero.portraits.exists()
    decide(free, accept="")
    assert hero.portraits.exists()
    player.client.post(own(free, "portrait/"), {"remove": ""})
    decide(free, accept="")
    assert not hero.portraits.exists()


@one_game
def test_nobody_touches_anothers_character_or_an_enemy(free):
    fill(free.players[0], own(free), {"sheet-hp": "77"})
    for uid in (free.heroes[0].uid, free.enemies[0].uid):
        for path in ("", "figures/", "portrait/", "withdraw/"):
            address = at(free, f"play/characters/{uid}/{path}")
            assert free.players[1].client.post(address, {"name": "X", "remove": ""}).status_code == 404
    assert Submission.objects.count() == 1
    hand_over(free.campaign.characters.filter(pk=free.heroes[0].pk), free.heroes[1].seat_id)
    assert not Submission.objects.exists()


def test_a_typed_character_joins_the_party_in_its_players_seat(free):
    address = at(free, "play/new-character/")
    assert "sheet-hp" in fill(free.players[0], address, {"name": "Zed", "sheet-hp": "many"}).text
    fill(free.players[0], address, {"name": "Zed", "sheet-hp": "33"})
    assert "A new character from Player 1" in words(review(free))
    decide(free, accept="")
    assert free.campaign.characters.get(name="Zed", kind="player").seat == free.heroes[0].seat
    assert free.named("Zed").sheet.hp == 33


@saga
def test_an_imported_character_is_checked_by_its_player_before_the_gm_sees_it(free):
    player, address = free.players[0], at(free, "play/new-character/import/")
    block = BLOCK.format(grenade="Frag Grenade (2)", rest="")
    refused = player.client.post(address, {"text": block * 2})
    assert "2 characters" in refused.text
    assert "Dock Guard" in refused.text
    editor = player.client.post(address, {"text": block}).url
    assert "Dock Guard" not in review(free).text
    fill(player, editor)
    decide(free, accept="")
    guard = free.campaign.characters.get(name="Dock Guard")
    assert (guard.read_sheet().weapons[1].ammunition, guard.notes.get().text) == (2, block.strip())


@saga
@pytest.mark.parametrize("editor", ["gm", "player", "corrector"])
def test_a_level_moves_the_printed_defences_and_the_editor_shows_it(free, editor):
    hero = free.heroes[0]
    hero.sheet |= {"level": 6, "printed": {"will": 31}}
    hero.save()
    changes = {"sheet-level": "7", **({"keep_printed": "on"} if editor == "corrector" else {})}
    screen, address, figures = free.gm, at(free, f"characters/{hero.pk}/"), at(free, "characters/figures/")
    if editor == "player":
        screen, address, figures = free.players[0], own(free), own(free, "figures/")
    preview = words(fill(screen, address, changes, figures))
    assert ("Will 31 → 32" in preview) == (editor != "corrector")
    assert "base attack" in preview
    fill(screen, address, changes)
    if editor == "player":
        fill(screen, address, {"sheet-hp": "70"})
        assert "Will 31 → 32" in words(review(free))
        decide(free, accept="")
    assert stored(hero).printed.will == (31 if editor == "corrector" else 32)


@one_game
def test_a_new_count_on_the_sheet_is_what_is_carried(free):
    hero = free.heroes[0]
    free.gm.do("gear-move", who=hero.uid, thing=key_of(free, hero.uid, "Dart", "shots"), to="use-up", count=3)
    address = at(free, f"characters/{hero.pk}/")
    fill(free.gm, address, {"sheet-hp": "77"})
    assert shots(free, hero.uid) == 0
    fill(free.gm, address, {"sheet-weapons-0-ammunition": "5"})
    assert shots(free, hero.uid) == 5
