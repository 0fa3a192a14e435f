"""The record of the step being played: its cards, and what the GM has ruled about it."""

from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from rules.engine.state.fighter import AnyFighter
from rules.engine.state.in_hand import AttackInHand
from rules.engine.state.ledger import Entry, Ledger
from rules.engine.values.cards import Card, Change, Gauge
from rules.engine.values.text import Text

EntryT = TypeVar("EntryT", bound=Entry)


class Fighters(Protocol):
    """The part of `Fight` that a record reads."""

    def __getitem__(self, fighter_id: str) -> AnyFighter: ...

    def gauges(self, fighter_id: str) -> list[Gauge]: ...


@dataclass(frozen=True, slots=True)
class Verdict:
    """A result that the rules propose and the GM may override."""

    key: str
    label: Text
    proposed: bool | int
    value: bool | int
    actor: str = ""
    """Whose card it is on."""


@dataclass(slots=True)
class StepRecord:
    ledger: Ledger = field(default_factory=dict)
    consulted: set[str] = field(default_factory=set)
    cards: list[Card] = field(default_factory=list)
    opening: Card | None = None
    """The first judged card as it was opened: all that players learn before the GM confirms."""
    verdicts: list[Verdict] = field(default_factory=list)
    announced: list[str] | None = None
    """The round's order, if this step set it."""
    judged: bool = False
    watched: bool = True
    """False if nobody will read the cards, as in a simulation."""
    attack: AttackInHand | None = None
    depth: int = 0
    """How many triggers are under way."""
    reading: set[tuple[str, tuple[str, ...]]] = field(default_factory=set)
    """The statistics being added up, with whose they are."""
    _gauges_before: dict[str, list[Gauge]] = field(default_factory=dict)
    _last_card: dict[str, Card] = field(default_factory=dict)

    @property
    def actor(self) -> str:
        """Whose card is the latest."""
        return self.cards[-1].actor if self.cards else ""

    def entry(self, key: str, kind: type[EntryT]) -> EntryT | None:
        self.consulted.add(key)
        entry = self.ledger.get(key)
        return entry if isinstance(entry, kind) else None

    def open(self, fight: Fighters, card: Card, *, judged: bool) -> None:
        self.cards.append(card)
        if not self.watched:
            return
        if judged and (self.opening is None or _goes_unnoticed(fight, self.opening)):
            self.opening = Card(card.icon, card.headline, card.actor, card.targets)
        self.judged |= judged
        for who in filter(None, (card.actor, *card.targets)):
            self._last_card[who] = card
            if who not in self._gauges_before:
                self._gauges_before[who] = fight.gauges(who)

    def close(self, fight: Fighters) -> None:
        """Write each changed gauge, before and after, on the last card about its owner."""
        for who, card in self._last_card.items():
            self.settle(fight, who, card)

    def settle(self, fight: Fighters, who: str, card: Card) -> None:
        """Write a fighter's changes so far on the card that caused them, if it may not be the last."""
        if who not in self._gauges_before:
            return
        before = {gauge.name: gauge.value for gauge in self._gauges_before[who]}
        self._gauges_before[who] = gauges = fight.gauges(who)
        card.changes.extend(
            Change(who, before[gauge.name], gauge)
            for gauge in gauges
            if before.get(gauge.name, gauge.value) != gauge.value
        )


def _goes_unnoticed(fight: Fighters, card: Card) -> bool:
    """Such a card gives way to the next, or its place would tell players that someone hidden acts too."""
    return bool(card.actor) and fight[card.actor].hidden and not card.targets
