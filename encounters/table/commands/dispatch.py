"""The path of every command: authorise, lock, run, store, push."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from hashlib import blake2b

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from encounters import throttle
from encounters.access import Role, Viewer, encounter_for
from encounters.live import streams
from encounters.live.room import Room
from encounters.live.sitting import Sitting, sit
from encounters.models import Encounter
from encounters.table.pages import BOOKMARK
from encounters.table.refusals import refused
from rules.engine.values.text import Refusal

# In ten seconds. A GM runs many fighters, and may hold Enter through a round of them.
MOST_COMMANDS: dict[Role, int] = {"gm": 200, "play": 40}


@dataclass(frozen=True)
class Command:
    run: Callable[[Sitting, Viewer, QueryDict], None]
    roles: tuple[Role, ...]


class _Repeat(Exception):
    """The command has been carried out before."""


@require_POST
def dispatch(
    request: HttpRequest, encounter_id: int, role: Role, name: str, commands: Mapping[str, Command]
) -> HttpResponse:
    if name not in commands:
        raise Http404
    encounter, viewer = encounter_for(request, encounter_id, role)
    if role not in commands[name].roles:
        raise PermissionDenied
    sender = f"{encounter.campaign_id}:{streams.stream_of(viewer)}"
    if not throttle.allow("commands", sender, limit=MOST_COMMANDS[role], seconds=10):
        return throttle.too_many(request)
    command_id = request.headers.get("X-Command-Id", "")
    # Read before the fight is locked, so that a malformed body holds nobody up.
    data = request.POST
    try:
        with sit(encounter.pk) as sitting:
            encounter = sitting.encounter
            _require_seat(sitting, viewer)
            if command_id and sitting.is_repeat(receipt(sender, command_id)):
                raise _Repeat
            commands[name].run(sitting, viewer, data)
    except _Repeat:
        pass
    except Encounter.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        return refused(Room(encounter_for(request, encounter_id, role)[0]), viewer, refusal)
    # Should the push be lost, this tells the page that sent the command what it has missed.
    return HttpResponse(status=204, headers={BOOKMARK: json.dumps(streams.bookmark(encounter, viewer))})


def receipt(sender: str, command_id: str) -> str:
    """Of one length whatever the id, so that two long ids that start alike stay apart."""
    return blake2b(f"{sender}:{command_id}".encode(), digest_size=12).hexdigest()


def _require_seat(sitting: Sitting, viewer: Viewer) -> None:
    """The seat may have been removed, or its link renewed, while the command waited for the fight."""
    if viewer.seat and viewer.seat.token not in {seat.token for seat in sitting.seats.values()}:
        raise PermissionDenied
