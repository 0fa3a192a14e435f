"""Where the round has got to, and what the table is waiting for."""

from collections.abc import Sequence

from msgspec import Struct

from encounters.live.room import Moment
from encounters.models import Encounter
from encounters.secrecy.cards import is_seen
from encounters.secrecy.lens import Lens
from encounters.table.order import Unit
from rules.engine.game import game_of
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.phrases import round_name
from rules.engine.values.text import Label, _


class Progress(Struct):
    title: Label
    summary: Label = ""
    phases: Sequence[Label] = ()
    phase: int = 0
    count: Label = ""


class Pending(Struct):
    headline: Label
    waiting: Label


def progress(moment: Moment, lens: Lens, units: list[Unit]) -> Progress:
    fight = moment.fight
    if not moment.room.running:
        return Progress(
            _("Setting up") if moment.room.encounter.stage == Encounter.Stage.SETUP else _("Ended")
        )
    title = round_name(max(1, fight.round))
    if moment.attempt.over:
        return Progress(title, _("The fight is over"))
    phases, phase = game_of(fight).phases(fight)
    turns = [unit.turn if unit.active or unit.turn == "now" else "" for unit in units]
    shown = Progress(title, phases[phase], phases, phase)
    if declaring := turns.count("ready") + turns.count("deciding"):
        shown.count = _("{n} of {all}", n=turns.count("ready"), all=declaring)
        shown.summary = _("{n} of {all} declared", n=turns.count("ready"), all=declaring)
    elif "now" in turns:
        shown.count = _(
            "{n} of {all}", n=turns.count("done") + 1, all=turns.count("done") + turns.count("later") + 1
        )
        shown.summary = _("{who} is acting", who=units[turns.index("now")].face)  # type: ignore[arg-type]
    return shown


def pending(moment: Moment, lens: Lens) -> Pending | None:
    """The open action as it was declared. Its dice and outcome are the GM's until confirmed."""
    card = moment.attempt.fight.record.opening
    if card is None or moment.attempt.seal or not is_seen(lens, card):
        return None
    if card.actor and not lens.sees(card.actor) and not awaited_players(moment):
        return None
    return Pending(lens.text(card.headline), waiting_for(moment, lens))


def awaited_players(moment: Moment) -> list[AnyFighter]:
    attempt = moment.attempt
    awaited = [asked.question.who for asked in attempt.awaited] + [
        throw.who for throw, _faces in attempt.throws
    ]
    return [
        fighter for fighter in dict.fromkeys(awaited) if fighter.id in moment.room.play.attendance.attended
    ]


def waiting_for(moment: Moment, lens: Lens) -> Label:
    if players := awaited_players(moment):
        return lens.text(_("Waiting for {who}", who=players))
    return _("Awaiting confirmation") if lens.gm and moment.attempt.complete else _("Waiting for the GM")
