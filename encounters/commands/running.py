"""Moving the fight on, and back."""

from functools import partial

from django.db import transaction
from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import roster
from encounters.commands.chat import MAX_MESSAGE_LENGTH
from encounters.models import Encounter
from encounters.realtime import groups
from encounters.store.locked import LockedFight
from encounters.store.steps import history
from encounters.store.steps.entries import announcement
from encounters.text import typed
from rules.engine.play import edits
from rules.engine.state.fight import AnyFight
from rules.engine.values.text import Objection, Refusal, Text, _

Stage = Encounter.Stage


def require(locked: LockedFight, *stages: str) -> None:
    if locked.encounter.stage not in stages:
        ended = locked.encounter.stage == Stage.ENDED
        raise Refusal(_("The fight has ended.") if ended else _("The fight has moved on since you saw it."))


def require_step(locked: LockedFight, data: QueryDict) -> None:
    """Two tabs, or two clicks, that saw the same step must not act on two."""
    if typed.integer(data, "step") != locked.play.position.step:
        raise Refusal(_("The fight has moved on since you saw it."))


def start(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, Stage.SETUP)
    roster.begin(locked)


def confirm(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, Stage.RUNNING)
    prose = typed.words(data, "prose", MAX_MESSAGE_LENGTH)
    locked.confirm(str(data.get("card", "")))
    if prose:
        locked.prose[locked.play.finished[-1].before.step] = prose


def undo(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, *Encounter.OPEN)
    require_step(locked, data)
    notice = history.next_undo(locked.encounter, locked.play)
    if notice and notice.discloses and not data.get("overrule"):
        raise Objection(notice.discloses[0])
    locked.undo()


def skip(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, Stage.RUNNING)
    require_step(locked, data)
    locked.play.edit(edits.skip)


def prolong(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    def play_on(fight: AnyFight) -> Text:
        if not fight.active:
            raise Refusal(_("Nobody is left to play on."))
        fight.prolonged = True
        return _("The fight goes on")

    require(locked, Stage.RUNNING)
    locked.play.edit(play_on)


def pause(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """The open step keeps its answers and dice."""
    require(locked, Stage.RUNNING)
    locked.encounter.stage = Stage.PAUSED
    locked.written.append(announcement(locked.encounter, "chat", _("The fight is paused")))


def resume(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, Stage.PAUSED)
    locked.encounter.stage = Stage.RUNNING
    locked.written.append(announcement(locked.encounter, "sword", _("The fight resumes")))


def end(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, *Encounter.UNDER_WAY)
    locked.encounter.stage, locked.roster_changed = Stage.ENDED, True


def reopen(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    require(locked, Stage.ENDED)
    locked.encounter.stage, locked.roster_changed = Stage.RUNNING, True
    locked.follow_options()
    locked.follow_library()


def nudge(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    seat_id = typed.integer(data, "seat", 0, 2**53)
    if seat_id not in locked.seats:
        raise Refusal(_("That player has left the campaign."))
    locked.nudged.append(seat_id)
    transaction.on_commit(partial(groups.nudge, locked.campaign.pk, seat_id), robust=True)
