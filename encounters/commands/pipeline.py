"""The path of every change to a fight: lock, command, advance, save, diff, commit, publish."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from encounters.models import Encounter
from encounters.realtime import groups, streams
from encounters.store import free_play
from encounters.store.locked import LockedFight, lock
from rules.engine.play.play import UnaskedSteps

# Longer than the longest sleep of a writer that waits for SQLite's lock.
PAUSE_SECONDS = 0.11


@contextmanager
def lock_fight(
    encounter_id: int, resumed: UnaskedSteps | None = None, *, table: LockedFight | None = None
) -> Iterator[LockedFight]:
    """The command is the body of the `with`. If it raises, nothing is stored and nothing is pushed.

    `table` is the campaign's free play, if the caller has that locked already.
    """
    with transaction.atomic():
        locked = lock(encounter_id)
        locked.play.unasked = resumed or UnaskedSteps()
        stage = locked.encounter.stage
        locked.follow_party()
        yield locked
        snapshot = locked.advance()
        locked.save_steps(snapshot)
        pushes = streams.diff(snapshot, locked.written, locked.rewritten)
        locked.save_row()
        has_ended = stage != locked.encounter.stage == Encounter.Stage.ENDED
        if table or has_ended or locked.heroes_moved:
            _update_free_play(locked, table, has_ended=has_ended)
        rendered = streams.render_meanwhile(locked.encounter, pushes)

    # These wait for the commit if the caller holds a wider transaction. A push that fails is no reason to
    # fail the command: pages notice the gap, and catch up.
    after_commit = partial(transaction.on_commit, robust=True)
    after_commit(partial(streams.publish, rendered))
    if has_ended or locked.heroes_moved:
        after_commit(partial(groups.recheck_fight, locked.campaign.pk))
    if locked.play.unasked.paused and not resumed:
        after_commit(partial(_play_on, encounter_id, locked.play.unasked))


def _update_free_play(fight: LockedFight, table: LockedFight | None, *, has_ended: bool) -> None:
    if table:
        free_play.hand_over(table, fight)
    elif has_ended:
        with lock_fight(free_play.find_or_create(fight.campaign)) as table:
            free_play.take_back(table, fight)
    elif table_id := free_play.find(fight.campaign):
        with lock_fight(table_id) as table:
            free_play.hand_over(table, fight)


def _play_on(encounter_id: int, unasked: UnaskedSteps) -> None:
    """A long run of steps that need nobody is played in several transactions, and others get in between."""
    while unasked.paused:
        time.sleep(PAUSE_SECONDS)
        unasked.paused = False
        with lock_fight(encounter_id, unasked):
            pass
