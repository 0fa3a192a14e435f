"""Answering what the open step asks: intentions, reactions, rulings and dice."""

from django.http import QueryDict

from encounters.access import Viewer
from encounters.live.room import Room
from encounters.live.sitting import Sitting, roll_die
from encounters.models import Encounter
from encounters.secrecy.lens import Lens
from encounters.table import prompts, questions, typed
from encounters.table.commands.running import require, require_step
from encounters.table.questions import CLOSED, Located
from rules.engine.play.attempt import queue_key
from rules.engine.state.fight import AnyFight
from rules.engine.state.ledger import Faces
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _

LONGEST_NARRATION = 5000


def read(room: Room, lens: Lens, located: Located, data: QueryDict) -> Json:
    """The answer that a form gives. "Repeat last" goes through the form too, which drops the GM's calls."""
    fight, question = room.play.load(), located.question
    form = located.asked.form if located.asked and located.asked.form else question.form()
    if data.get("repeat"):
        if (last := prompts.repeatable(fight, lens, question)) is None:
            raise Refusal(_("The last action can no longer be repeated."))
        data = prompts.untouched(prompts.artist(fight, lens).draw(form, last))
    return prompts.read_form(fight, lens, question, form, data)


def answer(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    located, lens, play = questions.locate(sitting, viewer, data), sitting.lens(viewer), sitting.play
    value = read(sitting, lens, located, data)
    overruled = viewer.is_gm and bool(data.get("overrule"))
    narration = typed.words(data, "narration", LONGEST_NARRATION)
    author = str(viewer.seat.pk) if viewer.seat else ""
    if located.earlier and located.earlier.narration == narration:
        author = located.earlier.author

    def intervene(fight: AnyFight) -> None:
        # Found again, on the copy of the fight that this step changes.
        if intervention := questions.locate(sitting, viewer, data, fight).intervention:
            intervention.apply(intervention.question.check(value, overruled=overruled))

    if located.intervention:
        play.edit(intervene)
    elif located.asked is None:
        play.queue(located.question, value, narration=narration, author=author)
    else:
        play.answer(located.asked, value, narration=narration, author=author, overruled=overruled)
        if viewer.is_gm and (peers := data.getlist("also")):
            _answer_alike(sitting, peers, value, overruled=overruled)


def _answer_alike(sitting: Sitting, keys: list[str], value: Json, *, overruled: bool) -> None:
    for asked in sitting.play.find_together(keys):
        try:
            sitting.play.answer(asked, value, overruled=overruled)
        except Refusal as refusal:
            reason = _("{who}: {reason}", who=asked.question.who, reason=refusal.reason)
            raise type(refusal)(reason, "also") from None


def accept(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    """Declare what is proposed, for one fighter or a group."""
    require(sitting, Encounter.Stage.RUNNING)
    for asked in sitting.play.find_together(str(data.get("keys", "")).split(" ")):
        if asked.awaited:
            sitting.play.answer(asked, asked.value, overruled=not asked.question.accepts(asked.value))


def defaults(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    """Wait no longer: the late take their default, and the server throws the dice that are awaited."""
    require(sitting, Encounter.Stage.RUNNING)
    require_step(sitting, data)
    attempt = sitting.play.attempt()
    for throw, faces in attempt.throws:
        sitting.play.position.ledger[throw.key] = Faces(throw.dice.throw(roll_die, faces), typed=bool(faces))
    sitting.play.apply_defaults(attempt)


def send_back(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    asked = questions.locate(sitting, viewer, {"key": data.get("key", "")}).asked
    if asked is None or asked.question.role == "ruling":
        raise Refusal(CLOSED)
    sitting.play.send_back(asked, typed.words(data, "note", 500))


def unqueue(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    located = questions.locate(sitting, viewer, {"who": data.get("who", ""), "kind": "ahead"})
    sitting.play.position.ledger.pop(queue_key(located.question), None)


def dice(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    """Give the faces of real dice, or have the server throw them after all."""
    require(sitting, Encounter.Stage.RUNNING)
    for throw, faces in sitting.play.attempt().throws:
        if prompts.handle(throw.key) == data.get("throw") and questions.plays(sitting, viewer, throw.who):
            if data.get("roll"):
                thrown = Faces(throw.dice.throw(roll_die, faces), typed=bool(faces))
            else:
                with typed.beside("faces"):
                    thrown = Faces(throw.dice.read(typed.words(data, "faces", 5000), faces), typed=True)
            sitting.play.position.ledger[throw.key] = thrown
            return
    raise Refusal(_("That roll is no longer awaited."))


def own_dice(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    if viewer.seat and (seat := sitting.seats.get(viewer.seat.pk)):
        seat.own_dice = data.get("on") == "true"
        seat.save(update_fields=["own_dice"])
        sitting.play.attendance = sitting.table()
