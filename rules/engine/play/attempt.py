"""One run of the open step at a live table, as far as the ledger takes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.game import game_of
from rules.engine.play.following import ordered_answer
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.ledger import Answer, Faces, Revealed, SentBack
from rules.engine.state.squads import squad_of
from rules.engine.steps.prompts import Ask, Question, Throw
from rules.engine.values.dice import Roller
from rules.engine.values.fields import Field, Json
from rules.engine.values.text import Label

KEEP_ATTACKING = "keep_attacking"


@dataclass(frozen=True, slots=True)
class Attendance:
    """Who is there to answer, by fighter id, and what the GM lets happen unasked."""

    attended: frozenset[str] = frozenset()
    away: frozenset[str] = frozenset()
    own_dice: frozenset[str] = frozenset()
    gm_own_dice: bool = False
    orders: Mapping[str, Mapping[str, Json]] = field(default_factory=dict)
    """Standing orders: a fighter's answer to each kind of reaction, and whether to `KEEP_ATTACKING`."""
    auto_reveal: bool = True
    auto_confirm: bool = False


@dataclass(slots=True)
class AskedQuestion:
    """A question of the open step, and where it stands."""

    question: Question[Any]
    value: Json
    """The answer, or the default that would apply."""
    answer: Answer | None
    awaited: bool
    sealed: bool
    """It can still be changed unseen."""
    sent_back: SentBack | None
    summary: Label
    """Made as it is asked: the rest of the step may change what it reads."""
    form: Field | None
    """Likewise, for a reaction or a ruling, which the card offers to change."""
    actor: str = ""
    """Whose action it belongs to."""


@dataclass(slots=True)
class Attempt:
    fight: AnyFight
    """The step's own copy, with its changes so far."""
    asked: list[AskedQuestion] = field(default_factory=list)
    throws: list[tuple[Throw, list[int]]] = field(default_factory=list)
    """The dice that are awaited, each with the faces typed so far."""
    thrown: list[Throw] = field(default_factory=list)
    """Every throw so far, for the GM to reroll."""
    seal: str = ""
    """The reveal that is awaited."""
    complete: bool = False
    over: bool = False
    fault: Exception | None = None
    squad: list[str] = field(default_factory=list)
    """Those who share the card, if this is several steps of a squad."""
    undecided: dict[str, str] = field(default_factory=dict)
    """The kind of reaction that each defender has yet to give, which a squad's steps have played past."""

    @property
    def awaited(self) -> list[AskedQuestion]:
        return [asked for asked in self.asked if asked.awaited]


def queue_key(question: Question[Any]) -> str:
    return f"ahead:{question.kind}:{question.who.id}"


def standing_default(question: Question[Any]) -> Json:
    """A fighter goes on as it did last time, if that is a habit and still legal."""
    last = question.who.last.get(question.kind)
    if last is not None and question.habit and question.accepts(last) and question.habit(question.read(last)):
        return last
    return question.default


def second_choice(question: Question[Any], refused: Answer) -> Json:
    """The default of an intention that was sent back: the usual proposal, unless it is what was refused."""
    question = question.afresh or question
    words = (
        question.describe(question.read(refused.value))
        if question.accepts(refused.value, overruled=True)
        else None
    )
    for value in (standing_default(question), question.default):
        if question.describe(question.read(value)) != words:
            return value
    return question.scripted([]) if question.scripted else question.default


@dataclass(slots=True)
class StepRunner:
    """Plays a step until it needs something that the ledger lacks."""

    attempt: Attempt
    attendance: Attendance
    roller: Roller | None
    held: bool
    stop_at: str = ""
    """Stop at the question with this key, leaving the fight as it was when that was asked."""

    def play(self) -> Attempt:
        fight = self.attempt.fight
        flow = game_of(fight).step(fight)
        try:
            ask = next(flow)
            while (replies := self._replies(ask)) is not None:
                ask = flow.send(replies)
        except StopIteration:
            fight.record.close(fight)
            self.attempt.complete = True
        return self.attempt

    def _replies(self, ask: Ask) -> list[Any] | None:
        attempt = self.attempt
        first = len(attempt.asked)
        replies = [
            self._faces(prompt) if isinstance(prompt, Throw) else self._answer(prompt, sealed=bool(ask.seal))
            for prompt in ask.prompts
        ]
        asked = attempt.asked[first:]
        waiting = bool(attempt.throws) or any(each.awaited and not self._plays_past(each) for each in asked)
        if ask.seal and not attempt.fight.record.entry(ask.seal, Revealed):
            waiting |= self.held or not (self.attendance.auto_reveal or self.attendance.auto_confirm)
        if ask.seal and not waiting:
            attempt.fight.record.ledger[ask.seal] = Revealed()
        if ask.seal and waiting:
            attempt.seal = ask.seal
            for each in asked:
                each.sealed = True
        return None if waiting or any(each.question.key == self.stop_at for each in asked) else replies

    def _plays_past(self, asked: AskedQuestion) -> bool:
        """A squad goes on with a defender's default, so that all its attacks are answered at once."""
        question, attempt = asked.question, self.attempt
        if not attempt.squad or question.role != "reaction" or question.who.id in self.attendance.own_dice:
            return False
        if attempt.undecided.setdefault(question.who.id, question.kind) != question.kind:
            # Being offered a counter-attack would tell how a defence that is not yet chosen turns out.
            attempt.asked[:] = [each for each in attempt.asked if each is not asked]
        return True

    def _faces(self, throw: Throw) -> Faces:
        record = self.attempt.fight.record
        self.attempt.thrown.append(throw)
        kept = record.entry(throw.key, Faces) or Faces([])
        faces = throw.dice.used(kept.faces)
        if throw.dice.wants_more(faces):
            if self.roller is None or self._throws_own_dice(throw):
                self.attempt.throws.append((throw, faces))
            else:
                faces = throw.dice.throw(self.roller, faces)
                record.ledger[throw.key] = Faces(faces, kept.typed)
        return Faces(faces, kept.typed)

    def _throws_own_dice(self, throw: Throw) -> bool:
        if throw.who.id not in self.attendance.attended:
            return self.attendance.gm_own_dice
        # Asking a player to roll against nobody they can see would give the hidden away.
        unseen = bool(throw.against) and all(other.hidden for other in throw.against)
        return throw.who.id in self.attendance.own_dice and not unseen

    def _answer(self, question: Question[Any], *, sealed: bool) -> Any:
        record = self.attempt.fight.record
        self._unqueue(question)
        answer, sent_back = record.entry(question.key, Answer), record.entry(question.key, SentBack)
        if answer and not question.accepts(answer.value, overruled=answer.overruled):
            answer, sent_back = None, SentBack("", answer) if question.role == "intention" else None
        if answer:
            value = answer.value
        elif sent_back and sent_back.earlier and question.role == "intention":
            value = second_choice(question, sent_back.earlier)
        else:
            value = self._unasked(question)
        awaited = answer is None and (sent_back is not None or self._waits_for(question, sealed=sealed))
        reply = question.read(value)
        form = None if question.role == "intention" else question.form()
        actor = question.who.id if question.role == "intention" else record.actor
        self.attempt.asked.append(
            AskedQuestion(
                question, value, answer, awaited, False, sent_back, question.describe(reply), form, actor
            )
        )
        return reply

    def _unasked(self, question: Question[Any]) -> Json:
        """A standing order that does not fit this case gives way to the default, and still does not wait."""
        order = self.attendance.orders.get(question.who.id, {}).get(question.kind)
        if question.role == "reaction" and order is not None and question.accepts(order):
            return order
        ordered = ordered_answer(self.attempt.fight, question)
        return standing_default(question) if ordered is None else ordered

    def _unqueue(self, question: Question[Any]) -> None:
        ledger = self.attempt.fight.record.ledger
        if question.role == "intention" and question.key not in ledger and queue_key(question) in ledger:
            ledger[question.key] = ledger.pop(queue_key(question))

    def _waits_for(self, question: Question[Any], *, sealed: bool) -> bool:
        if question.role == "ruling" or question.presumed:
            return False
        if question.who.id in self.attendance.attended:
            settled_by = question.kind if question.role == "reaction" else KEEP_ATTACKING
            return settled_by not in self.attendance.orders.get(question.who.id, {})
        return question.role == "intention" and not self._plays_itself(question.who, sealed=sealed)

    def _plays_itself(self, fighter: AnyFighter, *, sealed: bool) -> bool:
        if fighter.id in self.attendance.away:
            return sealed or self.attendance.auto_confirm
        if not sealed and squad_of(self.attempt.fight, fighter):
            # It has its order, and the GM still confirms what comes of it.
            self.attempt.fight.record.judged = True
            return True
        return self.attendance.auto_confirm and not fighter.player
