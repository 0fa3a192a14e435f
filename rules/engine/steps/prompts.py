"""What a step asks for. A step is a generator that yields an `Ask` and is sent the replies."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Literal, TypeAlias, TypeVar
from zlib import crc32

import msgspec

from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.values.cards import Note
from rules.engine.values.dice import Dice
from rules.engine.values.fields import Field, Json, Option, Tiles
from rules.engine.values.text import Label, Objection, Refusal, Text, _
from rules.engine.values.validation import explain

T = TypeVar("T")

Role: TypeAlias = Literal["intention", "reaction", "ruling"]
"""Who answers, and when the table waits.

- An intention is what a fighter means to do. The table waits for its player, or for the GM.
- A reaction is asked of the player; a fighter run by the GM takes the default.
- A ruling is the GM's. It takes the default and sits on the card, ready to be changed.
"""


@dataclass(frozen=True, slots=True)
class Threat:
    """What a reaction answers: who is doing what, and the total to beat if players may know it."""

    by: AnyFighter
    caption: Label
    total: int | None = None
    hint: Label = ""


@lru_cache(maxsize=256)
def _holder(shape: Any) -> Any:
    """msgspec remembers how to read a struct, but studies any other type anew each time."""
    return msgspec.defstruct("Holder", [("value", shape)], array_like=True)


def _nothing(_answer: object) -> tuple[()]:
    return ()


@dataclass(slots=True, kw_only=True, eq=False)
class Question(Generic[T]):
    kind: str
    """Its name under `answers` in a fight script."""
    role: Role
    who: AnyFighter
    title: Text
    shape: Any
    """The type that msgspec converts an answer to."""
    default: Json
    """What the table proposes, and the odds and the simulator play. It must raise no objection."""
    form: Callable[[], Field]
    describe: Callable[[T], Label]
    objections: Callable[[T], Iterable[Text]] = _nothing
    """Yields each broken rule, which the GM may overrule. Raises `Refusal` if the answer is unplayable."""
    preview: Callable[[T], Iterable[Note]] = _nothing
    """What an answer would cost or change, shown before it is given."""
    subject: str = ""
    """Tells like questions apart, such as defences against two attackers."""
    threat: Threat | None = None
    presumed: bool = False
    """An intention that takes its default unasked, unless the GM changes it or sends it back."""
    repeatable: Callable[[T], bool] | None = None
    """Whether an answer becomes what "Repeat last" offers. Every one does, unless this says otherwise."""
    habit: Callable[[T], bool] | None = None
    """Whether the last such answer may stand as the default next time."""
    scripted: Callable[[list[Json]], Json] | None = None
    """Picks the answer out of the round's list under `turns` in a fight script."""
    continues: bool = False
    """It asks only for the rest of a turn, and its default is to stop."""
    afresh: "Question[T] | None" = None
    """For a presumed intention: the question as it would be if nothing had been declared."""
    script_default: Json = None
    """What a fight script takes when it gives no answer, where its words fix another than `default`."""
    key: str = ""

    def read(self, value: Json) -> T:
        try:
            return msgspec.convert([value], _holder(self.shape)).value  # type: ignore[no-any-return]
        except msgspec.ValidationError as error:
            raise Refusal(_("That answer cannot be read: {cause}", cause=explain(error, skip=1))) from None

    def check(self, value: Json, *, overruled: bool = False) -> T:
        answer = self.read(value)
        objections = list(self.objections(answer))
        if objections and not overruled:
            raise Objection(objections[0])
        return answer

    def accepts(self, value: Json, *, overruled: bool = False) -> bool:
        try:
            self.check(value, overruled=overruled)
        except Refusal:
            return False
        return True


@dataclass(frozen=True, slots=True, eq=False)
class Throw:
    key: str
    purpose: str
    who: AnyFighter
    label: Text
    dice: Dice
    against: Sequence[AnyFighter] = ()


Prompt: TypeAlias = Question[Any] | Throw


@dataclass(frozen=True, slots=True)
class Ask:
    """Prompts put together. With a `seal`, the answers stay unseen and can change until they are revealed."""

    prompts: Sequence[Prompt]
    seal: str = ""


Flow: TypeAlias = Generator[Ask, list[Any], T]


def ask(fight: AnyFight, question: Question[T]) -> Flow[T]:
    (answer,) = yield from ask_all(fight, [question])
    return answer


def ask_all(fight: AnyFight, questions: Sequence[Question[T]], *, sealed: bool = False) -> Flow[list[T]]:
    if not questions:
        return []
    for question in questions:
        # Keys reach the browser, and the subject may be someone hidden.
        question.key = fight.key(question.kind, question.who.id, f"{crc32(question.subject.encode()):x}")
        fight.record.judged |= question.role != "intention"
    return (yield Ask(questions, fight.key("reveal") if sealed else ""))


def choice(
    kind: str,
    role: Role,
    who: AnyFighter,
    title: Text,
    options: Sequence[Option],
    default: Json,
    *,
    subject: str = "",
    threat: Threat | None = None,
) -> Question[Json]:
    """A question answered in one tap."""

    def chosen(value: Json) -> Option:
        for option in options:
            if option.value == value and type(option.value) is type(value):
                return option
        raise Refusal(_("“{answer}” is not one of the choices.", answer=str(value)))

    return Question(
        kind=kind,
        role=role,
        who=who,
        title=title,
        shape=Any,
        default=default,
        form=lambda: Tiles("", title, options),
        describe=lambda value: chosen(value).label,
        objections=lambda value: filter(None, [chosen(value).barred]),
        subject=subject,
        threat=threat,
    )
