"""A question or a throw, as the form that its answerer is shown."""

from functools import cache
from hashlib import blake2b
from typing import Any

import msgspec
from django.http import QueryDict
from msgspec import Struct

from encounters.screens.forms.abridging import Abridgement, abridgement_of
from encounters.screens.forms.reading import Reader
from encounters.screens.forms.widgets import Widget, WidgetBuilder
from encounters.screens.questions import OpenQuestion
from encounters.visibility.lens import Lens, SeenFighter
from encounters.visibility.summaries import health
from rules.engine.board.measure import with_measurements
from rules.engine.state.fight import AnyFight
from rules.engine.steps.prompts import Question, Throw
from rules.engine.values.fields import Field, Json
from rules.engine.values.text import Label, Refusal, _, mentions


class Preview(Struct):
    summary: Label
    notes: list[Label] = []
    refused: bool = False


class SeenThreat(Struct):
    by: SeenFighter
    caption: Label
    total: int | None
    hint: Label


class Peer(Struct):
    """Someone like the one asked, to whom the GM can give the same answer at once."""

    key: str
    face: SeenFighter
    checked: bool


class Prompt(Struct):
    id: str
    address: dict[str, str]
    who: SeenFighter
    title: Label
    widget: Widget
    one_tap: bool
    submit: Label
    preview: Preview
    narration: str | None = None
    threat: SeenThreat | None = None
    repeat: Label = ""
    sent_back: str | None = None
    peers: list[Peer] = []
    version: str = ""
    """Of a form that is pushed: a digest of its fields."""


class DicePrompt(Struct):
    id: str
    who: SeenFighter
    label: Label
    dice: str
    typed: list[int]
    many: bool


def handle(*meaning: object) -> str:
    """A short name for an element or a throw, which tells nothing of what it was made from."""
    return blake2b(msgspec.json.encode(meaning), digest_size=6).hexdigest()


def widget_builder(fight: AnyFight, lens: Lens, abridgement: Abridgement | None = None) -> WidgetBuilder:
    return WidgetBuilder(lens, cache(lambda who: health(fight, fight[who])), abridgement)


def as_measured(fight: AnyFight, question: Question[Any], value: Json) -> Json:
    """An intention, filled in from the map if there is one."""
    if fight.board is None or question.role != "intention":
        return value
    question.read(value)
    return with_measurements(fight, question.who, value)


def prompt(fight: AnyFight, lens: Lens, located: OpenQuestion, *, in_dialog: bool = False) -> Prompt:
    """A dialog gets the whole form. One that is pushed is abridged, if it is long."""
    question, asked, earlier, form = located.question, located.asked, located.earlier, located.form()
    abridgement = None if in_dialog else abridgement_of(lens, form, mapped=bool(fight.board))
    widget = widget_builder(fight, lens, abridgement).draw(form, located.value)
    sent = untouched(widget)
    declares = question.role == "intention" and not located.intervention
    shown = Prompt(
        id=f"form-{handle(in_dialog, located.address, earlier and [list(sent.lists()), earlier.narration])}",
        address=located.address,
        who=lens.face(question.who.id),
        title=lens.text(question.title),
        widget=widget,
        one_tap=question.role == "reaction" and is_one_tap(widget),
        submit=_("Declare") if declares else _("Apply"),
        preview=form_preview(fight, lens, question, form, sent),
        narration=(earlier.narration if earlier else "") if declares else None,
        sent_back=asked.sent_back.note if asked and asked.sent_back else None,
    )
    if threat := question.threat:
        told = lens.knows(threat.by.id) or not lens.secret_rolls
        total, hint = (threat.total, lens.text(threat.hint)) if told else (None, "")
        shown.threat = SeenThreat(lens.face(threat.by.id), lens.text(threat.caption), total, hint)
        for pick in () if told else widget.picks:
            # A hint says what it takes to win, from which the secret total follows.
            pick.hint = ""
    shown.version = "" if in_dialog else handle(widget)
    if declares and (last := repeatable(fight, lens, question)) is not None:
        shown.repeat = lens.text(question.describe(question.read(last)))
    return shown


def deferred_part(fight: AnyFight, lens: Lens, located: OpenQuestion, name: str) -> Widget | None:
    form = located.form()
    abridgement = abridgement_of(lens, form, mapped=bool(fight.board), wanted=name)
    return widget_builder(fight, lens, abridgement).draw(form, located.value).part(name)


def is_one_tap(widget: Widget) -> bool:
    return widget.kind in {"tiles", "chips"} and not any(pick.inner for pick in widget.picks)


def repeatable(fight: AnyFight, lens: Lens, question: Question[Any]) -> Json:
    """The last action, while it is still legal and aims at no enemy who has fallen or gone out of sight."""
    last = question.who.last.get(question.kind)
    if not last or not question.accepts(last):
        return None
    words = question.describe(question.read(last))
    named = (fight[who] for who in mentions(words))
    on_the_fallen = any(each.side != question.who.side and not each.active for each in named)
    return None if on_the_fallen or lens.whole(words) is None else last


def untouched(widget: Widget) -> QueryDict:
    """What a form sends if it is submitted as it was drawn."""
    sent = QueryDict(mutable=True)
    for name, value in widget.submitted():
        sent.appendlist(name, value)
    return sent


def read_form(fight: AnyFight, lens: Lens, question: Question[Any], form: Field, sent: QueryDict) -> Json:
    """The answer that a form gives. Declare, the line above it and the odds all read it here."""
    return as_measured(fight, question, Reader(lens, sent).read(form))


def form_preview(
    fight: AnyFight, lens: Lens, question: Question[Any], form: Field, sent: QueryDict
) -> Preview:
    try:
        return preview(lens, question, read_form(fight, lens, question, form, sent))
    except Refusal as refusal:
        return Preview(lens.text(refusal.reason), refused=True)


def preview(lens: Lens, question: Question[Any], value: Json) -> Preview:
    try:
        answer = question.check(value)
    except Refusal as refusal:
        return Preview(lens.text(refusal.reason), refused=True)
    return Preview(lens.text(question.describe(answer)), lens.notes(question.preview(answer)))


def dice_prompt(lens: Lens, throw: Throw, typed: list[int]) -> DicePrompt:
    dice = throw.dice
    many = dice.number > 1 or dice.again is not None
    return DicePrompt(
        handle(throw.key), lens.face(throw.who.id), lens.text(throw.label), str(dice), typed, many
    )
