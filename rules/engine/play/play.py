"""A fight at a live table: its checkpoint and ledger, and the operations on them, such as answer and undo."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.engine.board.sight import look
from rules.engine.game import AnyGame
from rules.engine.play import checkpoint
from rules.engine.play.attempt import AskedQuestion, Attempt, Attendance, StepRunner, queue_key
from rules.engine.play.disclosures import disclosures
from rules.engine.play.squad_edits import squad_name
from rules.engine.play.squad_turn import acting_at_once, play_together, squads_up_next
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import SheetVersion
from rules.engine.state.layout import Terrains
from rules.engine.state.ledger import Answer, Ledger, Revealed, SentBack
from rules.engine.state.numbering import label_newly_seen
from rules.engine.state.record import StepRecord
from rules.engine.steps.prompts import Question
from rules.engine.values.cards import Card
from rules.engine.values.dice import Roller
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, Text, _

MAX_STEPS_UNASKED = 5000


class UndoNotice(Struct, frozen=True, omit_defaults=True):
    """What undoing a step takes back, and what it would show to the players."""

    summary: Text | None = None
    discloses: list[Text] = []


@dataclass
class UnaskedSteps:
    """The steps played since anyone was last asked anything. It may span several calls of `advance`."""

    steps: int = 0
    rounds_done: set[int] = field(default_factory=set)
    paused: bool = False


class Position(Struct, omit_defaults=True):
    """All that must be stored to carry on."""

    checkpoint: msgspec.Raw
    ledger: Ledger = {}
    step: int = 0
    held: bool = False
    """The open step waits for the GM even if it could go on: after an undo, or a round that nobody played."""
    notice: UndoNotice | None = None
    """Only where undo returns to."""


@dataclass(frozen=True, slots=True)
class Narration:
    who: str
    words: str
    author: str


@dataclass(frozen=True, slots=True)
class FinishedStep:
    before: Position
    """Where undo returns to, with the part of the ledger that the step used."""
    after: AnyFight
    cards: list[Card]
    narrations: list[Narration]
    deliberate: bool
    """Someone chose or confirmed it, so undo stops here."""
    edit: bool = False
    squad: bool = False
    """Its cards are a squad's, and make one entry of the log."""


@dataclass
class Play:
    game: AnyGame
    position: Position
    sheets: Callable[[str], SheetVersion]
    attendance: Attendance = field(default_factory=Attendance)
    finished: list[FinishedStep] = field(default_factory=list)
    new_sheets: dict[str, SheetVersion] = field(default_factory=dict)
    terrains: Terrains | None = None
    watched: bool = True
    """False while the fight is being set up, out of the players' sight."""
    squads: bool = False
    """Whether a squad's consecutive steps are played, confirmed and undone as one."""
    unasked: UnaskedSteps = field(default_factory=UnaskedSteps)
    _decoded: tuple[msgspec.Raw, AnyFight] | None = None

    @property
    def fight(self) -> AnyFight:
        """The fight as it stands before the open step. It is shared, so only to be read."""
        if self._decoded is None or self._decoded[0] is not self.position.checkpoint:
            self._decoded = self.position.checkpoint, self.load()
        return self._decoded[1]

    def load(self) -> AnyFight:
        """A copy of `fight`, to be changed."""
        return checkpoint.load(self.game, bytes(self.position.checkpoint), self._sheet, self.terrains)

    def attempt(self, roller: Roller | None = None, *, stop_at: str = "") -> Attempt:
        """Rerun the open step. With no roller, dice that the ledger lacks are awaited."""

        def run(step: Attempt) -> None:
            self._run(step, roller, stop_at)

        for members in squads_up_next(self.fight) if self.squads else ():
            if whole := play_together(self._open, members, run, self._settle):
                return whole
        run(attempt := Attempt(self._open()))
        if attempt.fault:
            return Attempt(self.load(), fault=attempt.fault)
        attempt.squad = acting_at_once(self.fight, attempt) if self.squads else []
        return attempt

    def _open(self) -> AnyFight:
        fight = self.load()
        fight.record = StepRecord(self.position.ledger)
        return fight

    def _settle(self, step: Attempt) -> None:
        """What `_finish` does to the fight, between two steps of a squad."""
        _remember_intentions(step)
        self._look(step.fight)

    def _run(self, attempt: Attempt, roller: Roller | None, stop_at: str) -> None:
        try:
            attempt.over = not attempt.fight.active or (
                not attempt.fight.prolonged and self.game.is_over(attempt.fight)
            )
            if not attempt.over:
                StepRunner(attempt, self.attendance, roller, self.position.held, stop_at).play()
        except Exception as fault:
            # A fault in the rules must not close the table: the GM can still undo or skip the step.
            attempt.fault = fault

    def advance(self, roller: Roller, max_steps: int = MAX_STEPS_UNASKED) -> Attempt:
        """Finish every step that needs nobody, and return the first that does. It pauses at `max_steps`."""
        unasked = self.unasked
        pause_at = unasked.steps + max_steps
        while True:
            attempt = self.attempt(roller)
            judged = attempt.fight.record.judged and not self.attendance.auto_confirm
            goes_on = attempt.complete and not judged and not self.position.held
            unasked.paused = goes_on and unasked.steps == pause_at
            if unasked.paused or not goes_on:
                return attempt
            self._finish(attempt, confirmed=False)
            unasked.steps += 1
            if attempt.fight.rounds_done == attempt.fight.round > 0:
                unasked.rounds_done.add(attempt.fight.round)
            self.position.held = len(unasked.rounds_done) > 1 or unasked.steps == MAX_STEPS_UNASKED

    def fingerprint(self, attempt: Attempt) -> str:
        """Names the card as it is shown, so that a stale tab cannot confirm what it never saw."""
        shown = [self.position.step, attempt.fight.record.cards, [asked.value for asked in attempt.asked]]
        return blake2b(msgspec.json.encode(shown), digest_size=8).hexdigest()

    def confirm(self, fingerprint: str, attempt: Attempt | None = None) -> None:
        """`attempt` is the open step, if the caller has it already."""
        attempt = attempt or self.attempt()
        if not attempt.complete or fingerprint != self.fingerprint(attempt):
            raise Refusal(_("The card has changed since you saw it. Look again before you confirm."))
        self._finish(attempt, confirmed=True)

    def find(self, key: str) -> AskedQuestion:
        """A question of the open step, with the fight as it stood when it was asked."""
        return self.find_together([key])[0]

    def find_together(self, keys: list[str]) -> list[AskedQuestion]:
        """Questions that were put at the same time."""
        asked = {each.question.key: each for each in self.attempt(stop_at=keys[0]).asked}
        if not all(key in asked for key in keys):
            raise Refusal(_("That question is no longer open."))
        return [asked[key] for key in keys]

    def answer(
        self,
        asked: AskedQuestion,
        value: Json,
        *,
        narration: str = "",
        author: str = "",
        overruled: bool = False,
    ) -> None:
        asked.question.check(value, overruled=overruled)
        self._forget_later_answers()
        self.position.ledger[asked.question.key] = Answer(
            value, self.position.step, narration, author, overruled, sealed=asked.sealed
        )

    def queue(self, question: Question[Any], value: Json, *, narration: str = "", author: str = "") -> None:
        question.check(value)
        self.position.ledger[queue_key(question)] = Answer(value, 0, narration, author)

    def send_back(self, asked: AskedQuestion, note: str) -> None:
        self._forget_later_answers()
        earlier = asked.answer or Answer(asked.value, self.position.step)
        self.position.ledger[asked.question.key] = SentBack(note, earlier)

    def apply_defaults(self, attempt: Attempt) -> None:
        """Answer for everyone who is late, and reveal if the answers were sealed."""
        for asked in attempt.awaited:
            earlier = asked.sent_back.earlier if asked.sent_back else None
            late = Answer(asked.value, self.position.step, overruled=True, late=True, sealed=asked.sealed)
            self.position.ledger[asked.question.key] = (
                replace(late, narration=earlier.narration, author=earlier.author) if earlier else late
            )
        if attempt.seal:
            self.position.ledger[attempt.seal] = Revealed()
        self.position.held = False

    def edit(self, change: Callable[[AnyFight], Text | None], *, deliberate: bool = True) -> None:
        """Make a change as a step of its own. The open step keeps its ledger, and reruns after it.

        A change that writes no card returns the words that Undo names it by.
        """
        fight = self.load()
        summary = change(fight) or _headline(fight.record)
        fight.record.close(fight)
        self.new_sheets |= fight.versions
        earlier = self.fight if self.watched else None
        before = Position(self.position.checkpoint, {}, self.position.step, self.position.held)
        self._move_to(fight)
        before.notice = UndoNotice(summary, list(disclosures(fight, earlier)) if earlier else [])
        self.finished.append(FinishedStep(before, fight, fight.record.cards, [], deliberate, edit=True))

    def undo(self, earlier: list[Position], *, edit: bool) -> None:
        """Return to the first of `earlier`. Dice and answers are kept, so an undo is no reroll."""
        ledger = self.position.ledger
        for position in reversed(earlier):
            ledger |= position.ledger
        oldest = earlier[0]
        self.position = Position(oldest.checkpoint, ledger, oldest.step, held=oldest.held if edit else True)
        if not edit and not self.attempt().fight.record.judged:
            self._unreveal(oldest.ledger)

    def _unreveal(self, used: Ledger) -> None:
        """A step with no card to judge goes back to its declarations, and waits again for the late."""
        for key, entry in used.items():
            if isinstance(entry, Revealed) or (isinstance(entry, Answer) and entry.late):
                del self.position.ledger[key]

    def _finish(self, attempt: Attempt, *, confirmed: bool) -> None:
        fight, ledger = attempt.fight, self.position.ledger
        narrations = _remember_intentions(attempt)
        used = {key: ledger.pop(key) for key in list(ledger) if _is_spent(key, fight)}
        deliberate = (
            confirmed
            or fight.record.judged
            or any(
                isinstance(entry, Answer | Revealed)
                for key, entry in used.items()
                if key in fight.record.consulted
            )
        )
        notice = UndoNotice(_summary(attempt, used))
        before = Position(self.position.checkpoint, used, self.position.step, notice=notice)
        self.finished.append(
            FinishedStep(before, fight, fight.record.cards, narrations, deliberate, squad=bool(attempt.squad))
        )
        self._move_to(fight)
        self.position.held = False

    def _look(self, fight: AnyFight) -> None:
        look(fight, explores=self.watched)
        if self.watched:
            label_newly_seen(fight)

    def _move_to(self, fight: AnyFight) -> None:
        self._look(fight)
        self.position.checkpoint = msgspec.Raw(checkpoint.save(fight))
        self.position.step += 1
        self._decoded = self.position.checkpoint, fight

    def _forget_later_answers(self) -> None:
        """What was answered after an undone step answered a fight that has now gone another way."""
        ledger = self.position.ledger
        for key, entry in list(ledger.items()):
            if isinstance(entry, Answer) and entry.step > self.position.step and not entry.sealed:
                del ledger[key]

    def _sheet(self, key: str) -> SheetVersion:
        return self.new_sheets.get(key) or self.sheets(key)


def _headline(record: StepRecord) -> Text | None:
    told = [card for card in record.cards if card.outcome] or record.cards
    return told[0].headline if told else None


def _summary(attempt: Attempt, used: Ledger) -> Text | None:
    if attempt.squad:
        return _("The turn of {squad}", squad=squad_name(attempt.fight[attempt.squad[0]]))
    if any(isinstance(entry, Revealed) for entry in used.values()):
        return _("The declarations are revealed")
    answers = (_("{who}: {answer}", who=asked.question.who, answer=asked.summary) for asked in attempt.asked)
    return _headline(attempt.fight.record) or next(answers, None)


def _is_spent(key: str, fight: AnyFight) -> bool:
    round_asked = key.partition(":")[0]
    return key in fight.record.consulted or (round_asked.isdigit() and int(round_asked) < fight.round)


def _remember_intentions(attempt: Attempt) -> list[Narration]:
    narrations = []
    for asked in attempt.asked:
        question, answer = asked.question, asked.answer
        if question.role == "intention" and not question.presumed:
            question.who.narration = answer.narration if answer else ""
        if question.role == "intention" and answer and not answer.late and _is_worth_repeating(asked):
            question.who.last[question.kind] = answer.value
        if answer and answer.narration:
            narrations.append(Narration(question.who.id, answer.narration, answer.author))
    return narrations


def _is_worth_repeating(asked: AskedQuestion) -> bool:
    repeatable = asked.question.repeatable
    return repeatable is None or repeatable(asked.question.read(asked.value))
