"""Who is asking. Each address names a role, so one browser can be the GM, a player and a TV at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from secrets import compare_digest
from typing import Literal, TypeAlias

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from encounters.models import Campaign, Encounter, Seat

Role: TypeAlias = Literal["gm", "play", "watch"]

_KEYS_TO_FIGHT = """
    SELECT id, owner_id, spectator_token FROM encounters_campaign
    WHERE id = (SELECT campaign_id FROM encounters_encounter WHERE id = %s) AND erase_at IS NULL
"""
_COOKIE_AGE = 400 * 24 * 3600


@dataclass(frozen=True)
class Viewer:
    role: Role
    seat: Seat | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Viewer("gm")
SPECTATOR = Viewer("watch")


def identify(
    campaign: Campaign, role: Role, user_id: int | None, cookies: Mapping[str, str]
) -> Viewer | None:
    if role == "gm":
        return GM if user_id == campaign.owner_id else None
    token = cookies.get(_cookie(campaign, role), "")
    if not token.isascii() or not token.isprintable():
        return None
    if role == "watch":
        return SPECTATOR if compare_digest(token, campaign.spectator_token) else None
    seat = campaign.seats.filter(token=token).first() if token else None
    return Viewer("play", seat) if seat else None


def viewer_of(request: HttpRequest, campaign: Campaign, role: Role) -> Viewer:
    viewer = identify(campaign, role, request.user.pk if role == "gm" else None, request.COOKIES)
    if viewer is None:
        raise PermissionDenied
    return viewer


def campaign_for(request: HttpRequest, campaign_id: int, role: Role = "gm") -> tuple[Campaign, Viewer]:
    campaign = get_object_or_404(Campaign, pk=campaign_id)
    return campaign, viewer_of(request, campaign, role)


def encounter_for(request: HttpRequest, encounter_id: int, role: Role = "gm") -> tuple[Encounter, Viewer]:
    encounters = Encounter.objects.select_related("campaign")
    encounter = get_object_or_404(encounters, pk=encounter_id, campaign__erase_at=None)
    viewer = viewer_of(request, encounter.campaign, role)
    if not may_see(viewer, encounter):
        raise PermissionDenied
    return encounter, viewer


def sender_of(request: HttpRequest, encounter_id: int, role: Role) -> tuple[Campaign, Viewer]:
    """For a command, which reads its fight only once it has locked it, and must then check `may_see`."""
    with connection.cursor() as cursor:
        cursor.execute(_KEYS_TO_FIGHT, [encounter_id])
        keys = cursor.fetchone()
    if keys is None:
        raise Http404
    campaign = Campaign.from_db(connection.alias, ["id", "owner_id", "spectator_token"], keys)
    return campaign, viewer_of(request, campaign, role)


def may_see(viewer: Viewer, encounter: Encounter) -> bool:
    return viewer.is_gm or encounter.stage != Encounter.Stage.SETUP


def admit(response: HttpResponse, campaign: Campaign, seat: Seat | None) -> None:
    """Let this browser back in to a seat, or with no seat as a spectator."""
    response.set_cookie(
        _cookie(campaign, "play" if seat else "watch"),
        seat.token if seat else campaign.spectator_token,
        max_age=_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def seats_of(request: HttpRequest) -> list[Seat]:
    """Every seat that this browser holds, in any campaign."""
    tokens = [token for name, token in request.COOKIES.items() if name.startswith("riposte_play_")]
    held = Seat.objects.filter(
        token__in=[token for token in tokens if token.isascii() and token.isprintable()],
        campaign__erase_at=None,
    )
    return list(held.select_related("campaign"))


def _cookie(campaign: Campaign, role: Role) -> str:
    return f"riposte_{role}_{campaign.pk}"
