"""A command's hold on a fight: lock it, change it, store it all in one transaction, then push."""

import logging
import secrets
import time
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
from rules.engine.play import edits
from rules.engine.play.play import UnaskedSteps
from rules.engine.state.fight import AnyFight

# A step costs in proportion to its checkpoint. On SQLite, every other table waits while one is locked.
BYTES_PLAYED_AT_ONCE = 1_000_000
FEWEST_STEPS_AT_ONCE = 10
# Longer than the longest sleep of a writer that waits for SQLite's lock.
PAUSE_SECONDS = 0.11

logger = logging.getLogger(__name__)


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Sitting(Room):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.written: list[LogEntry] = []
        self.rewritten: list[LogEntry] = []
        self.roster_changed = False
        self._undone: AnyFight | None = None
        self._as_read = dict(vars(encounter))

    def is_repeat(self, command_id: str) -> bool:
        """If it is, the transaction is spoilt, and the sitting must be left by an exception."""
        try:
            insert([Receipt(encounter=self.encounter, command=command_id)])
        except IntegrityError:
            return True
        return False

    def undo(self) -> None:
        self._undone = self.play.load()
        history.undo(self.encounter, self.play)
        undone = self.encounter.entries.filter(step__gte=self.play.position.step, undone=False)
        self.rewritten += undone
        undone.update(undone=True)
        for entry in self.rewritten:
            entry.undone = True
        self.roster_changed = True
        self.follow_options()

    def follow_options(self) -> None:
        """The options are the campaign's, so no undo takes a change of them back."""
        options = self.campaign.read_options()
        if self.play.load().options != options:
            self.play.edit(partial(edits.change_options, options=options), deliberate=False)

    def save(self) -> None:
        encounter, play = self.encounter, self.play
        if self.roster_changed or any(step.edit for step in play.finished):
            heroes.reconcile(encounter, play, undone=self._undone)
        max_steps = max(FEWEST_STEPS_AT_ONCE, BYTES_PLAYED_AT_ONCE // len(play.position.checkpoint))
        moment = self.look(play.advance(roll_die, max_steps) if self.running else None)
        if fault := moment.attempt.fault:
            logger.error("The rules failed in fight %s", encounter.pk, exc_info=fault)
        if play.new_sheets:
            sheets.store(encounter, play.new_sheets.values())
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
    with _locked(encounter_id) as sitting:
        yield sitting
    if sitting.play.unasked.paused:
        transaction.on_commit(partial(_play_on, encounter_id, sitting.play.unasked), robust=True)


def _play_on(encounter_id: int, stretch: UnaskedSteps) -> None:
    """A long run of steps that need nobody is played in several transactions, and others get in between."""
    while stretch.paused:
        time.sleep(PAUSE_SECONDS)
        with _locked(encounter_id) as sitting:
            sitting.play.unasked, stretch.paused = stretch, False


@contextmanager
def _locked(encounter_id: int) -> Iterator[Sitting]:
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
