"""Where commands are posted: who may send which, how often, and what a refusal looks like."""

import json
from hashlib import blake2b

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from encounters.access import Role, Viewer, encounter_for, may_see, sender_of
from encounters.commands.pipeline import lock_fight
from encounters.commands.registry import COMMANDS
from encounters.models import Encounter
from encounters.realtime import streams
from encounters.realtime.streams import BOOKMARK
from encounters.store.loaded import LoadedFight
from encounters.store.locked import LockedFight
from encounters.web import throttle
from encounters.web.refusals import refused
from rules.engine.values.text import Refusal

# In ten seconds. A GM runs many fighters, and may hold Enter through a round of them.
MAX_COMMANDS: dict[Role, int] = {"gm": 200, "play": 40}


class _Repeat(Exception):
    """The command has been carried out before."""


@require_POST
def dispatch(request: HttpRequest, encounter_id: int, role: Role, name: str) -> HttpResponse:
    if name not in COMMANDS:
        raise Http404
    campaign, viewer = sender_of(request, encounter_id, role)
    if role not in COMMANDS[name].roles:
        raise PermissionDenied
    sender = f"{campaign.pk}:{streams.stream_of(viewer)}"
    if not throttle.allow("commands", sender, limit=MAX_COMMANDS[role], seconds=10):
        return throttle.too_many(request)
    command_id = request.headers.get("X-Command-Id", "")
    # Read before the fight is locked, so that a malformed body holds nobody up.
    data = request.POST
    leads_to = None
    try:
        with lock_fight(encounter_id) as locked:
            encounter = locked.encounter
            _require_access(locked, viewer)
            if command_id and locked.is_repeat(receipt(sender, command_id)):
                raise _Repeat
            locked.by_player = not viewer.is_gm
            COMMANDS[name].run(locked, viewer, data)
            leads_to = locked.leads_to
    except _Repeat:
        pass
    except Encounter.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        return refused(LoadedFight(encounter_for(request, encounter_id, role)[0]), viewer, refusal)
    # Should the push be lost, this tells the page that sent the command what it has missed.
    headers = {BOOKMARK: json.dumps(streams.bookmark(encounter, viewer))}
    if leads_to:
        headers["X-Table"] = reverse("table", args=[leads_to, role])
    return HttpResponse(status=204, headers=headers)


def receipt(sender: str, command_id: str) -> str:
    """Of one length whatever the id, so that two long ids that start alike stay apart."""
    return blake2b(f"{sender}:{command_id}".encode(), digest_size=12).hexdigest()


def _require_access(locked: LockedFight, viewer: Viewer) -> None:
    """The seat may have been removed, or its link renewed, while the command waited for the fight."""
    is_unseated = viewer.seat and viewer.seat.token not in {seat.token for seat in locked.seats.values()}
    if is_unseated or not may_see(viewer, locked.encounter):
        raise PermissionDenied
