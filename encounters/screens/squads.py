"""A squad on the GM's card, in the log, and in a defender's prompt."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from encounters.screens import order_groups, prompts
from encounters.visibility.cards import SeenCard
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.play.attempt import AskedQuestion
from rules.engine.play.squad_edits import squad_name
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, Order
from rules.engine.values.text import Label, Text, _, _n

T = TypeVar("T")

AIMS = {"spread": _("Spread out"), "nearest": _("Nearest")}
STANCES = {
    "advance": _("Advance"),
    "hold": _("Hold"),
    "fall_back": _("Fall back"),
    "flee": _("Flee"),
    "yield": _("Yield"),
}


class Orders(Struct):
    """A squad's order, and what it can be changed to."""

    who: str
    name: str
    order: Order
    aims: list[tuple[str, Text]]
    stances: list[tuple[str, Text]]
    targets: list[SeenFighter]
    rolls_apart: bool
    """The table has an option for a squad to share its initiative, and it is off."""

    @property
    def summary(self) -> Label:
        focus = next((each for each in self.targets if each.id == self.order.focus), None)
        aim = AIMS.get(self.order.aim) or (_("Focus on {who}", who=focus.name) if focus else AIMS["spread"])
        stance = STANCES[self.order.stance]
        if self.order.leaves:
            return stance
        return _("{first} · {then}", first=aim, then=stance) if "hold" in dict(self.stances) else aim


class Incoming(Struct):
    """One of several attacks on a defender, with what each answer to it is worth."""

    key: str
    by: SeenFighter
    total: int | None
    answers: list[tuple[Label, Label, bool]]
    """Each answer, its score or its odds, and whether it is the best."""


def orders(fight: AnyFight, lens: Lens, member: AnyFighter) -> Orders:
    walks = fight.board is not None
    return Orders(
        member.id,
        squad_name(member),
        member.order or Order(),
        list(AIMS.items()),
        [
            (name, label if walks or name != "advance" else _("Keep fighting"))
            for name, label in STANCES.items()
            if walks or name not in {"hold", "fall_back"}
        ],
        [lens.face(each.id) for each in fight.sides().facing(member.side)],
        rolls_apart=not getattr(fight.options, "group_initiative", True),
    )


def by_member(members: Sequence[str], items: Iterable[T], owner: Callable[[T], str]) -> dict[str, list[T]]:
    """What is nobody's own, such as an attack of opportunity, stays with the member before it."""
    shares: dict[str, list[T]] = {who: [] for who in members}
    who = members[0]
    for item in items:
        who = owner(item) if owner(item) in shares else who
        shares[who].append(item)
    return shares


def counted(faces: Iterable[SeenFighter]) -> list[SeenFighter]:
    """Copies of an enemy become one face, such as "Battle droid ×8"."""
    kinds: dict[str, list[SeenFighter]] = {}
    for face in faces:
        kinds.setdefault(order_groups.kind_of(face) or face.id, []).append(face)
    return [
        replace(alike[0], name=_("{name} ×{n}", name=kind, n=len(alike))) if len(alike) > 1 else alike[0]
        for kind, alike in kinds.items()
    ]


def headline(cards: Sequence[SeenCard]) -> Label:
    """Such as "Battle droid ×8: 2 hit Dorn for 14". It counts only what the viewer's own cards show."""
    actors = list(dict.fromkeys(card.actor for card in cards if card.actor))
    squad = [each for each in actors if each.ally == actors[0].ally]
    if not squad or (len(cards) == 1 and not squad[0].id):
        return cards[0].headline if cards else ""
    kinds = Counter(order_groups.kind_of(each) or each.name for each in squad if each.id)
    names = [_("{name} ×{n}", name=kind, n=n) if n > 1 else kind for kind, n in kinds.items()]
    names = names or [_("Unseen attackers")]
    wounds: dict[SeenFighter, list[int]] = {}
    for change in (change for card in cards for change in card.changes):
        if change.is_life and change.after < change.before and change.who.ally != squad[0].ally:
            wounds.setdefault(change.who, []).append(change.before - change.after)
    hits = [
        _n(
            "{n} hits {who} for {damage}",
            "{n} hit {who} for {damage}",
            len(each),
            who=who.name,
            damage=sum(each),
        )
        for who, each in wounds.items()
    ]
    if hits:
        return _("{squad}: {hits}", squad=names, hits=hits)
    outcomes = {card.outcome for card in cards}
    if len(outcomes) == 1 and cards[0].outcome and not any(card.targets for card in cards):
        # They all yield, say.
        return _("{squad}: {hits}", squad=names, hits=cards[0].outcome)
    on_the_party = any(target.ally for card in cards for target in card.targets) and not squad[0].ally
    return _("{squad}: no damage", squad=names) if on_the_party else _("The turn of {squad}", squad=names)


def incoming(fight: AnyFight, lens: Lens, awaited: Sequence[AskedQuestion]) -> list[Incoming]:
    """The reactions of the same kind as the first that its fighter has to give, if there are several."""
    first = awaited[0].question
    alike = [
        (asked, asked.form, threat)
        for asked in awaited
        if (asked.question.who.id, asked.question.kind) == (first.who.id, first.kind)
        if asked.form and (threat := asked.question.threat)
    ]
    shown = []
    for asked, form, threat in alike if len(alike) > 1 else ():
        told = lens.knows(threat.by.id) or not lens.secret_rolls
        answers = [
            (pick.label, (pick.hint if told else "") or pick.cost, pick.checked)
            for pick in prompts.widget_builder(fight, lens).draw(form, asked.value).picks
            if pick.checked or (pick.cost and not pick.barred)
        ]
        shown.append(
            Incoming(asked.question.key, lens.face(threat.by.id), threat.total if told else None, answers)
        )
    return shown
