"""The checkpoints that undo returns to."""

import zlib
from collections.abc import Sequence

import msgspec
from django.db import connection
from django.db.models import QuerySet

from encounters.models import Checkpoint, Encounter
from encounters.store import rows
from rules.engine.play.play import FinishedStep, Play, Position, UndoNotice
from rules.engine.values.text import Refusal, _

STEPS_KEPT = 400

_DROP_OLDEST = 'DELETE FROM "encounters_checkpoint" WHERE "encounter_id" = %s AND "step" <= %s'


def record(encounter: Encounter, steps: Sequence[FinishedStep]) -> None:
    if not steps:
        return
    checkpoints = [
        Checkpoint(
            encounter=encounter,
            step=step.before.step,
            position=zlib.compress(msgspec.json.encode(step.before), 1),
            deliberate=step.deliberate,
            edit=step.edit,
        )
        for step in steps[-STEPS_KEPT:]
    ]
    rows.insert(checkpoints)
    oldest = steps[-1].before.step - STEPS_KEPT
    if oldest >= 0:
        # In SQL, so that a command costs no more in a long fight than in a short one.
        with connection.cursor() as cursor:
            cursor.execute(_DROP_OLDEST, [encounter.pk, oldest])


def next_undo(encounter: Encounter, play: Play) -> UndoNotice | None:
    """What Undo would take back now, if there is anything."""
    for step in reversed(play.finished[-STEPS_KEPT:]):
        if step.deliberate and step.before.step >= encounter.first_step:
            return step.before.notice
    stored = _undo_points(encounter).values_list("position", flat=True).first()
    return (_position(stored).notice or UndoNotice()) if stored else None


def _undo_points(encounter: Encounter) -> QuerySet[Checkpoint]:
    return encounter.checkpoints.filter(deliberate=True, step__gte=encounter.first_step).order_by("-step")


def _position(stored: bytes | memoryview) -> Position:
    return msgspec.json.decode(zlib.decompress(stored), type=Position)


def undo(encounter: Encounter, play: Play) -> None:
    """Go back to before the last step that someone chose, through those that followed from it unasked."""
    target = _undo_points(encounter).first()
    if target is None:
        raise Refusal(_("There is nothing left to undo."))
    undone = encounter.checkpoints.filter(step__gte=target.step)
    stored = undone.order_by("step").values_list("position", flat=True)
    play.undo([_position(each) for each in stored], edit=target.edit)
    undone.delete()
