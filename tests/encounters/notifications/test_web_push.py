import json
import os
import time
from base64 import urlsafe_b64encode

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone

from encounters.commands import roster
from encounters.models import Notice, Subscription, new_token
from encounters.notifications import sender, web_push
from rules.registry import GAMES

ENDPOINT = "https://fcm.googleapis.com/fcm/send/device"


class Device:
    def __init__(self, screen):
        self.screen, self.key, self.auth = screen, ec.generate_private_key(ec.SECP256R1()), os.urandom(16)

    def turn(self, how, endpoint=ENDPOINT, language="en"):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": point, "auth": self.auth}
        data = {name: urlsafe_b64encode(value).decode().rstrip("=") for name, value in keys.items()}
        address = f"/campaigns/{self.screen.table.campaign.pk}/{self.screen.viewer.role}/notices/{how}/"
        return self.screen.client.post(
            address, {"endpoint": endpoint, **data}, headers={"Accept-Language": language}
        )

    def read(self, request):
        return json.loads(http_ece.decrypt(request.body, private_key=self.key, auth_secret=self.auth))


@pytest.fixture
def wanted(yuimen_cast):
    """Phil's player has opted in, and then the fight has begun."""
    device = Device(yuimen_cast.players[0])
    assert device.turn("on").status_code == 204
    yuimen_cast.open([(yuimen_cast.heroes[0], 1), (yuimen_cast.enemies[0], 1)])
    return device


def test_a_player_is_told_of_their_turn_once_with_a_link_to_their_seat(wanted, service, send_all, settings):
    settings.RIPOSTE_SHARED_URL = "https://new-address.trycloudflare.com"
    wanted.screen.table.gm.do("say", message="Anything")
    send_all()
    send_all()
    (request,) = service.got
    assert wanted.read(request)["body"] == "It is Phil’s turn."
    assert (
        wanted.read(request)["url"]
        == f"{settings.RIPOSTE_SHARED_URL}/seat/{wanted.screen.viewer.seat.token}/"
    )
    assert f"k={web_push.public_key()}" in request.headers["Authorization"]


def test_a_defence_against_the_hidden_names_nobody(new_table, service, send_all):
    table = new_table(GAMES["anima"])
    device = Device(table.players[0])
    device.turn("on", language="fr")
    table.open([(table.heroes[0], 1)], start=False)
    with table.locked() as locked:
        roster.add(locked, [roster.recruit(table.enemies[0], 1, hidden=True)])
    table.gm.do("start")
    table.until(lambda now: any(each.question.role == "reaction" for each in now.awaited))
    send_all()
    body = device.read(service.got[-1])["body"]
    assert body.startswith(f"{table.heroes[0].name} doit répondre")
    assert table.enemies[0].name not in body


def test_nobody_is_told_of_what_they_have_seen_or_answered(wanted, service, send_all):
    table = wanted.screen.table
    assert wanted.screen.post("notices/seen/", {}).status_code == 204
    send_all()
    table.until_a_card()
    table.until(lambda now: now.awaited)
    assert Notice.objects.exists()
    table.go_on()
    send_all()
    assert service.got == []


def test_a_nudge_is_sent_and_the_gm_hears_when_all_have_declared(wanted, service, send_all):
    table, phil = wanted.screen.table, wanted.screen
    gm = Device(table.gm)
    gm.turn("on")
    phil.post("notices/seen/", {})
    table.gm.do("nudge", seat=phil.viewer.seat.pk)
    send_all()
    phil.do("say", message="Not yet")
    question = next(each.question for each in table.attempt().awaited if each.question.who.player)
    assert not Notice.objects.exists()
    phil.do("answer", phil.form(question.key, question.default))
    send_all()
    assert wanted.read(service.got[0])["body"] == "The GM is waiting for you."
    assert gm.read(service.got[1])["body"] == "Everyone has declared."


def test_a_failing_service_is_tried_again_later_and_a_dead_subscription_is_dropped(wanted, service, send_all):
    service.answers += [(503, {}), (410, {})]
    send_all()
    assert Notice.objects.get().due_at > timezone.now()
    send_all()
    assert len(service.got) == 2
    assert not Subscription.objects.exists()


def test_of_two_processes_that_find_a_notice_due_one_takes_it(wanted):
    Notice.objects.update(due_at=timezone.now())
    (ours,), (theirs,) = sender.due(), sender.due()
    assert [sender.take(ours), sender.take(theirs)] == [True, False]
    assert sender.due() == []


def test_a_renewed_link_ends_its_subscriptions(wanted, service, send_all):
    wanted.screen.table.campaign.seats.filter(pk=wanted.screen.viewer.seat.pk).update(token=new_token())
    send_all()
    assert service.got == []
    assert not Subscription.objects.exists()


def test_a_redirect_is_not_followed(wanted, service, send_all):
    service.answers.append((307, {"Location": "/elsewhere"}))
    send_all()
    assert [each.path for each in service.got] == ["/fcm/send/device"]


def test_only_a_known_push_service_over_https_is_stored(yuimen):
    device = Device(yuimen.players[0])
    for endpoint in (
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://fcm.googleapis.com:8443/a",
        "https://example.org/web.push.apple.com/a",
    ):
        assert device.turn("on", endpoint).status_code == 422
    assert device.turn("on", "https://web.push.apple.com/a").status_code == 204
    device.turn("off", "https://web.push.apple.com/a")
    assert not Subscription.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_server_that_starts_sends_what_was_stored_before(wanted, service, monkeypatch):
    monkeypatch.setattr(sender, "SECONDS_BETWEEN_LOOKS", 0.02)
    Notice.objects.update(due_at=timezone.now())
    deadline = time.monotonic() + 20
    with sender.sending(), sender.sending():
        while Notice.objects.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
    assert [wanted.read(each)["body"] for each in service.got] == ["It is Phil’s turn."]
