"""The middle of the GM's dashboard: the declarations, or the card that awaits confirmation."""

from collections import Counter
from itertools import groupby

from msgspec import Struct

from encounters.live import history
from encounters.live.room import Moment, Room
from encounters.models import Encounter
from encounters.secrecy.cards import SeenCard, see_card
from encounters.secrecy.lens import Face, Lens
from encounters.table import bands, prompts, questions
from encounters.table.forms.drawing import Widget
from encounters.table.order import Unit
from encounters.table.prompts import DicePrompt, Peer, Prompt
from rules.engine.play.attempt import AskedQuestion
from rules.engine.state.ledger import Override
from rules.engine.values.text import Label

UP_NEXT = 3


class Player(Struct):
    pk: int
    name: str
    awaited_since: int | None


class Declarer(Struct):
    """A fighter, or a group of like ones with the same intention."""

    faces: list[Face]
    keys: list[str]
    summaries: list[tuple[Label, int]]
    """Each thing that they do, and how many do it."""
    declared: bool
    narration: str
    seat: Player | None

    @property
    def kind(self) -> Label:
        return bands.kind_of(self.faces[0]) or self.faces[0].name


class CardAnswer(Struct):
    """A question that the card's outcome rests on, already answered and ready to be changed."""

    key: str
    who: Face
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


class Awaited(Struct):
    face: Face
    what: Label
    seat: Player | None
    key: str = ""
    default: Label = ""


class Undo(Struct):
    summary: Label
    discloses: list[Label]


class Stage(Struct):
    mode: str
    """One of setup, declaring, waiting, ready, over, fault and ended."""
    step: int
    undo: Undo | None
    fingerprint: str = ""
    declarers: list[Declarer] = []
    all_declared: bool = False
    awaits_players: bool = False
    cards: list[SeenCard] = []
    narration: str = ""
    answers: list[CardAnswer] = []
    rulings: list[Ruling] = []
    prompt: Prompt | None = None
    throws: list[DicePrompt] = []
    awaited: list[Awaited] = []
    up_next: list[Unit] = []
    standing: list[Face] = []
    notices: list[Label] = []
    onlookers: list[Player] = []

    @property
    def intention(self) -> str:
        """The key of the action on the card, if there is just one."""
        keys = [answer.key for answer in self.answers if answer.is_intention]
        return keys[0] if len(keys) == 1 else ""


def stage(moment: Moment, lens: Lens, units: list[Unit]) -> Stage:
    room, attempt = moment.room, moment.attempt
    shown = Stage(_mode(moment), room.play.position.step, next_undo(room, lens))
    shown.notices = list(room.game.notices(moment.fight.options))
    if room.running:
        shown.onlookers = _onlookers(moment)
    if shown.mode in {"setup", "over", "ended"}:
        shown.standing = [unit.face for unit in units if unit.active]
    elif shown.mode == "declaring":
        shown.declarers = _declarers(moment, lens)
        shown.all_declared = not attempt.awaited
        shown.awaits_players = any(row.seat and not row.declared for row in shown.declarers)
    elif shown.mode != "fault":
        _lay_card(shown, moment, lens)
        _list_awaited(shown, moment, lens)
        shown.up_next = [unit for unit in units if unit.turn == "later" and unit.active][:UP_NEXT]
    return shown


def next_undo(room: Room, lens: Lens) -> Undo | None:
    if (notice := history.next_undo(room.encounter, room.play)) is None:
        return None
    return Undo(lens.text(notice.summary or ""), [lens.text(each) for each in notice.discloses])


def _mode(moment: Moment) -> str:
    attempt = moment.attempt
    if moment.room.encounter.stage != Encounter.Stage.RUNNING:
        return moment.room.encounter.stage
    if attempt.fault or attempt.over:
        return "fault" if attempt.fault else "over"
    return "declaring" if attempt.seal else "ready" if attempt.complete else "waiting"


def _seat(moment: Moment, who: str) -> Player | None:
    seat = moment.room.players.get(who)
    _key, since = moment.room.encounter.awaited.get(who, (None, None))
    return Player(seat.pk, seat.name, since) if seat and not seat.away else None


def _onlookers(moment: Moment) -> list[Player]:
    """The players whose characters are in no fight, and have not left this one."""
    players, fighters = moment.room.players, moment.fight.fighters
    playing = moment.room.engaged | {seat.pk for who, seat in players.items() if who in fighters}
    seats = dict.fromkeys(seat for seat in players.values() if seat.pk not in playing and not seat.away)
    return [Player(seat.pk, seat.name, None) for seat in seats]


def _declarers(moment: Moment, lens: Lens) -> list[Declarer]:
    def likeness(asked: AskedQuestion) -> object:
        who = asked.question.who
        return (who.origin or who.id, asked.awaited, asked.answer.narration if asked.answer else "")

    declarers = []
    for _likeness, grouped in groupby((asked for asked in moment.attempt.asked if asked.sealed), likeness):
        group = list(grouped)
        first = group[0]
        summaries = Counter(asked.summary for asked in group)
        declarers.append(
            Declarer(
                faces=[lens.face(asked.question.who.id) for asked in group],
                keys=[asked.question.key for asked in group],
                summaries=[(lens.text(summary), count) for summary, count in summaries.items()],
                declared=not first.awaited,
                narration=first.answer.narration if first.answer else "",
                seat=_seat(moment, first.question.who.id),
            )
        )
    return declarers


def peers(attempt_asked: list[AskedQuestion], of: AskedQuestion, lens: Lens) -> list[Peer]:
    """The GM's other fighters who are being asked the same, with copies of the same template ticked."""
    me = of.question.who
    return [
        Peer(
            asked.question.key,
            lens.face(who.id),
            checked=who.origin == me.origin and asked.awaited == of.awaited,
        )
        for asked in attempt_asked
        if of.sealed and asked.sealed and not me.player and asked.question.kind == of.question.kind
        if (who := asked.question.who).id != me.id and not who.player and who.side == me.side
    ]


def _lay_card(shown: Stage, moment: Moment, lens: Lens) -> None:
    attempt, play = moment.attempt, moment.room.play
    scene = attempt.fight.record
    shown.fingerprint = play.fingerprint(attempt)
    shown.cards = [see_card(lens, card) for card in scene.cards]
    if scene.opening and scene.opening.actor:
        actor = moment.fight[scene.opening.actor]
        given = [each.answer for each in attempt.asked if each.question.who.id == actor.id and each.answer]
        shown.narration = next((answer.narration for answer in given if answer.narration), actor.narration)
    shown.answers = [_card_answer(moment, lens, asked) for asked in attempt.asked if not asked.awaited]
    shown.rulings = [
        Ruling(
            each.key,
            lens.text(each.label),
            each.value,
            is_outcome=isinstance(each.value, bool),
            overridden=isinstance(play.position.ledger.get(each.key), Override),
        )
        for each in scene.verdicts
    ]


def _card_answer(moment: Moment, lens: Lens, asked: AskedQuestion) -> CardAnswer:
    question = asked.question
    widget = prompts.artist(moment.fight, lens).draw(asked.form, asked.value) if asked.form else None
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


def _list_awaited(shown: Stage, moment: Moment, lens: Lens) -> None:
    for asked in moment.attempt.awaited:
        question = asked.question
        seat = _seat(moment, question.who.id)
        if seat is None and shown.prompt is None:
            shown.prompt = prompts.prompt(moment.fight, lens, questions.of_asked(asked))
        else:
            face, title = lens.face(question.who.id), lens.text(question.title)
            shown.awaited.append(Awaited(face, title, seat, question.key, lens.text(asked.summary)))
    for throw, typed in moment.attempt.throws:
        shown.throws.append(prompts.dice_prompt(lens, throw, typed))
        if seat := _seat(moment, throw.who.id):
            shown.awaited.append(Awaited(lens.face(throw.who.id), lens.text(throw.label), seat))
