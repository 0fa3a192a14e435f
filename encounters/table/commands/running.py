"""Moving the fight on, and back."""

from functools import partial

from django.db import transaction
from django.http import QueryDict

from encounters.access import Viewer
from encounters.live import history, roster, signals
from encounters.live.sitting import Sitting
from encounters.models import Encounter
from encounters.table import typed
from rules.engine.play import edits
from rules.engine.state.fight import AnyFight
from rules.engine.values.text import Objection, Refusal, Text, _

Stage = Encounter.Stage


def require(sitting: Sitting, *stages: str) -> None:
    if sitting.encounter.stage not in stages:
        ended = sitting.encounter.stage == Stage.ENDED
        raise Refusal(_("The fight has ended.") if ended else _("The fight has moved on since you saw it."))


def require_step(sitting: Sitting, data: QueryDict) -> None:
    """Two tabs, or two clicks, that saw the same step must not act on two."""
    if typed.integer(data, "step") != sitting.play.position.step:
        raise Refusal(_("The fight has moved on since you saw it."))


def start(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    require(sitting, Stage.SETUP)
    roster.begin(sitting)


def confirm(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    require(sitting, Stage.RUNNING)
    sitting.play.confirm(str(data.get("card", "")))


def undo(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    require(sitting, Stage.SETUP, Stage.RUNNING)
    require_step(sitting, data)
    notice = history.next_undo(sitting.encounter, sitting.play)
    if notice and notice.discloses and not data.get("overrule"):
        raise Objection(notice.discloses[0])
    sitting.undo()


def skip(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    require(sitting, Stage.RUNNING)
    require_step(sitting, data)
    sitting.play.edit(edits.skip)


def prolong(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    def play_on(fight: AnyFight) -> Text:
        if not fight.active:
            raise Refusal(_("Nobody is left to play on."))
        fight.prolonged = True
        return _("The fight goes on")

    require(sitting, Stage.RUNNING)
    sitting.play.edit(play_on)


def end(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    require(sitting, Stage.RUNNING)
    sitting.encounter.stage, sitting.roster_changed = Stage.ENDED, True


def reopen(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    require(sitting, Stage.ENDED)
    sitting.encounter.stage, sitting.roster_changed = Stage.RUNNING, True
    sitting.follow_options()


def nudge(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    seat_id = typed.integer(data, "seat", 0, 2**53)
    if seat_id not in sitting.seats:
        raise Refusal(_("That player has left the campaign."))
    transaction.on_commit(partial(signals.nudge, sitting.campaign.pk, seat_id), robust=True)
