import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from tabletop.accounts import people
from tabletop.accounts.models import Invitation

GMS = "/accounts/gms/"
ACCOUNT = {"username": "Jo", "password": "seven silver rats", "password_again": "seven silver rats"}


@pytest.fixture
def as_owner(owner):
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def link(as_owner):
    return as_owner.post(GMS, {"guest": "Jo"}, follow=True).context["new_link"]


def test_an_invitation_makes_one_gm_who_is_not_an_owner(client, link):
    client.post(link, ACCOUNT)
    assert get_user(client).username == "Jo"
    assert not get_user(client).is_superuser
    assert Client().post(link, {**ACCOUNT, "username": "Max"}).status_code == 410
    assert User.objects.count() == 2


def test_the_link_is_shown_once(as_owner, link):
    assert link not in as_owner.get(GMS).text


def test_previews_and_mistakes_spend_nothing(client, link):
    assert client.get(link).status_code == 200
    assert 'value="Jo"' in client.post(link, {**ACCOUNT, "password_again": "oops"}).text
    assert "id_password_error" in client.post(link, {"username": "Jo"}).text
    assert client.post(link, ACCOUNT).status_code == 302


def test_a_revoked_invitation_is_dead(client, as_owner, link):
    as_owner.post(reverse("accounts:revoke", args=[Invitation.objects.get().pk]))
    assert client.get(link).status_code == 410


def test_a_deactivated_gm_is_out_until_reactivated(client, as_owner, guest):
    client.force_login(guest)
    as_owner.post(reverse("accounts:deactivate", args=[guest.pk]))
    assert get_user(client).is_anonymous
    assert client.get(people.sign_in_path(guest)).status_code == 410
    as_owner.post(reverse("accounts:reactivate", args=[guest.pk]))
    assert client.login(username="Élodie", password="a brass lantern")


def test_the_owner_cannot_be_deactivated(as_owner, owner):
    assert as_owner.post(reverse("accounts:deactivate", args=[owner.pk])).status_code == 404


@pytest.mark.parametrize(
    "path", [GMS, f"{GMS}1/deactivate/", f"{GMS}1/reactivate/", "/accounts/invitations/1/revoke/"]
)
def test_only_the_owner_manages_gms(client, guest, path):
    assert client.post(path).url.startswith(reverse("accounts:sign_in"))
    client.force_login(guest)
    assert client.post(path).status_code == 403
