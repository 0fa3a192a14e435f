"""A command's hold on a fight: lock it, change it, store it all in one transaction, then push."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from encounters.exports import closings
from encounters.live import heroes, history, sheets, streams
from encounters.live.entries import entries_of
from encounters.live.room import Moment, Room
from encounters.models import Encounter, LogEntry, Receipt
from encounters.prepared import Prepared, insert, update

logger = logging.getLogger(__name__)


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Sitting(Room):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.written: list[LogEntry] = []
        self.rewritten: list[LogEntry] = []
        self.roster_changed = False
        self._as_read = dict(vars(encounter))

    def is_repeat(self, command_id: str) -> bool:
        """If it is, the transaction is spoilt, and the sitting must be left by an exception."""
        try:
            insert([Receipt(encounter=self.encounter, command=command_id)])
        except IntegrityError:
            return True
        return False

    def undo(self) -> None:
        history.undo(self.encounter, self.play)
        undone = self.encounter.entries.filter(step__gte=self.play.position.step, undone=False)
        self.rewritten += undone
        undone.update(undone=True)
        for entry in self.rewritten:
            entry.undone = True
        self.roster_changed = True

    def save(self) -> None:
        encounter, play = self.encounter, self.play
        moment = self.look(play.advance(roll_die) if self.running else None)
        if fault := moment.attempt.fault:
            logger.error("The rules failed in fight %s", encounter.pk, exc_info=fault)
        if play.new_sheets:
            sheets.store(encounter, play.new_sheets.values())
        if self.roster_changed or any(step.edit for step in play.finished):
            heroes.reconcile(encounter, moment.fight)
        history.record(encounter, play.finished)
        closings.record(encounter, play.finished)
        self.written += [entry for step in play.finished for entry in entries_of(self, step)]
        for entry in self.written:
            encounter.entry_count += 1
            entry.encounter, entry.number = encounter, encounter.entry_count
        insert(self.written)

        self._clock_the_awaited(moment)
        pushes = streams.advance(moment, self.written, self.rewritten)
        encounter.position = msgspec.json.encode(play.position)
        encounter.round, encounter.updated_at = moment.fight.round, timezone.now()
        update(encounter, was=self._as_read)
        # A push that fails is no reason to fail the command: pages notice the gap and catch up.
        transaction.on_commit(partial(streams.publish, encounter, pushes), robust=True)

    def _clock_the_awaited(self, moment: Moment) -> None:
        earlier, now = self.encounter.awaited, int(timezone.now().timestamp())
        self.encounter.awaited = {
            who: earlier[who] if who in earlier and earlier[who][0] == key else [key, now]
            for who, key in moment.awaited().items()
        }


@contextmanager
def sit(encounter_id: int) -> Iterator[Sitting]:
    with transaction.atomic():
        if not (locked := _lock(encounter_id)):
            raise Encounter.DoesNotExist
        sitting = Sitting(locked[0])
        yield sitting
        sitting.save()


@Prepared
def _lock(pk: int) -> QuerySet[Encounter]:
    """The campaign first, like every change to it, so that no two changes can wait for each other."""
    locking = Encounter.objects.select_for_update(of=["campaign", "self"], no_key=True)
    return locking.select_related("campaign").filter(pk=pk)
