"""The open step of each fight as this process last ran it, so that a Confirm need not run it again."""

import msgspec

from encounters.models import Encounter
from rules.engine.play.attempt import Attempt, Attendance
from rules.engine.play.play import Play

MAX_FIGHTS = 200

_last: dict[int, tuple[tuple[bytes, Attendance], Attempt]] = {}


def keep(encounter: Encounter, play: Play, attempt: Attempt) -> None:
    if len(_last) >= MAX_FIGHTS:
        _last.clear()
    _last[encounter.pk] = _inputs(play), attempt


def take(encounter: Encounter, play: Play) -> Attempt | None:
    """Nothing if the fight or its table has changed since, as in another process or by a rollback.

    It is given out once, because finishing a step changes it.
    """
    inputs, attempt = _last.pop(encounter.pk, (None, None))
    return attempt if inputs == _inputs(play) else None


def _inputs(play: Play) -> tuple[bytes, Attendance]:
    return msgspec.json.encode(play.position), play.attendance
