"""Where the round has got to, and what the table is waiting for."""

from collections.abc import Sequence

from msgspec import Struct

from encounters.models import Encounter
from encounters.screens.order import OrderRow
from encounters.store.loaded import Snapshot
from encounters.visibility.cards import is_seen
from encounters.visibility.lens import Lens
from rules.engine.game import game_of
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.phrases import round_name
from rules.engine.values.text import Label, _

_AT_REST: dict[str, Label] = {
    Encounter.Stage.SETUP: _("Setting up"),
    Encounter.Stage.FREE: _("Free play"),
    Encounter.Stage.PAUSED: _("Parley"),
    Encounter.Stage.ENDED: _("Ended"),
}


class Progress(Struct):
    title: Label
    summary: Label = ""
    phases: Sequence[Label] = ()
    phase: int = 0
    count: Label = ""


class Pending(Struct):
    headline: Label
    waiting: Label


def progress(snapshot: Snapshot, lens: Lens, units: list[OrderRow]) -> Progress:
    fight = snapshot.fight
    if not snapshot.loaded.running:
        return Progress(_AT_REST[snapshot.loaded.encounter.stage])
    title = round_name(max(1, fight.round))
    if snapshot.attempt.over:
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


def pending(snapshot: Snapshot, lens: Lens) -> Pending | None:
    """The open action as it was declared. Its dice and outcome are the GM's until confirmed."""
    card = snapshot.attempt.fight.record.opening
    # Where nobody takes turns, the card is that of the edit just made, and awaits nobody.
    if not snapshot.loaded.running or card is None or snapshot.attempt.seal or not is_seen(lens, card):
        return None
    if card.actor and not lens.sees(card.actor) and not awaited_players(snapshot):
        return None
    return Pending(lens.text(card.headline), waiting_for(snapshot, lens))


def awaited_players(snapshot: Snapshot) -> list[AnyFighter]:
    attempt = snapshot.attempt
    awaited = [asked.question.who for asked in attempt.awaited] + [
        throw.who for throw, _faces in attempt.throws
    ]
    return [
        fighter
        for fighter in dict.fromkeys(awaited)
        if fighter.id in snapshot.loaded.play.attendance.attended
    ]


def waiting_for(snapshot: Snapshot, lens: Lens) -> Label:
    if players := awaited_players(snapshot):
        return lens.text(_("Waiting for {who}", who=players))
    return _("Awaiting confirmation") if lens.gm and snapshot.attempt.complete else _("Waiting for the GM")
