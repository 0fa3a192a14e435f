"""Answering what the open step asks: intentions, reactions, rulings and dice."""

from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands.running import require, require_step
from encounters.models import Encounter
from encounters.screens import prompts, questions
from encounters.screens.questions import CLOSED, OpenQuestion
from encounters.store.loaded import LoadedFight
from encounters.store.locked import LockedFight, roll_die
from encounters.text import typed
from encounters.visibility.lens import Lens
from rules.engine.play.attempt import queue_key
from rules.engine.state.fight import AnyFight
from rules.engine.state.ledger import Faces
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _

MAX_NARRATION_LENGTH = 5000


def read(loaded: LoadedFight, lens: Lens, located: OpenQuestion, data: QueryDict) -> Json:
    """The answer that a form gives. "Repeat last" goes through the form too, which drops the GM's calls."""
    fight, question = loaded.play.fight, located.question
    form = located.form()
    if data.get("repeat"):
        if (last := prompts.repeatable(fight, lens, question)) is None:
            raise Refusal(_("The last action can no longer be repeated."))
        data = prompts.untouched(prompts.widget_builder(fight, lens).draw(form, last))
    return prompts.read_form(fight, lens, question, form, data)


def answer(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    located, lens, play = questions.locate(locked, viewer, data), locked.lens(viewer), locked.play
    value = read(locked, lens, located, data)
    overruled = viewer.is_gm and bool(data.get("overrule"))
    narration = typed.words(data, "narration", MAX_NARRATION_LENGTH)
    author = str(viewer.seat.pk) if viewer.seat else ""
    if located.earlier and located.earlier.narration == narration:
        author = located.earlier.author

    def intervene(fight: AnyFight) -> None:
        # Found again, on the copy of the fight that this step changes.
        if intervention := questions.locate(locked, viewer, data, fight).intervention:
            intervention.apply(intervention.question.check(value, overruled=overruled))

    if located.intervention:
        play.edit(intervene)
    elif located.asked is None:
        play.queue(located.question, value, narration=narration, author=author)
    else:
        play.answer(located.asked, value, narration=narration, author=author, overruled=overruled)
        if viewer.is_gm and (peers := data.getlist("also")):
            _answer_alike(locked, peers, value, overruled=overruled)


def _answer_alike(locked: LockedFight, keys: list[str], value: Json, *, overruled: bool) -> None:
    for asked in locked.play.find_together(keys):
        try:
            locked.play.answer(asked, value, overruled=overruled)
        except Refusal as refusal:
            reason = _("{who}: {reason}", who=asked.question.who, reason=refusal.reason)
            raise type(refusal)(reason, "also") from None


def accept(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Declare what is proposed, for one fighter or a group."""
    require(locked, Encounter.Stage.RUNNING)
    for asked in locked.play.find_together(str(data.get("keys", "")).split(" ")):
        if asked.awaited:
            locked.play.answer(asked, asked.value, overruled=not asked.question.accepts(asked.value))


def defaults(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Wait no longer: the late take their default, and the server throws the dice that are awaited."""
    require(locked, Encounter.Stage.RUNNING)
    require_step(locked, data)
    attempt = locked.play.attempt()
    for throw, faces in attempt.throws:
        locked.play.position.ledger[throw.key] = Faces(throw.dice.throw(roll_die, faces), typed=bool(faces))
    locked.play.apply_defaults(attempt)


def send_back(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    asked = questions.locate(locked, viewer, {"key": data.get("key", "")}).asked
    if asked is None or asked.question.role == "ruling":
        raise Refusal(CLOSED)
    locked.play.send_back(asked, typed.words(data, "note", 500))


def unqueue(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    located = questions.locate(locked, viewer, {"who": data.get("who", ""), "kind": "ahead"})
    locked.play.position.ledger.pop(queue_key(located.question), None)


def dice(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    """Give the faces of real dice, or have the server throw them after all."""
    require(locked, Encounter.Stage.RUNNING)
    for throw, faces in locked.play.attempt().throws:
        if prompts.handle(throw.key) == data.get("throw") and questions.plays(locked, viewer, throw.who):
            if data.get("roll"):
                thrown = Faces(throw.dice.throw(roll_die, faces), typed=bool(faces))
            else:
                with typed.beside("faces"):
                    thrown = Faces(throw.dice.read(typed.words(data, "faces", 5000), faces), typed=True)
            locked.play.position.ledger[throw.key] = thrown
            return
    raise Refusal(_("That roll is no longer awaited."))


def own_dice(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    if viewer.seat and (seat := locked.seats.get(viewer.seat.pk)):
        seat.own_dice = data.get("on") == "true"
        seat.save(update_fields=["own_dice"])
        locked.play.attendance = locked.attendance()
