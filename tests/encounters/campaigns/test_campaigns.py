import pytest
from django.urls import reverse

from encounters.models import Campaign, Encounter
from encounters.store.loaded import LoadedFight
from rules.registry import GAMES
from tests.encounters.campaigns.pages import address, fresh, join, submit


@pytest.mark.parametrize("language", ["en", "fr"])
def test_one_click_starts_a_games_sample_and_all_its_pages_open(gm, client, game, language):
    gm.cookies["django_language"] = language
    response = gm.post(reverse("open_sample", args=[game.id]))
    fight = Encounter.objects.get()
    campaign = fight.campaign
    assert (response.url, fight.stage) == (reverse("table", args=[fight.pk, "gm"]), "running")
    assert len(LoadedFight(fight).play.load().present) == sum(each.copies for each in game.sample.characters)
    for name in ("campaign", "new_fight", "new_player", "new_enemy", "invite", "seats"):
        assert gm.get(address(name, campaign)).status_code == 200
    assert submit(gm, address("campaign_settings", campaign)).status_code == 302
    assert fresh(campaign).read_options() == game.options_type()
    for character in campaign.characters.all():
        assert submit(gm, address("character", campaign, character.pk)).status_code == 302
        assert fresh(character).read_sheet() == character.read_sheet()
        assert fresh(character).read_start() == character.read_start()
    heroes = campaign.characters.filter(kind="player")
    join(client, campaign, "Jo", *heroes)
    assert len(client.get(address("my_seat", campaign)).context["characters"]) == len(heroes)


def test_a_sample_is_written_in_the_gms_language(gm):
    gm.post(reverse("open_sample", args=["yuimen"]), headers={"Accept-Language": "fr"})
    assert Campaign.objects.get().characters.get(name="Phil").read_sheet().weapons[0].name == "bâton"


def test_a_new_campaign_needs_a_name_and_a_known_game(gm):
    refused = gm.post("/", {"name": "Varn", "system": "chess"})
    assert (list(refused.context["form"].errors), 'value="Varn"' in refused.text) == (["system"], True)
    created = gm.post("/", {"name": "Varn", "system": "anima"})
    assert created.url == address("campaign", Campaign.objects.get(name="Varn", system="anima"))


def test_a_campaign_shows_its_games_notices(gm):
    game = GAMES["pegasus"]
    page = gm.post("/", {"name": "Void", "system": game.id}, follow=True)
    assert len(page.context["notices"]) == len(game.notices(game.options_type())) > 0


def test_settings_reach_an_open_fight_and_never_change_the_game(gm, campaign, fight):
    changes = {"own_dice": "players", "options-extra_pursuer": "-1", "system": "saga"}
    submit(gm, address("campaign_settings", campaign), changes)
    assert (fresh(campaign).own_dice, fresh(campaign).system) == ("players", "yuimen")
    assert LoadedFight(fresh(fight)).play.load().options.extra_pursuer == -1


def test_a_new_fight_has_the_free_party_and_numbered_copies(gm, campaign, cast):
    submit(gm, address("new_fight", campaign), {cast["Bandit"].uid: "2"})
    fight = campaign.encounters.get(name="Fight 2", stage="running")
    assert [each.name for each in LoadedFight(fight).play.load().present] == [
        "Maëlis",
        "Bandit 1",
        "Bandit 2",
    ]


def test_a_new_fight_can_bring_the_enemies_of_an_earlier_one(gm, campaign, fight):
    submit(gm, f"{address('new_fight', campaign)}?like={fight.pk}")
    rematch = campaign.encounters.get(name="Fight 2")
    assert [each.name for each in LoadedFight(rematch).play.load().present] == ["Maëlis", "Rat"]
    assert gm.get(address("new_fight", campaign), {"like": "gone"}).status_code == 200


def test_settings_left_open_do_not_undo_those_saved_since(gm, campaign):
    url = address("campaign_settings", campaign)
    older = gm.get(url)
    submit(gm, url, {"secret_rolls": "on", "options-extra_pursuer": "-1"})
    submit(gm, url, {"auto_reveal": None}, older)
    saved = fresh(campaign)
    assert (saved.secret_rolls, saved.auto_reveal, saved.read_options().extra_pursuer) == (True, False, -1)


def test_a_fight_can_be_set_up_before_it_has_two_sides(gm, campaign):
    submit(gm, address("new_fight", campaign), {"name": "Ambush", "set_up": ""})
    assert campaign.encounters.get(name="Ambush").stage == "setup"


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ({}, "each of two sides"),
        ({"Bandit": "201"}, "200"),
        ({"Bandit": "150", "Rat": "150"}, "at most 200"),
        ({"Bandit": "1", "Phil": "on"}, "Phil is already in"),
    ],
)
def test_an_impossible_fight_is_refused_with_its_cause(gm, campaign, cast, counts, reason):
    changes = {"name": "Ambush"} | {cast[name].uid: count for name, count in counts.items()}
    page = submit(gm, address("new_fight", campaign), changes)
    assert reason in str(page.context["form"].errors)
    assert 'value="Ambush"' in page.text
    assert campaign.encounters.count() == 1


def test_deleting_a_fight_frees_its_characters(gm, campaign, cast, fight):
    submit(gm, address("delete_fight", campaign, fight.pk))
    assert not campaign.encounters.exists()
    assert fresh(cast["Phil"]).encounter is None


def test_deleting_a_campaign_disconnects_everyone(gm, campaign, player, expelled):
    submit(gm, address("delete_campaign", campaign))
    assert not Campaign.objects.exists()
    assert expelled == ["Jo", None]


def test_a_fight_is_renamed_but_never_to_nothing(gm, campaign, fight):
    url = address("rename_fight", campaign, fight.pk)
    submit(gm, url, {"name": "The cellar"})
    assert "This field is required." in submit(gm, url, {"name": " "}).text
    assert fresh(fight).name == "The cellar"
