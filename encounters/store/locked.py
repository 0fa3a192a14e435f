"""A fight that is locked for one command: what the command can do to it, and how the result is saved."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
from django.db import connection, transaction
from django.http import Http404
from django.utils import timezone

from encounters.models import Award, Campaign, Encounter, LogEntry
from encounters.store import heroes, notices, party, rows, sheets
from encounters.store.abilities import library_of
from encounters.store.loaded import LoadedFight, Snapshot
from encounters.store.steps import history, open_steps, round_totals
from encounters.store.steps.entries import entries_of
from rules.engine.abilities.library import abilities_in
from rules.engine.play import edits
from rules.engine.state.fight import AnyFight

# A step costs in proportion to its checkpoint. On SQLite, every other table waits while one is locked.
BYTES_PLAYED_AT_ONCE = 1_000_000
FEWEST_STEPS_AT_ONCE = 10

_CAMPAIGN = """
    SELECT * FROM encounters_campaign WHERE id = (SELECT campaign_id FROM encounters_encounter WHERE id = %s)
"""
_FIGHT = "SELECT * FROM encounters_encounter WHERE id = %s"
_RECEIPT = "INSERT INTO encounters_receipt (encounter_id, command) VALUES (%s, %s) ON CONFLICT DO NOTHING"

logger = logging.getLogger(__name__)


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class LockedFight(LoadedFight):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.written: list[LogEntry] = []
        self.rewritten: list[LogEntry] = []
        self.roster_changed = False
        self.heroes_moved = False
        """A character has joined or left, so players' pages may have to change fight."""
        self.prose: dict[int, str] = {}
        """What the GM wrote on the card of a step."""
        self.leads_to: int | None = None
        """The fight that the sender's page goes to next."""
        self.nudged: list[int] = []
        """The seats that the GM has called for."""
        self.by_player = False
        self._waiting_before = notices.Before(encounter)
        self._undone: AnyFight | None = None
        self._before: AnyFight | None = None
        self._as_read = dict(vars(encounter))

    def is_repeat(self, command_id: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(_RECEIPT, [self.encounter.pk, command_id])
            return not cursor.rowcount

    def confirm(self, fingerprint: str) -> None:
        self.play.confirm(fingerprint, open_steps.take(self.encounter, self.play))

    def follow_party(self) -> None:
        if self.encounter.stage in {Encounter.Stage.SETUP, Encounter.Stage.FREE}:
            party.follow(self.encounter, self.play)
            self._before = self.play.fight

    def undo(self) -> None:
        self._undone = self.play.fight
        history.undo(self.encounter, self.play)
        undone = self.encounter.entries.filter(step__gte=self.play.position.step, undone=False)
        self.rewritten += undone
        undone.update(undone=True)
        for entry in self.rewritten:
            entry.undone = True
        if self.encounter.is_free_play:
            Award.objects.filter(
                encounter__campaign=self.campaign, step__gte=self.play.position.step
            ).delete()
        self.roster_changed = True
        self.follow_options()

    def follow_options(self) -> None:
        """The options are the campaign's, so no undo takes a change of them back."""
        options = self.campaign.read_options()
        if self.play.fight.options != options:
            self.play.edit(partial(edits.change_options, options=options), deliberate=False)

    def follow_library(self) -> None:
        """For a fight that missed the changes to the campaign's abilities, having ended."""
        held, library = self.play.fight.library, library_of(self.campaign)
        if abilities_in(held) != abilities_in(library):
            self.play.edit(partial(edits.change_library, library=library), deliberate=False)

    def advance(self) -> Snapshot:
        """Play every step that needs nobody."""
        play = self.play
        if self.encounter.stage in {Encounter.Stage.SETUP, Encounter.Stage.FREE}:
            if self.encounter.is_free_play and self._before:
                party.write_back(self.encounter, self._before, play.fight)
        elif self.roster_changed or any(step.edit for step in play.finished):
            has_begun = self._as_read["stage"] == Encounter.Stage.SETUP
            self.heroes_moved = heroes.reconcile(
                self.encounter, play, undone=self._undone, has_begun=has_begun
            )
        max_steps = max(FEWEST_STEPS_AT_ONCE, BYTES_PLAYED_AT_ONCE // len(play.position.checkpoint))
        snapshot = self.snapshot(play.advance(roll_die, max_steps) if self.running else None)
        if fault := snapshot.attempt.fault:
            logger.error("The rules failed in fight %s", self.encounter.pk, exc_info=fault)
        return snapshot

    def save_steps(self, snapshot: Snapshot) -> None:
        """Store what the finished steps leave: sheets, checkpoints and log entries."""
        encounter, play = self.encounter, self.play
        if play.new_sheets:
            sheets.store(encounter, play.new_sheets.values())
        history.record(encounter, play.finished)
        round_totals.record(encounter, play.finished)
        self.written += [
            entry
            for step in play.finished
            for entry in entries_of(self, step, self.prose.get(step.before.step, ""))
        ]
        for entry in self.written:
            encounter.entry_count += 1
            entry.encounter, entry.number = encounter, encounter.entry_count
        rows.insert(self.written)
        self._clock_the_awaited(snapshot)
        encounter.position = msgspec.json.encode(play.position)
        if snapshot.attempt.complete:
            open_steps.keep(encounter, play, snapshot.attempt)
        encounter.round, encounter.updated_at = snapshot.fight.round, timezone.now()
        notices.record(snapshot, self._waiting_before, nudged=self.nudged, by_player=self.by_player)

    def save_row(self) -> None:
        now = vars(self.encounter)
        rows.update(self.encounter, [name for name, was in self._as_read.items() if now[name] != was])

    def _clock_the_awaited(self, snapshot: Snapshot) -> None:
        earlier, now = self.encounter.awaited, int(timezone.now().timestamp())
        self.encounter.awaited = {
            who: earlier[who] if who in earlier and earlier[who][0] == key else [key, now]
            for who, key in snapshot.awaited().items()
        }


def lock(encounter_id: int) -> LockedFight:
    """Until the transaction ends. The campaign comes first, as in every change, so that no two can jam."""
    # On SQLite, the transaction has taken the one write lock already.
    locking = " FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    for campaign in Campaign.with_hidden.raw(_CAMPAIGN + locking, [encounter_id]):
        for encounter in Encounter.objects.raw(_FIGHT + locking, [encounter_id]):
            # Either may have been deleted while this waited for the lock.
            if campaign.erase_at is None and encounter.campaign_id == campaign.pk:
                encounter.campaign = campaign
                return LockedFight(encounter)
    raise Encounter.DoesNotExist


@contextmanager
def lock_campaign(campaign: Campaign) -> Iterator[None]:
    """One change at a time. Fights are locked before characters, as the table does, or the two could jam."""
    with transaction.atomic():
        if not Campaign.objects.filter(pk=campaign.pk).select_for_update(no_key=True).values("pk"):
            raise Http404
        list(campaign.encounters.exclude(stage=Encounter.Stage.ENDED).select_for_update().values("pk"))
        yield
