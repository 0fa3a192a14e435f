import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tabletop.accounts import people, signing_in
from tabletop.accounts.models import SignInLink

SIGN_IN = "/accounts/sign-in/"
PROFILE = "/accounts/"
NEW_PASSWORD = {"password": "seven silver rats", "password_again": "seven silver rats"}


def test_the_owner_is_made_once_and_survives_a_change_of_name(owner):
    assert not owner.has_usable_password()
    User.objects.update(username="Sam")
    assert people.owner() == owner
    assert User.objects.count() == 1


def test_a_stranger_is_sent_to_sign_in(client, db):
    assert client.get(PROFILE).url == f"{SIGN_IN}?next={PROFILE}"


def test_a_link_opens_the_dashboard_once(client, owner):
    link = people.sign_in_path(owner)
    assert client.post(link).url == reverse("dashboard")
    assert get_user(client) == owner
    assert Client().get(link).status_code == 410
    assert client.get(link).url == reverse("dashboard")


def test_a_preview_neither_spends_a_link_nor_signs_in(client, owner):
    link = people.sign_in_path(owner)
    assert client.head(link).status_code == 200
    assert "data-posts-itself" in client.get(link).text
    assert get_user(client).is_anonymous
    assert Client().post(link).status_code == 302


def test_the_owner_goes_by_the_french_word_until_they_choose_a_name(client, owner):
    french = {"accept-language": "fr"}
    owner.set_password("a brass lantern")
    owner.save()
    client.post(SIGN_IN, {"username": "MJ", "password": "a brass lantern"}, headers=french)
    assert '<span class="name">MJ</span>' in client.get("/accounts/gms/", headers=french).text
    assert '<span class="name">GM</span>' in client.get("/accounts/gms/").text


def test_the_database_does_not_hold_the_token(owner):
    token = SignInLink.issue(user=owner)
    assert token not in str(list(SignInLink.objects.values()))


def test_of_two_requests_that_found_a_link_only_one_spends_it(owner):
    token = SignInLink.issue(user=owner)
    first, second = SignInLink.find(token), SignInLink.find(token)
    assert (first.spend(), second.spend()) == (True, False)


def test_a_link_expires(client, owner):
    link = people.sign_in_path(owner)
    SignInLink.objects.update(expires=timezone.now())
    assert client.get(link).status_code == 410


def test_a_password_signs_in_whatever_the_case_of_the_name(client, guest):
    client.post(SIGN_IN, {"username": "élodie", "password": "a brass lantern"})
    assert get_user(client) == guest
    client.post(reverse("accounts:sign_out"))
    assert get_user(client).is_anonymous


def test_a_wrong_password_keeps_the_name(client, guest):
    page = client.post(SIGN_IN, {"username": "Élodie", "password": "wrong"}).text
    assert "do not match" in page
    assert 'value="Élodie"' in page


def test_guessing_is_limited(client, guest, settings):
    settings.RIPOSTE_RATE_LIMITS = 1
    statuses = [client.post(SIGN_IN, {"username": "x", "password": "y"}).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]


def test_the_first_password_needs_no_old_one_and_cancels_old_links(client, owner):
    spare = people.sign_in_path(owner)
    client.force_login(owner)
    client.post(PROFILE, {"username": "Sam", **NEW_PASSWORD})
    assert get_user(client).username == "Sam"
    assert people.owner().check_password("seven silver rats")
    assert Client().get(spare).status_code == 410


def test_the_name_can_change_alone(client, owner):
    client.force_login(owner)
    client.post(PROFILE, {"username": "Sam the Wise"})
    assert people.owner().username == "Sam the Wise"
    assert not people.owner().has_usable_password()


def test_changing_a_password_takes_the_old_one_and_signs_other_devices_out(client, guest):
    other = Client()
    for device in (client, other):
        device.force_login(guest)
    change = {"username": "Élodie", **NEW_PASSWORD}
    assert "not your current password" in client.post(PROFILE, {**change, "current_password": "no"}).text
    client.post(PROFILE, {**change, "current_password": "a brass lantern"})
    assert get_user(client) == guest
    assert get_user(other).is_anonymous


@pytest.mark.parametrize(("seconds_left", "changed"), [(60, True), (-1, False)])
def test_a_link_lets_a_forgotten_password_be_replaced_for_a_while(
    client, guest, monkeypatch, seconds_left, changed
):
    monkeypatch.setattr(signing_in, "RESET_SECONDS", seconds_left)
    client.post(people.sign_in_path(guest))
    client.post(PROFILE, {"username": "Élodie", **NEW_PASSWORD})
    guest.refresh_from_db()
    assert guest.check_password("seven silver rats") is changed


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"username": ""}, "username"),
        ({"username": "x" * 41}, "username"),
        ({"username": "ÉLODIE"}, "username"),
        ({"password": "short", "password_again": "short"}, "password"),
        ({"password_again": "something else"}, "password_again"),
    ],
)
def test_bad_input_gets_a_message_beside_its_field(client, owner, guest, typed, field):
    client.force_login(owner)
    page = client.post(PROFILE, {"username": "Sam", **NEW_PASSWORD, **typed}).text
    assert f'id="id_{field}_error"' in page
    assert page.count('class="error"') == 1
    assert people.owner().username == "GM"
