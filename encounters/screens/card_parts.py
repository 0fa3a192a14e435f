"""What the GM can change on an open card: the answers that it rests on, and the rules' verdicts."""

from msgspec import Struct

from encounters.screens import prompts
from encounters.screens.forms.widgets import Widget
from encounters.store.loaded import Snapshot
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.play.attempt import AskedQuestion
from rules.engine.state.ledger import Override
from rules.engine.state.record import Verdict
from rules.engine.values.text import Label


class CardAnswer(Struct):
    """A question that the card's outcome rests on, already answered and ready to be changed."""

    key: str
    who: SeenFighter
    title: Label
    summary: Label
    chips: Widget | None
    toggles: str
    """The id of its form, if any number of its chips can be on."""
    is_ruling: bool
    is_intention: bool


class Ruling(Struct):
    key: str
    label: Label
    value: bool | int
    is_outcome: bool
    overridden: bool


def rulings_of(snapshot: Snapshot, lens: Lens, verdicts: list[Verdict]) -> list[Ruling]:
    ledger = snapshot.loaded.play.position.ledger
    return [
        Ruling(
            each.key,
            lens.text(each.label),
            each.value,
            is_outcome=isinstance(each.value, bool),
            overridden=isinstance(ledger.get(each.key), Override),
        )
        for each in verdicts
    ]


def answers_of(snapshot: Snapshot, lens: Lens, asked: list[AskedQuestion]) -> list[CardAnswer]:
    return [_card_answer(snapshot, lens, each) for each in asked if not each.awaited]


def _card_answer(snapshot: Snapshot, lens: Lens, asked: AskedQuestion) -> CardAnswer:
    question = asked.question
    widget = (
        prompts.widget_builder(snapshot.fight, lens).draw(asked.form, asked.value) if asked.form else None
    )
    kind = widget.kind if widget else ""
    return CardAnswer(
        key=question.key,
        who=lens.face(question.who.id),
        title=lens.text(question.title),
        summary=lens.text(asked.summary),
        chips=widget if kind in {"tiles", "chips", "flags", "many_targets"} else None,
        toggles=prompts.handle(question.key) if kind in {"flags", "many_targets"} else "",
        is_ruling=question.role == "ruling",
        is_intention=question.role == "intention",
    )
