"""The middle of the GM's dashboard: the declarations, or the card that awaits confirmation."""

from collections import Counter
from itertools import groupby
from typing import ClassVar

from msgspec import Struct

from encounters.models import Encounter
from encounters.screens import aftermath, order_groups, prompts, questions, squads
from encounters.screens.card_parts import CardAnswer, Ruling, answers_of, rulings_of
from encounters.screens.order import OrderRow
from encounters.screens.prompts import DicePrompt, Peer, Prompt
from encounters.screens.squad_card import SquadCard, squad_card
from encounters.store.loaded import LoadedFight, Snapshot
from encounters.store.steps import history
from encounters.visibility.cards import SeenCard, see_card
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.play.attempt import AskedQuestion
from rules.engine.state.squads import squad_of
from rules.engine.steps.declaring import last_action
from rules.engine.values.text import Label, Text

MAX_SUMMARIES = 3

UP_NEXT = 3


class Player(Struct):
    pk: int
    name: str
    awaited_since: int | None


class Declarer(Struct):
    """A fighter, or a group of like ones with the same intention."""

    faces: list[SeenFighter]
    keys: list[str]
    summaries: list[tuple[Label, int]]
    """Each thing that they do, and how many do it."""
    declared: bool
    narration: str
    seat: Player | None
    orders: squads.Orders | None

    @property
    def kind(self) -> Label:
        return order_groups.kind_of(self.faces[0]) or self.faces[0].name


class Awaited(Struct):
    face: SeenFighter
    what: Label
    seat: Player | None
    key: str = ""
    default: Label = ""
    times: int = 1
    """A squad can ask the same of one defender many times. `key` is that of the first."""


class Undo(Struct):
    summary: Label
    discloses: list[Label]


class GmPanel(Struct):
    """What the panel shows in every mode."""

    template: ClassVar[str]
    step: int
    undo: Undo | None
    notices: list[Text]
    onlookers: list[Player]
    submitters: list[str]


class SetupPanel(GmPanel):
    template = "gm_panel/setup"


class FreePanel(GmPanel):
    template = "gm_panel/free"
    contested: bool
    has_fallen: bool
    drafts: list[tuple[int, str]]
    under_way: list[tuple[int, str]]


class PausedPanel(GmPanel):
    template = "gm_panel/paused"


class DeclaringPanel(GmPanel):
    template = "gm_panel/declaring"
    declarers: list[Declarer]
    all_declared: bool

    @property
    def awaits_players(self) -> bool:
        return any(row.seat and not row.declared for row in self.declarers)


class ResolvingPanel(GmPanel):
    """The card of the open step, which waits for answers and dice until it is ready to be confirmed."""

    template = "gm_panel/resolving"
    ready: bool
    fingerprint: str
    cards: list[SeenCard]
    narration: str
    answers: list[CardAnswer]
    rulings: list[Ruling]
    up_next: list[OrderRow]
    prompt: Prompt | None = None
    throws: list[DicePrompt] = []
    awaited: list[Awaited] = []
    squad: SquadCard | None = None
    """Its rows then hold the cards, and unfold into the answers and the rulings."""

    @property
    def version(self) -> str:
        """Of what the card unfolds into. An override can leave the card itself as it was."""
        return prompts.handle(self.fingerprint, self.rulings, [answer.key for answer in self.answers])

    @property
    def intention(self) -> str:
        """The key of the action on the card, if there is just one."""
        keys = [answer.key for answer in self.answers if answer.is_intention]
        return keys[0] if len(keys) == 1 else ""


class FaultPanel(GmPanel):
    template = "gm_panel/fault"


class OverPanel(GmPanel):
    """The rules say that the fight is over, and the GM has yet to end it."""

    template = "gm_panel/over"
    standing: list[SeenFighter]


class EndedPanel(GmPanel):
    template = "gm_panel/ended"
    standing: list[SeenFighter]
    after: aftermath.Aftermath


def panel(snapshot: Snapshot, lens: Lens, units: list[OrderRow]) -> GmPanel:
    loaded, attempt = snapshot.loaded, snapshot.attempt
    common = (
        loaded.play.position.step,
        next_undo(loaded, lens),
        list(loaded.game.notices(snapshot.fight.options)),
        _onlookers(snapshot) if loaded.running else [],
        loaded.submitters if loaded.encounter.stage != Encounter.Stage.ENDED else [],
    )
    if loaded.encounter.stage == Encounter.Stage.SETUP:
        return SetupPanel(*common)
    if loaded.encounter.stage == Encounter.Stage.PAUSED:
        return PausedPanel(*common)
    if loaded.encounter.is_free_play:
        fights = loaded.campaign.encounters.order_by("pk").values_list("pk", "name")
        return FreePanel(
            *common,
            contested=snapshot.fight.contested,
            has_fallen=any(not each.player and not each.active for each in snapshot.fight.present),
            drafts=list(fights.filter(stage=Encounter.Stage.SETUP)),
            under_way=list(fights.filter(stage__in=Encounter.UNDER_WAY)),
        )
    if loaded.encounter.stage == Encounter.Stage.ENDED:
        return EndedPanel(*common, _standing(units), aftermath.card(snapshot, lens))
    if attempt.fault:
        return FaultPanel(*common)
    if attempt.over:
        return OverPanel(*common, _standing(units))
    if attempt.seal:
        return DeclaringPanel(*common, _declarers(snapshot, lens), all_declared=not attempt.awaited)
    later = [unit for unit in units if unit.turn == "later" and unit.active]
    shown = ResolvingPanel(
        *common,
        ready=attempt.complete,
        fingerprint=loaded.play.fingerprint(attempt),
        cards=[] if attempt.squad else [see_card(lens, card) for card in attempt.fight.record.cards],
        narration=_narration(snapshot),
        answers=[] if attempt.squad else answers_of(snapshot, lens, attempt.asked),
        rulings=[] if attempt.squad else rulings_of(snapshot, lens, attempt.fight.record.verdicts),
        squad=squad_card(snapshot, lens) if attempt.squad else None,
        up_next=[unit for unit in later if unit.face.id not in attempt.squad][:UP_NEXT],
    )
    _list_awaited(shown, snapshot, lens)
    return shown


def next_undo(loaded: LoadedFight, lens: Lens) -> Undo | None:
    if (notice := history.next_undo(loaded.encounter, loaded.play)) is None:
        return None
    return Undo(lens.text(notice.summary or ""), [lens.text(each) for each in notice.discloses])


def _seat(snapshot: Snapshot, who: str) -> Player | None:
    seat = snapshot.loaded.players.get(who)
    _key, since = snapshot.loaded.encounter.awaited.get(who, (None, None))
    return Player(seat.pk, seat.name, since) if seat and not seat.away else None


def _onlookers(snapshot: Snapshot) -> list[Player]:
    """The players whose characters are in no fight, and have not left this one."""
    players, fighters = snapshot.loaded.players, snapshot.fight.fighters
    playing = snapshot.loaded.engaged | {seat.pk for who, seat in players.items() if who in fighters}
    seats = dict.fromkeys(seat for seat in players.values() if seat.pk not in playing and not seat.away)
    return [Player(seat.pk, seat.name, None) for seat in seats]


def _standing(units: list[OrderRow]) -> list[SeenFighter]:
    return squads.counted(unit.face for unit in units if unit.active)


def _declarers(snapshot: Snapshot, lens: Lens) -> list[Declarer]:
    def likeness(asked: AskedQuestion) -> object:
        who = asked.question.who
        return (
            who.origin or who.id,
            who.squad,
            who.alone and who.id,
            asked.awaited,
            asked.answer.narration if asked.answer else "",
        )

    declarers = []
    for _likeness, grouped in groupby((asked for asked in snapshot.attempt.asked if asked.sealed), likeness):
        group = list(grouped)
        first, who = group[0], group[0].question.who
        summaries = Counter(asked.summary for asked in group)
        if len(summaries) > MAX_SUMMARIES:
            # On a map each walks a distance of its own, and what matters is what they do on arriving.
            summaries = Counter(last_action(asked.summary) for asked in group)
        declarers.append(
            Declarer(
                faces=[lens.face(asked.question.who.id) for asked in group],
                keys=[asked.question.key for asked in group],
                summaries=[(lens.text(summary), count) for summary, count in summaries.items()],
                declared=not first.awaited,
                narration=first.answer.narration if first.answer else "",
                seat=_seat(snapshot, who.id),
                orders=squads.orders(snapshot.fight, lens, who) if squad_of(snapshot.fight, who) else None,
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


def _narration(snapshot: Snapshot) -> str:
    attempt = snapshot.attempt
    opening = attempt.fight.record.opening
    if not (opening and opening.actor):
        return ""
    actor = snapshot.fight[opening.actor]
    given = [each.answer for each in attempt.asked if each.question.who.id == actor.id and each.answer]
    return next((answer.narration for answer in given if answer.narration), actor.narration)


def _list_awaited(shown: ResolvingPanel, snapshot: Snapshot, lens: Lens) -> None:
    for asked in snapshot.attempt.awaited:
        question = asked.question
        seat = _seat(snapshot, question.who.id)
        if seat is None and shown.prompt is None:
            shown.prompt = prompts.prompt(snapshot.fight, lens, questions.of_asked(asked))
        else:
            face, title = lens.face(question.who.id), lens.text(question.title)
            if same := next(
                (each for each in shown.awaited if (each.face, each.what) == (face, title)), None
            ):
                same.times += 1
            else:
                shown.awaited.append(Awaited(face, title, seat, question.key, lens.text(asked.summary)))
    for throw, typed in snapshot.attempt.throws:
        shown.throws.append(prompts.dice_prompt(lens, throw, typed))
        if seat := _seat(snapshot, throw.who.id):
            shown.awaited.append(Awaited(lens.face(throw.who.id), lens.text(throw.label), seat))
