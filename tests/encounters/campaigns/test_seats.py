import re

import pytest
from django.test import Client
from django.urls import reverse

from encounters.campaigns.joining import ATTEMPTS_A_MINUTE
from encounters.models import MAX_SEATS, Character, Portrait
from encounters.store.search import MAX_LISTED
from tests.encounters.campaigns.pages import address, fresh, join, submit


@pytest.fixture
def invitation(campaign):
    return reverse("join", args=[campaign.join_token])


def seated(client, campaign):
    return client.get(address("my_seat", campaign)).status_code == 200


def test_a_preview_uses_nothing_up_and_a_seat_takes_several_characters(client, campaign, cast, invitation):
    assert Client().get(invitation).status_code == 200
    assert not campaign.seats.exists()
    assert join(client, campaign, "Jo", cast["Phil"], cast["Maëlis"]).url == address(
        "lobby", campaign, "play"
    )
    assert campaign.seats.get().characters.count() == 2
    assert client.get(invitation).url == address("lobby", campaign, "play")


def test_the_slower_of_two_people_wanting_one_character_is_told_who_has_it(
    client, campaign, cast, invitation
):
    page = client.get(invitation)
    join(Client(), campaign, "Jo", cast["Phil"])
    refused = join(client, campaign, "Sam", cast["Phil"], cast["Maëlis"], page=page)
    assert "Jo has just taken Phil." in refused.text
    assert 'value="Sam"' in refused.text
    assert f'value="{cast["Maëlis"].uid}" checked' in refused.text
    assert campaign.seats.count() == 1


def test_a_form_sent_twice_makes_one_seat(client, campaign, cast, invitation):
    page = client.get(invitation)
    join(Client(), campaign, "Jo", cast["Phil"], page=page)
    join(client, campaign, "Jo", cast["Phil"], page=page)
    assert campaign.seats.count() == 1
    assert seated(client, campaign)


def test_a_name_does_not_open_someone_elses_seat(client, campaign, cast, player):
    assert "already has a seat" in join(client, campaign, " jo ", cast["Maëlis"]).text
    assert not seated(client, campaign)


def test_a_player_may_choose_a_character_later(client, campaign, cast, invitation):
    assert "Choose a character." in join(client, campaign, "Jo").text
    submit(client, invitation, {"name": "Jo", "without": ""})
    client.post(address("my_seat", campaign), {"characters": cast["Maëlis"].uid})
    assert fresh(cast["Maëlis"]).seat.name == "Jo"
    assert "Bark skin" in client.get(address("my_seat", campaign)).text


def test_a_full_campaign_says_so(client, campaign, cast):
    for number in range(MAX_SEATS):
        campaign.seats.create(name=f"Player {number}")
    assert f"All {MAX_SEATS} seats" in join(client, campaign, "Jo", cast["Phil"]).text


def test_joining_is_rate_limited(client, invitation, settings):
    settings.RIPOSTE_RATE_LIMITS = 1
    statuses = [client.post(invitation).status_code for _attempt in range(ATTEMPTS_A_MINUTE + 1)]
    assert statuses == [200] * ATTEMPTS_A_MINUTE + [429]


@pytest.mark.parametrize("path", ["/join/gone/", "/seat/gone/", "/watch/gone/", "/join/%00é/"])
def test_a_dead_link_says_what_to_do(client, db, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "Ask your GM for a new one." in response.text


def test_a_personal_link_restores_the_seat_until_it_is_renewed(gm, client, campaign, seat, expelled):
    link = reverse("restore_seat", args=[seat.token])
    client.get(link)
    assert link in client.get(address("my_seat", campaign)).text
    submit(gm, address("renew_seat", campaign, seat.pk))
    assert (seated(client, campaign), client.get(link).status_code, expelled) == (False, 404, ["Jo"])


def test_renewing_the_invitation_keeps_the_seats(gm, client, campaign, player, invitation):
    submit(gm, address("renew_join", campaign))
    assert (client.get(invitation).status_code, seated(player, campaign)) == (404, True)


def test_renewing_the_spectator_link_shuts_spectators_out(gm, client, campaign, expelled):
    lobby = client.get(reverse("watch", args=[campaign.spectator_token])).url
    assert client.get(lobby, follow=True).status_code == 200
    submit(gm, address("renew_watch", campaign))
    assert (client.get(lobby).status_code, expelled) == (403, [None])


def test_removing_a_seat_frees_its_characters(gm, campaign, cast, player, seat, expelled):
    submit(gm, address("remove_seat", campaign, seat.pk))
    assert (seated(player, campaign), fresh(cast["Phil"]).seat, expelled) == (False, None, ["Jo"])


def test_reassigning_leaves_alone_a_character_claimed_meanwhile(gm, campaign, cast, seat):
    page = gm.get(address("seats", campaign))
    join(Client(), campaign, "Sam", cast["Maëlis"])
    submit(gm, address("seats", campaign), {cast["Phil"].uid: ""}, page)
    assert (fresh(cast["Phil"]).seat, fresh(cast["Maëlis"]).seat.name) == (None, "Sam")
    submit(gm, address("seats", campaign), {cast["Maëlis"].uid: str(seat.pk)})
    assert fresh(cast["Maëlis"]).seat == seat


def test_a_seat_is_renamed_and_marked_away(gm, campaign, seat):
    assert "This field is required." in gm.post(address("rename_seat", campaign, seat.pk), {"name": ""}).text
    gm.post(address("rename_seat", campaign, seat.pk), {"name": "Joanne"})
    gm.post(address("seat_away", campaign, seat.pk))
    assert (fresh(seat).name, fresh(seat).away) == ("Joanne", True)
    gm.post(address("seat_back", campaign, seat.pk))
    assert not fresh(seat).away


def test_the_invitation_is_a_fragment_for_htmx(gm, campaign, invitation):
    fragment = gm.get(address("invite", campaign), headers={"HX-Request": "true"}).text
    assert "<html" not in fragment
    assert invitation in fragment
    assert campaign.spectator_token in fragment


@pytest.mark.parametrize(("lan", "warned"), [("", True), ("http://192.168.1.5:8000", False)])
def test_the_gm_is_warned_of_links_that_work_only_on_the_server(gm, campaign, settings, lan, warned):
    settings.RIPOSTE_LAN_URL = lan
    page = gm.get(address("invite", campaign), headers={"Host": "localhost"})
    assert ("riposte serve --lan" in page.text) == warned


def test_claiming_a_first_character_leads_back_to_the_table(client, campaign, cast):
    submit(client, reverse("join", args=[campaign.join_token]), {"name": "Jo", "without": ""})
    response = submit(client, address("my_seat", campaign), {"characters": [cast["Phil"].uid]})
    assert response.url == address("lobby", campaign, "play")


def test_a_player_with_no_character_is_shown_where_to_choose_one(client, campaign, fight):
    submit(client, reverse("join", args=[campaign.join_token]), {"name": "Jo", "without": ""})
    assert "Choose a character</a>" in client.get(reverse("table", args=[fight.pk, "play"])).text


def test_standing_orders_end_when_a_character_changes_hands(gm, client, campaign, cast, player, seat):
    phil, sam = cast["Phil"], campaign.seats.create(name="Sam")

    def orders_after(change):
        campaign.characters.filter(pk=phil.pk).update(orders={"defence": "none"})
        change()
        return fresh(phil).orders

    assert orders_after(lambda: player.post(address("my_seat", campaign), {"characters": phil.uid}))
    assert orders_after(lambda: submit(gm, address("seats", campaign)))
    assert not orders_after(lambda: submit(gm, address("seats", campaign), {phil.uid: str(sam.pk)}))
    assert not orders_after(lambda: submit(gm, address("remove_seat", campaign, sam.pk)))
    assert not orders_after(lambda: join(client, campaign, "Max", phil))


def test_a_long_party_is_assigned_by_search(gm, campaign, cast, seat):
    extras = [Character(campaign=campaign, name=f"Extra {n}", sheet=cast["Phil"].sheet) for n in range(300)]
    last, seats = Character.objects.bulk_create(extras)[-1], address("seats", campaign)
    assert gm.get(seats).text.count("<select") == MAX_LISTED
    chosen_before = {cast["Maëlis"].uid: seat.pk, f"initial-{cast['Maëlis'].uid}": ""}
    found = gm.get(seats, {"find": "extra 299", **chosen_before})
    submit(gm, seats, {last.uid: str(seat.pk)}, found)
    assert [each.name for each in seat.characters.all()] == ["Phil", "Maëlis", "Extra 299"]


def test_the_invitation_shows_the_portraits_of_the_party_alone(client, campaign, cast, invitation):
    Portrait.of(cast["Maëlis"], b"A druid").save()
    (rat := Portrait.of(cast["Rat"], b"A rat")).save()
    (picture,) = re.findall(r'<img src="([^"]+)"', client.get(invitation).text)
    assert client.get(picture).content == b"A druid"
    assert client.get(f"{invitation}{rat.digest}.webp").status_code == 404
