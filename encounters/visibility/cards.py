"""A card as one viewer may see it."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.values.cards import Card, Figure, Modifier, Roll
from rules.engine.values.glossary import ABILITY_PREFIX
from rules.engine.values.phrases import OPPOSITION
from rules.engine.values.text import VERBATIM, Label, Text, mentions

MANY_TARGETS = 3


class Term(Struct, frozen=True):
    label: Label
    value: int
    name: str = ""
    """What the GM strikes it out by."""
    struck: bool = False
    ability: str = ""

    @property
    def rule(self) -> str:
        """Its name in the game's glossary. A user's own words have none."""
        if self.ability:
            return ABILITY_PREFIX + self.ability
        return self.label.key if isinstance(self.label, Text) and self.label.key != VERBATIM else ""


class SeenDice(Struct, frozen=True):
    """The dice of one kind in a roll."""

    sides: int
    faces: list[int]
    times: int = 1

    @property
    def sign(self) -> str:
        return "−" if self.times < 0 else "+"

    @property
    def multiplier(self) -> str:
        return f" × {abs(self.times)}" if abs(self.times) > 1 else ""


class SeenRoll(Struct, frozen=True):
    who: SeenFighter
    label: Label
    caption: Label
    total: int
    minor: bool
    typed: bool
    is_margin: bool
    key: str = ""
    faces: list[int] = []
    sides: int = 0
    terms: list[Term] = []
    remark: Label = ""
    under: int | None = None
    handfuls: list[tuple[int, int, int]] = []

    @property
    def dice(self) -> list[SeenDice]:
        faces = iter(self.faces)
        handfuls = self.handfuls or [(len(self.faces), self.sides, 1)]
        return [
            SeenDice(sides, list(islice(faces, count)), times) for count, sides, times in handfuls if count
        ]

    @property
    def base(self) -> Term | None:
        """The score that the dice are added to."""
        return self.terms[0] if self.terms and self.under is None and not self.terms[0].struck else None

    @property
    def chips(self) -> list[Term]:
        return self.terms[1:] if self.base else self.terms


class SeenFigure(Struct, frozen=True):
    label: Label
    value: int | Label
    working: Label


class SeenChange(Struct, frozen=True):
    who: SeenFighter
    label: Text
    before: int
    after: int
    maximum: int
    is_life: bool = False

    @property
    def bar(self) -> tuple[int, int]:
        """Where the smaller and the larger value fall along a bar, in percent."""
        low, high = sorted(
            max(0, min(100, 100 * each // (self.maximum or 1))) for each in (self.before, self.after)
        )
        return low, high


class Victim(Struct, frozen=True):
    """What a card with many targets says of one."""

    face: SeenFighter
    rolls: list[SeenRoll]
    changes: list[SeenChange]
    notes: list[Label]


class SeenCard(Struct, frozen=True):
    icon: str
    headline: Label
    actor: SeenFighter | None
    targets: list[SeenFighter]
    outcome: Label
    rolls: list[SeenRoll]
    figures: list[SeenFigure]
    notes: list[Label]
    changes: list[SeenChange]
    opens_round: bool

    @property
    def duel(self) -> list[SeenRoll]:
        return [roll for roll in self.rolls if not roll.minor]

    @property
    def has_own_dice(self) -> bool:
        return any(roll.typed for roll in self.rolls)

    @property
    def minor_rolls(self) -> list[SeenRoll]:
        return [roll for roll in self.rolls if roll.minor]

    def by_victim(self) -> tuple["SeenCard", list[Victim]]:
        """With many targets, a row for each, and the card without what the rows tell."""
        if len(self.targets) < MANY_TARGETS:
            return self, []
        rows = {each.id: Victim(each, [], [], []) for each in self.targets}
        rest = replace(self, targets=[], rolls=[], changes=[], notes=[])
        for roll in self.rolls:
            rows.get(roll.who.id, rest).rolls.append(roll)
        for change in self.changes:
            rows.get(change.who.id, rest).changes.append(change)
        for note in self.notes:
            values = note.values.values() if isinstance(note, Text) else ()
            about = [each.id for each in values if isinstance(each, SeenFighter) and each.id in rows]
            (rows[about[0]] if len(about) == 1 else rest).notes.append(note)
        return rest, [row for row in rows.values() if row.rolls or row.changes or row.notes]


def fighters_in(card: Card) -> set[str]:
    """Everyone that a card names or tells about."""
    labels: list[object] = [card.headline, card.outcome, *(note.text for note in card.notes)]
    ids = {card.actor, *card.targets, *(each.of for each in card.notes), *(each.of for each in card.figures)}
    for figure in card.figures:
        labels += [figure.label, figure.value, figure.working]
    for roll in card.rolls:
        ids |= {roll.who, *roll.against, *(modifier.of for modifier in roll.modifiers)}
        labels += [
            roll.label,
            roll.caption,
            roll.remark,
            *(each.label for each in roll.modifiers + roll.struck),
        ]
    return ids | set(mentions(labels))


def is_seen(lens: Lens, card: Card) -> bool:
    """The hidden and the fogged stay out of the log until they attack, as does what is done among them."""
    if lens.gm or card.secret:
        return lens.gm
    targets = [who for who in card.targets if who != card.actor]
    if card.actor and not lens.watches(card.actor):
        side = lens.identities[card.actor].side
        return any(lens.sees(who) and lens.identities[who].side != side for who in targets)
    return not targets or any(map(lens.sees, targets)) or lens.knows(card.actor)


def see_card(lens: Lens, card: Card) -> SeenCard:
    return SeenCard(
        icon=card.icon,
        headline=lens.text(card.headline),
        actor=lens.face(card.actor) if card.actor else None,
        targets=[lens.face(who) for who in card.targets if who != card.actor and lens.sees(who)],
        outcome=lens.text(card.outcome or ""),
        rolls=[_roll(lens, roll) for roll in card.rolls if _is_roll_seen(lens, roll, card.actor)],
        figures=list(see_figures(lens, card.figures, unnamed=card.actor)),
        notes=lens.notes(card.notes, unnamed=card.actor),
        changes=[
            SeenChange(
                lens.face(each.who),
                each.gauge.label,
                each.before,
                each.gauge.value,
                each.gauge.maximum,
                each.gauge.name == "hp",
            )
            for each in card.changes
            if lens.knows(each.who)
        ],
        opens_round=card.opens_round,
    )


def see_figures(lens: Lens, figures: list[Figure], *, unnamed: str = "") -> Iterator[SeenFigure]:
    for figure in figures:
        if lens.knows(figure.of) and (label := lens.whole(figure.label, unnamed=unnamed)) is not None:
            value = figure.value if isinstance(figure.value, int) else lens.text(figure.value)
            yield SeenFigure(label, value, lens.text(figure.working))


def _is_roll_seen(lens: Lens, roll: Roll, actor: str) -> bool:
    against = [who for who in roll.against if who != actor]
    if against == roll.against != [] and not any(map(lens.sees, against)):
        return False
    if lens.knows(roll.who):
        return True
    return (lens.sees(roll.who) or roll.who == actor) and not roll.fixed and not lens.secret_rolls


def _roll(lens: Lens, roll: Roll) -> SeenRoll:
    outside = (
        lens.face(roll.who),
        lens.text(roll.label),
        lens.text(roll.caption),
        roll.total,
        roll.minor,
        roll.typed,
        roll.under is not None,
    )
    if not lens.knows(roll.who):
        return SeenRoll(*outside)
    known = [modifier for modifier in roll.modifiers if lens.knows(modifier.of or roll.who)]
    terms = [_term(lens, modifier) for modifier in known]
    if merged := roll.bonus - sum(modifier.value for modifier in known):
        terms.append(Term(OPPOSITION, merged))
    terms += [
        _term(lens, modifier, struck=True)
        for modifier in roll.struck
        if lens.gm or (modifier.outdone and lens.knows(modifier.of or roll.who))
    ]
    key = roll.key if lens.gm else ""
    return SeenRoll(
        *outside, key, roll.faces, roll.sides, terms, lens.text(roll.remark or ""), roll.under, roll.handfuls
    )


def _term(lens: Lens, modifier: Modifier, *, struck: bool = False) -> Term:
    label = modifier.label
    is_named = isinstance(label, str) or label.secrecy is None or lens.learns(label.secrecy)
    name = modifier.name if lens.gm and not modifier.outdone else ""
    ability = modifier.ability if is_named else ""
    return Term(lens.text(label), modifier.value or modifier.outdone, name, struck, ability)
