"""A notice on someone's own device."""

import json
from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.urls import reverse
from django.utils.crypto import salted_hmac
from py_vapid import Vapid

from encounters.access import Viewer
from encounters.models import Campaign, Notice, PushKey, Seat, Subscription
from encounters.notifications import outbound
from encounters.store.loaded import LoadedFight, Snapshot
from encounters.text.pages import PageTranslator
from encounters.web.links import public_origin
from rules.engine.values.phrases import labelled
from rules.engine.values.text import Label, _

KEPT_SECONDS = 24 * 3600
"""By the push service, for a device that is off."""


def server_key() -> Vapid:
    """Made on first use. Of processes that make one together, all keep the first."""
    if not PushKey.objects.exists():
        made = Vapid()
        made.generate_keys()
        PushKey.objects.get_or_create(pk=1, defaults={"pem": made.private_pem().decode()})
    return Vapid.from_pem(PushKey.objects.get().pem.encode())


def public_key() -> str:
    point = server_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def credential(campaign: Campaign, seat: Seat | None) -> str:
    owner = campaign.owner
    secret = seat.token if seat else f"{owner.is_active}:{owner.password}"
    return salted_hmac("subscription", "", secret=secret, algorithm="sha256").hexdigest()


def send(notice: Notice, subscription: Subscription) -> None:
    # Not at the top: it brings aiohttp, which would slow every start.
    from pywebpush import webpush

    if subscription.credential != credential(subscription.campaign, subscription.seat):
        raise outbound.Gone
    if content := message(notice, subscription):
        with outbound.Session() as session:
            webpush(
                {
                    "endpoint": subscription.endpoint,
                    "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth},
                },
                json.dumps(content, ensure_ascii=False),
                vapid_private_key=server_key(),
                # Apple refuses a contact on localhost.
                vapid_claims={"sub": public_origin() or "mailto:riposte@example.org"},
                ttl=KEPT_SECONDS,
                headers={"Urgency": "high", "Topic": content["tag"]},
                requests_session=session,
            )


def message(notice: Notice, subscription: Subscription) -> dict[str, str] | None:
    """Nothing, if the fight has moved on and there is no longer anything to tell."""
    encounter, seat = notice.encounter, subscription.seat
    snapshot = LoadedFight(encounter).snapshot()
    if not (words := _for_player(notice, snapshot, seat) if seat else _for_gm(notice, snapshot)):
        return None
    # A personal link also works at a tunnel's new address, where the browser has no cookie.
    path = reverse("restore_seat", args=[seat.token]) if seat else reverse("table", args=[encounter.pk, "gm"])
    return {
        "title": encounter.campaign.name,
        "body": PageTranslator(encounter.campaign.game, subscription.language).say(words),
        "url": (public_origin() if seat else "") + path,
        "tag": f"fight-{encounter.pk}",
    }


def _for_player(notice: Notice, snapshot: Snapshot, seat: Seat) -> Label | None:
    if notice.kind == Notice.Kind.NUDGE:
        return _("The GM is waiting for you.")
    lens, attempt = snapshot.lens(Viewer("play", seat)), snapshot.attempt
    for question in (asked.question for asked in attempt.awaited if asked.question.who.id in lens.own):
        if question.role == "intention":
            return lens.text(_("It is {who}’s turn.", who=question.who))
        return lens.text(labelled(_("{who} must answer", who=question.who), question.title))
    throws = (throw for throw, _faces in attempt.throws if throw.who.id in lens.own)
    return next((lens.text(_("{who} has dice to roll.", who=throw.who)) for throw in throws), None)


def _for_gm(notice: Notice, snapshot: Snapshot) -> Label | None:
    loaded = snapshot.loaded
    return (
        _("Everyone has declared.") if loaded.running and loaded.play.position.step == notice.step else None
    )
