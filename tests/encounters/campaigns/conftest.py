import pytest
from django.test import Client
from django.urls import reverse

from encounters.commands import roster
from encounters.models import Campaign
from tests.encounters.campaigns.pages import join


@pytest.fixture
def gm(django_user_model):
    client = Client()
    client.force_login(django_user_model.objects.create_user("gm"))
    return client


@pytest.fixture
def campaign(gm):
    """Yuimen's sample: Phil is fighting the rat, and Maëlis and the bandits are not."""
    gm.post(reverse("open_sample", args=["yuimen"]))
    return Campaign.objects.get()


@pytest.fixture
def cast(campaign):
    return {character.name: character for character in campaign.characters.all()}


@pytest.fixture
def fight(campaign):
    return campaign.encounters.get()


@pytest.fixture
def player(campaign, cast):
    """Jo, who plays Phil."""
    client = Client()
    join(client, campaign, "Jo", cast["Phil"])
    return client


@pytest.fixture
def seat(campaign, player):
    return campaign.seats.get()


@pytest.fixture
def expelled(monkeypatch):
    seats = []
    monkeypatch.setattr(roster, "expel", lambda _campaign, seat: seats.append(seat and seat.name))
    return seats
