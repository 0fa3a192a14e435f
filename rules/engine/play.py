"""A fight at a live table: a checkpoint, the ledger of its open step, and what people can do to them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.engine import checkpoint
from rules.engine.attempt import Asked, Attempt, Run, Table, queue_key
from rules.engine.board.state import Terrains
from rules.engine.cards import Card
from rules.engine.dice import Roller
from rules.engine.disclosures import disclosures
from rules.engine.fields import Json
from rules.engine.fight import AnyFight, SheetVersion
from rules.engine.game import AnyGame
from rules.engine.labels import introduce
from rules.engine.ledger import Answer, Ledger, Revealed, SentBack
from rules.engine.prompts import Question
from rules.engine.scene import Scene
from rules.engine.text import Refusal, Text, _

MOST_STEPS_UNASKED = 5000


class UndoNotice(Struct, frozen=True, omit_defaults=True):
    """What undoing a step takes back, and what it would show to the players."""

    summary: Text | None = None
    discloses: list[Text] = []


@dataclass
class Stretch:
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


@dataclass
class Play:
    game: AnyGame
    position: Position
    sheets: Callable[[str], SheetVersion]
    table: Table = field(default_factory=Table)
    finished: list[FinishedStep] = field(default_factory=list)
    new_sheets: dict[str, SheetVersion] = field(default_factory=dict)
    terrains: Terrains | None = None
    watched: bool = True
    """False while the fight is being set up, out of the players' sight."""
    stretch: Stretch = field(default_factory=Stretch)

    def load(self) -> AnyFight:
        """A copy of the fight as it stands before the open step."""
        return checkpoint.load(self.game, bytes(self.position.checkpoint), self._sheet, self.terrains)

    def attempt(self, roller: Roller | None = None, *, stop_at: str = "") -> Attempt:
        """Rerun the open step. With no roller, dice that the ledger lacks are awaited."""
        attempt = Attempt(self.load())
        attempt.fight.scene = Scene(self.position.ledger)
        try:
            attempt.over = not attempt.fight.active or (
                not attempt.fight.prolonged and self.game.is_over(attempt.fight)
            )
            return (
                attempt
                if attempt.over
                else Run(attempt, self.table, roller, self.position.held, stop_at).play()
            )
        except Exception as fault:
            # A fault in the rules must not close the table: the GM can still undo or skip the step.
            return Attempt(self.load(), fault=fault)

    def advance(self, roller: Roller, max_steps: int = MOST_STEPS_UNASKED) -> Attempt:
        """Finish every step that needs nobody, and return the first that does. It pauses at `max_steps`."""
        stretch = self.stretch
        pause_at = stretch.steps + max_steps
        while True:
            attempt = self.attempt(roller)
            judged = attempt.fight.scene.judged and not self.table.auto_confirm
            goes_on = attempt.complete and not judged and not self.position.held
            stretch.paused = goes_on and stretch.steps == pause_at
            if stretch.paused or not goes_on:
                return attempt
            self._finish(attempt, confirmed=False)
            stretch.steps += 1
            if attempt.fight.rounds_done == attempt.fight.round > 0:
                stretch.rounds_done.add(attempt.fight.round)
            self.position.held = len(stretch.rounds_done) > 1 or stretch.steps == MOST_STEPS_UNASKED

    def fingerprint(self, attempt: Attempt) -> str:
        """Names the card as it is shown, so that a stale tab cannot confirm what it never saw."""
        shown = [self.position.step, attempt.fight.scene.cards, [asked.value for asked in attempt.asked]]
        return blake2b(msgspec.json.encode(shown), digest_size=8).hexdigest()

    def confirm(self, fingerprint: str) -> None:
        attempt = self.attempt()
        if not attempt.complete or fingerprint != self.fingerprint(attempt):
            raise Refusal(_("The card has changed since you saw it. Look again before you confirm."))
        self._finish(attempt, confirmed=True)

    def find(self, key: str) -> Asked:
        """A question of the open step, with the fight as it stood when it was asked."""
        return self.find_together([key])[0]

    def find_together(self, keys: list[str]) -> list[Asked]:
        """Questions that were put at the same time."""
        asked = {each.question.key: each for each in self.attempt(stop_at=keys[0]).asked}
        if not all(key in asked for key in keys):
            raise Refusal(_("That question is no longer open."))
        return [asked[key] for key in keys]

    def answer(
        self, asked: Asked, value: Json, *, narration: str = "", author: str = "", overruled: bool = False
    ) -> None:
        asked.question.check(value, overruled=overruled)
        self._forget_later_answers()
        self.position.ledger[asked.question.key] = Answer(
            value, self.position.step, narration, author, overruled, sealed=asked.sealed
        )

    def queue(self, question: Question[Any], value: Json, *, narration: str = "", author: str = "") -> None:
        question.check(value)
        self.position.ledger[queue_key(question)] = Answer(value, 0, narration, author)

    def send_back(self, asked: Asked, note: str) -> None:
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
        summary = change(fight) or _headline(fight.scene)
        fight.scene.close(fight)
        self.new_sheets |= {fighter.version.key: fighter.version for fighter in fight.fighters.values()}
        notice = UndoNotice(summary, list(disclosures(fight, self.load())) if self.watched else [])
        before = Position(self.position.checkpoint, {}, self.position.step, self.position.held, notice)
        self.finished.append(FinishedStep(before, fight, fight.scene.cards, [], deliberate, edit=True))
        self._move_to(fight)

    def undo(self, earlier: list[Position], *, edit: bool) -> None:
        """Return to the first of `earlier`. Dice and answers are kept, so an undo is no reroll."""
        ledger = self.position.ledger
        for position in reversed(earlier):
            ledger |= position.ledger
        oldest = earlier[0]
        self.position = Position(oldest.checkpoint, ledger, oldest.step, held=oldest.held if edit else True)
        if not edit and not self.attempt().fight.scene.judged:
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
            or fight.scene.judged
            or any(
                isinstance(entry, Answer | Revealed)
                for key, entry in used.items()
                if key in fight.scene.consulted
            )
        )
        revealed = any(isinstance(entry, Revealed) for entry in used.values())
        notice = UndoNotice(_("The declarations are revealed") if revealed else _headline(fight.scene))
        before = Position(self.position.checkpoint, used, self.position.step, notice=notice)
        self.finished.append(FinishedStep(before, fight, fight.scene.cards, narrations, deliberate))
        self._move_to(fight)
        self.position.held = False

    def _move_to(self, fight: AnyFight) -> None:
        if self.watched:
            introduce(fight)
        self.position.checkpoint = msgspec.Raw(checkpoint.save(fight))
        self.position.step += 1

    def _forget_later_answers(self) -> None:
        """What was answered after an undone step answered a fight that has now gone another way."""
        ledger = self.position.ledger
        for key, entry in list(ledger.items()):
            if isinstance(entry, Answer) and entry.step > self.position.step and not entry.sealed:
                del ledger[key]

    def _sheet(self, key: str) -> SheetVersion:
        return self.new_sheets.get(key) or self.sheets(key)


def _headline(scene: Scene) -> Text | None:
    told = [card for card in scene.cards if card.outcome] or scene.cards
    return told[0].headline if told else None


def _is_spent(key: str, fight: AnyFight) -> bool:
    round_asked = key.partition(":")[0]
    return key in fight.scene.consulted or (round_asked.isdigit() and int(round_asked) < fight.round)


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


def _is_worth_repeating(asked: Asked) -> bool:
    repeatable = asked.question.repeatable
    return repeatable is None or repeatable(asked.question.read(asked.value))
