import pytest
from django.core import serializers
from django.test import Client
from django.urls import URLResolver, reverse

from encounters.campaigns.urls import urlpatterns
from encounters.models import Campaign, Character, Encounter, Seat
from encounters.store.loaded import LoadedFight
from tests.encounters.campaigns.pages import address

NOT_ABOUT_A_GMS_CAMPAIGN = {
    "dashboard",
    "open_sample",
    "join",
    "join_portrait",
    "restore_seat",
    "watch",
    "my_seat",
}


def routes(patterns, parameters=()):
    for each in patterns:
        found = (*parameters, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, found)
        else:
            yield each.name, found


GM_ROUTES = {name: found for name, found in routes(urlpatterns) if name not in NOT_ABOUT_A_GMS_CAMPAIGN}


@pytest.fixture
def rival(django_user_model):
    client = Client()
    client.force_login(django_user_model.objects.create_user("rival"))
    return client


@pytest.fixture
def spectator(campaign):
    client = Client()
    client.get(reverse("watch", args=[campaign.spectator_token]))
    return client


@pytest.fixture
def ids(campaign, cast, fight, seat):
    return {
        "campaign_id": campaign.pk,
        "character_id": cast["Bandit"].pk,
        "encounter_id": fight.pk,
        "seat_id": seat.pk,
        "fighter_id": LoadedFight(fight).play.load().present[-1].id,
    }


def url_of(name, ids):
    return reverse(name, kwargs={key: ids[key] for key in GM_ROUTES[name]})


def everything():
    rows = [row for model in (Campaign, Character, Encounter, Seat) for row in model.objects.all()]
    return serializers.serialize("json", rows)


@pytest.mark.parametrize("name", GM_ROUTES)
def test_only_its_gm_reaches_a_campaigns_pages(name, ids, gm, rival, player, spectator):
    url, before = url_of(name, ids), everything()
    for method in ("get", "post"):
        assert getattr(rival, method)(url).status_code == 403
        for outsider in (player, spectator, Client()):
            assert getattr(outsider, method)(url).url.startswith(reverse("accounts:sign_in"))
    shown = gm.get(url)
    assert everything() == before
    assert (gm.post(url) if shown.status_code == 405 else shown).status_code in {200, 302}


@pytest.mark.parametrize(
    "name", [name for name, found in GM_ROUTES.items() if found[0] == "campaign_id" != found[-1]]
)
def test_a_gm_cannot_reach_into_another_campaign_through_their_own(name, ids, rival):
    rival.post(reverse("dashboard"), {"name": "Mine", "system": "yuimen"})
    own = Campaign.objects.get(name="Mine")
    assert rival.post(url_of(name, ids | {"campaign_id": own.pk})).status_code == 404


def test_only_a_seated_player_has_a_seat_page(campaign, gm, rival, player, spectator):
    url = address("my_seat", campaign)
    assert player.get(url).status_code == 200
    for outsider in (gm, rival, spectator, Client()):
        assert (outsider.get(url).status_code, outsider.post(url).status_code) == (403, 403)


def test_the_dashboard_and_the_samples_need_an_account(campaign, rival, player, spectator):
    assert address("campaign", campaign) not in rival.get("/").text
    sign_in = reverse("accounts:sign_in")
    for outsider, home in ((player, reverse("waiting")), (spectator, sign_in), (Client(), sign_in)):
        assert outsider.get("/").url.startswith(home)
        assert outsider.post(reverse("open_sample", args=["yuimen"])).url.startswith(sign_in)


def test_players_pages_hold_nothing_of_enemy_templates_or_other_links(campaign, cast, player):
    enemy = cast["Bandit chief"]
    invitation = reverse("join", args=[campaign.join_token])
    pages = [
        Client().get(invitation),
        Client().post(invitation, {"name": "Sam", "characters": enemy.uid}),
        player.get(address("my_seat", campaign)),
        player.post(address("my_seat", campaign), {"characters": enemy.uid}),
    ]
    for page in pages:
        assert page.status_code == 200
        for secret in ("Bandit", "sabre", enemy.uid, cast["Rat"].uid, campaign.spectator_token):
            assert secret not in page.text
    assert not campaign.characters.filter(kind="enemy", seat__isnull=False)
