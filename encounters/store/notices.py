"""The notices that a command leaves. They are stored with it, and `encounters.notifications` sends them."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from encounters.models import Encounter, Notice
from encounters.store.loaded import Snapshot

Kind = Notice.Kind

DELAYS = {
    # Time for a page that is being looked at to withdraw it.
    Kind.WANTED: timedelta(seconds=4),
    Kind.NUDGE: timedelta(seconds=4),
    Kind.DECLARED: timedelta(seconds=4),
    # Time for an Undo, or a last line of narration.
    Kind.ROUND: timedelta(seconds=15),
    # At a live table, most waits are over by then.
    Kind.AWAITED: timedelta(seconds=45),
}
_LISTENERS = """
    SELECT id, seat_id, 0 FROM encounters_subscription WHERE campaign_id = %s
    UNION ALL SELECT id, NULL, 1 FROM encounters_webhook WHERE campaign_id = %s AND address <> ''
"""


class Before:
    """What a fight was waiting for as a command began."""

    def __init__(self, encounter: Encounter) -> None:
        self.awaited, self.round, self.stage = encounter.awaited, encounter.round, encounter.stage


def record(snapshot: Snapshot, before: Before, *, nudged: Collection[int], by_player: bool) -> None:
    loaded, encounter = snapshot.loaded, snapshot.loaded.encounter
    attended = loaded.play.attendance.attended
    awaited = {who: wait for who, wait in encounter.awaited.items() if who in attended}
    wanted = {loaded.players[who].pk for who, wait in awaited.items() if before.awaited.get(who) != wait}
    declared = by_player and _ends_declarations(snapshot, before)
    rounds = list(_closed_rounds(encounter, before))
    if not (wanted or nudged or declared or rounds):
        return
    with connection.cursor() as cursor:
        cursor.execute(_LISTENERS, [encounter.campaign_id] * 2)
        listeners = cursor.fetchall()

    def note(kind: Notice.Kind, number: int = encounter.round, **to: int) -> None:
        alike = encounter.notices.filter(kind=kind, **to)
        if kind != Kind.ROUND:
            alike.delete()
        elif alike.filter(round=number).exists():
            return
        due_at = timezone.now() + DELAYS[kind]
        encounter.notices.create(kind=kind, round=number, step=loaded.play.position.step, due_at=due_at, **to)

    for pk, seat_id, is_webhook in listeners:
        if is_webhook:
            for number in rounds:
                note(Kind.ROUND, number, webhook_id=pk)
            if wanted:
                note(Kind.AWAITED, webhook_id=pk)
        elif seat_id in wanted or seat_id in nudged:
            note(Kind.WANTED if seat_id in wanted else Kind.NUDGE, subscription_id=pk)
        elif seat_id is None and declared:
            note(Kind.DECLARED, subscription_id=pk)


def _ends_declarations(snapshot: Snapshot, before: Before) -> bool:
    """The last player who was awaited has answered, and what they answered was an intention."""
    attended, awaited = snapshot.loaded.play.attendance.attended, snapshot.loaded.encounter.awaited
    keys = {key for who, (key, _since) in before.awaited.items() if who in attended}
    if not keys or any(awaited[who][0] in keys for who in attended & awaited.keys()):
        return False
    still_open = {asked.question.key: asked.question.role for asked in snapshot.attempt.asked}
    return bool(snapshot.loaded.play.finished) or any(still_open.get(key) == "intention" for key in keys)


def _closed_rounds(encounter: Encounter, before: Before) -> Iterator[int]:
    yield from range(max(1, before.round), encounter.round)
    if before.stage != encounter.stage == Encounter.Stage.ENDED and encounter.round:
        yield encounter.round
