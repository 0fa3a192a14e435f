"""A player's own part of the page: their characters, and what is asked of them."""

from msgspec import Struct

from encounters.models import Campaign, Seat
from encounters.screens import order, progress, prompts, questions, squads
from encounters.screens.prompts import DicePrompt, Prompt
from encounters.store.loaded import Snapshot
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.game import game_of
from rules.engine.state.fight import AnyFight
from rules.engine.values.cards import Gauge
from rules.engine.values.fields import Tiles
from rules.engine.values.text import Label, _


class Mine(Struct):
    face: SeenFighter
    gauges: list[Gauge]
    tags: list[order.Tag]


class Declared(Struct):
    who: SeenFighter
    summary: Label
    address: dict[str, str] | None = None
    queued: bool = False


class Offer(Struct):
    who: SeenFighter
    label: Label
    icon: str
    address: dict[str, str]
    answer: dict[str, str] | None = None
    """What its button sends at once, when there is nothing to choose."""
    hint: Label = ""


class Panel(Struct):
    title: Label
    detail: Label = ""
    prompt: Prompt | None = None
    incoming: list[squads.Incoming] = []
    throws: list[DicePrompt] = []
    declared: list[Declared] = []
    offers: list[Offer] = []
    several: bool = False
    watching: bool = False
    ended: bool = False
    quiet: bool = False
    """It takes a line at most, and leaves the screen to the talk."""
    own_dice: bool | None = None
    """Whether this player types their own dice, if the table allows it."""

    @property
    def wanted(self) -> str:
        return self.prompt.id if self.prompt else "".join(throw.id for throw in self.throws)


def characters(snapshot: Snapshot, lens: Lens, seat: Seat) -> list[Mine]:
    fight, mine = snapshot.fight, []
    for fighter in map(fight.__getitem__, snapshot.played_by(seat)):
        summary = snapshot.summaries[fighter.id]
        unit = order.row_of(fight, lens, fighter, summary)
        state = [] if fighter.active else [order.Tag(unit.health)]
        mine.append(Mine(unit.face, summary.gauges, state + unit.tags))
    return mine


def panel(snapshot: Snapshot, lens: Lens, seat: Seat) -> Panel:
    loaded, attempt, fight = snapshot.loaded, snapshot.attempt, snapshot.fight
    if loaded.roaming:
        return _roaming(snapshot, lens, seat)
    if not loaded.running:
        return Panel(_("The fight has ended"), ended=True)
    if not lens.own and seat in loaded.players.values():
        return Panel(_("You are watching"), _("The GM can bring your character into this fight."))
    if not lens.own:
        return Panel(_("You are watching"), _("None of your characters is in this fight."), watching=True)
    shown = Panel(
        _("The fight is over") if attempt.over else _("Nothing to answer"), several=len(lens.own) > 1
    )
    if seat.away:
        shown.detail = _("You are marked away, so the table does not wait for you.")
    if loaded.campaign.own_dice != Campaign.OwnDice.NOBODY:
        shown.own_dice = seat.own_dice
    own = [
        asked
        for asked in attempt.asked
        if asked.question.who.id in lens.own and asked.question.role != "ruling"
    ]
    if awaited := next((asked for asked in own if asked.awaited), None):
        shown.prompt = prompts.prompt(
            attempt.fight if awaited.sealed else fight, lens, questions.of_asked(awaited)
        )
        shown.incoming = squads.incoming(fight, lens, [asked for asked in own if asked.awaited])
    shown.throws = [prompts.dice_prompt(lens, *each) for each in attempt.throws if each[0].who.id in lens.own]
    shown.declared = [
        Declared(lens.face(asked.question.who.id), lens.text(asked.summary), {"key": asked.question.key})
        for asked in own
        if asked.sealed and not asked.awaited
    ]
    if shown.declared:
        shown.title, shown.detail = _("Declared"), shown.detail or _("You can change it until the reveal.")
    elif not attempt.over and not attempt.seal:
        _tell_place(shown, snapshot, lens)
    _offer(shown, snapshot, lens, seat)
    return shown


def _roaming(snapshot: Snapshot, lens: Lens, seat: Seat) -> Panel:
    if seat not in snapshot.loaded.players.values():
        return Panel(_("You are watching"), watching=True)
    hint = (
        _("Drag your token to walk, and tap a door beside it.") if snapshot.fight.board and lens.own else ""
    )
    return Panel("" if snapshot.loaded.encounter.is_free_play else _("The fight is paused"), hint, quiet=True)


def _tell_place(shown: Panel, snapshot: Snapshot, lens: Lens) -> None:
    fight = snapshot.fight
    if not (slots := game_of(fight).slots(fight)):
        # The order is not known yet, as while the GM says who is aware.
        return
    to_come = [slot.who for slot in slots if not slot.done and lens.sees(slot.who)]
    place = next((place for place, who in enumerate(to_come) if who in lens.own), None)
    if place is None:
        shown.title = _("Nothing more this round")
    elif place:
        shown.title = lens.text(_("You act after {who}", who=fight[to_come[place - 1]]))
    else:
        shown.title, shown.detail = _("Your turn"), shown.detail or progress.waiting_for(snapshot, lens)
    for who in dict.fromkeys(to_come):
        if who in lens.own and (intent := snapshot.summaries[who].intent):
            shown.declared.append(Declared(lens.face(who), lens.text(intent)))


def _offer(shown: Panel, snapshot: Snapshot, lens: Lens, seat: Seat) -> None:
    for who in snapshot.played_by(seat):
        for located in questions.out_of_turn(snapshot.loaded, snapshot.fight, snapshot.fight[who], gm=False):
            question, face = located.question, lens.face(who)
            if located.earlier and question.accepts(located.earlier.value, overruled=True):
                summary = lens.text(question.describe(question.read(located.earlier.value)))
                shown.declared.append(Declared(face, summary, located.address, queued=True))
            elif located.intervention or not snapshot.attempt.over:
                shown.offers.append(offer(snapshot.fight, lens, located))


def offer(fight: AnyFight, lens: Lens, located: questions.OpenQuestion) -> Offer:
    """The button for something that is done out of turn."""
    question, face = located.question, lens.face(located.question.who.id)
    if not located.intervention:
        # A plan that still holds is shown as declared, so an earlier one here has been overtaken.
        reason = prompts.preview(lens, question, located.earlier.value).summary if located.earlier else ""
        return Offer(face, _("Plan ahead"), "clock", located.address, hint=reason)
    shown = Offer(face, lens.text(question.title), located.intervention.icon, located.address)
    if not isinstance(form := question.form(), Tiles) or sum(not each.barred for each in form.options) > 1:
        return shown
    widget = prompts.widget_builder(fight, lens).draw(form, question.default)
    if prompts.is_one_tap(widget) and len(widget.picks) == 1 and not widget.picks[0].barred:
        shown.answer, shown.hint = located.address | dict(widget.submitted()), widget.picks[0].hint
    return shown
