"""tests/brawl/ follows docs/adding-a-game.md. Its line in the registry is all that the table is told."""

import random

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from encounters.models import Campaign
from rules.registry import GAMES
from tests.brawl.game import Brawl
from tests.encounters.campaigns.pages import address, fresh, join, submit
from tooling.catalogues import Catalogue
from tooling.compilation import ROOT
from tooling.extraction import RULES_KEYWORDS


@pytest.fixture(autouse=True)
def brawl(monkeypatch):
    monkeypatch.setitem(GAMES, Brawl.id, Brawl())
    return GAMES[Brawl.id]


@pytest.fixture
def table(new_table, brawl):
    """Odile and Bram, each with a player, against two sailors."""
    table = new_table(brawl)
    return table.open([*((hero, 1) for hero in table.heroes), (table.enemies[0], 2)])


@pytest.fixture
def gm(django_user_model):
    client = Client()
    client.force_login(django_user_model.objects.create_user("gm"))
    return client


def punch(table, target):
    question = table.attempt().awaited[0].question
    player = table.screen_of(question.who.id)
    return player, player.form(question.key, {"target": table.named(target).id})


def test_a_player_declares_and_the_gm_overrides_confirms_and_undoes(table):
    player, form = punch(table, "Sailor 2")
    assert "Whom do you punch?" in player.html
    player.do("answer", form)
    for place, value in enumerate([1, 3]):
        table.gm.do("override", verdict=table.attempt().fight.record.verdicts[place].key, value=value)
    table.confirm()
    assert table.named("Sailor 2").status.hp == 5
    assert "Odile hits Sailor 2 for 3" in strip_tags(table.spectator.html)
    table.undo()
    assert table.named("Sailor 2").status.hp == 8


def test_a_punch_at_someone_whom_the_gm_then_removes_does_no_harm(table):
    (target,) = table.until_a_card().fight.record.opening.targets
    table.gm.do("remove", who=target)
    assert table.attempt().fight.record.cards[-1].rolls == []


def test_a_fight_is_played_to_its_end_and_its_wounds_are_carried_out(table):
    generator = random.Random(1)
    for _ in range(200):
        if table.attempt().over:
            break
        table.play_at_random(generator)
    fight = table.fight
    assert not fight.contested
    assert all("Floored" in screen.html for screen in (table.gm, table.spectator, *table.players))
    table.gm.do("end")
    left = [fight[hero.uid].status.hp for hero in table.heroes]
    assert left != [14, 12]
    assert [
        table.game.enter(each.read_sheet(), each.read_start()).hp for each in map(fresh, table.heroes)
    ] == left


def test_the_table_speaks_its_french_beside_the_engines(table):
    player = table.players[0]
    player.client.cookies["django_language"] = table.gm.client.cookies["django_language"] = "fr"
    assert all(words in player.html for words in ("Qui frappez-vous", "Cran", "Cible"))
    player.do("answer", punch(table, "Sailor 1")[1])
    assert "lance son poing vers" in table.gm.html


def test_its_sheet_editor_saves_a_character_and_refuses_a_bad_formula(gm):
    gm.post("/", {"name": "The Anchor", "system": "brawl"})
    campaign = Campaign.objects.get()
    editor, sheet = address("new_enemy", campaign), {"name": "Cook", "sheet-brawn": "6", "start-hp": "4"}
    assert "Needs on the d20" in gm.get(editor).text
    assert "is not a dice formula" in submit(gm, editor, sheet | {"sheet-damage": "ladle"}).text
    submit(gm, editor, sheet | {"sheet-damage": "2d4"})
    cook = campaign.characters.get()
    assert (cook.sheet, cook.start) == ({"brawn": 6, "damage": "2d4"}, {"hp": 4})


@pytest.mark.parametrize(
    ("language", "name", "foe"), [("en", "Tavern brawl", "Sailor"), ("fr", "Bagarre de taverne", "Marin")]
)
def test_its_sample_is_offered_and_its_campaign_pages_work(gm, client, language, name, foe):
    gm.cookies["django_language"] = language
    assert name in gm.get("/").text
    assert f"{foe} 2" in gm.post(reverse("open_sample", args=["brawl"]), follow=True).text
    campaign = Campaign.objects.get()
    for page in ("campaign", "new_fight", "new_player", "invite", "seats"):
        assert gm.get(address(page, campaign)).status_code == 200
    submit(gm, address("campaign_settings", campaign), {"options-needed": "12"})
    assert fresh(campaign).read_options().needed == 12
    join(client, campaign, "Jo", campaign.characters.get(name="Odile"))
    assert "Odile" in client.get(address("my_seat", campaign)).text


def test_all_its_words_have_their_french():
    folder = ROOT / "tests" / "brawl"
    catalogue = Catalogue("brawl", folder / "fr.po", sorted(folder.glob("*.py")), RULES_KEYWORDS)
    assert {
        phrase for phrase, french in catalogue.translations().items() if all(french)
    } == catalogue.phrases()
