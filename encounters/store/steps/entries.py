"""The log entries that a finished step leaves."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from encounters.models import Encounter, LogEntry
from encounters.store.loaded import LoadedFight
from encounters.visibility.cards import fighters_in, is_seen
from encounters.visibility.lens import Identity, Lens, identities_of
from rules.engine.play.play import FinishedStep
from rules.engine.values.cards import Card
from rules.engine.values.text import Text


class StoredEntry(Struct, omit_defaults=True):
    """A card, or the speaker of a narration, with how everyone in it was presented at the time."""

    cast: dict[str, Identity]
    card: Card | None = None
    speaker: str = ""
    secret_rolls: bool = False
    squad: list[Card] = []
    """The cards of a squad's turn, in place of `card`."""

    @property
    def cards(self) -> list[Card]:
        return [self.card] if self.card else self.squad


def announcement(encounter: Encounter, icon: str, headline: Text) -> LogEntry:
    """A card that belongs to no step, so that no undo strikes it out."""
    detail = msgspec.json.encode(StoredEntry({}, Card(icon, headline)))
    return LogEntry(kind=LogEntry.Kind.CARD, round=encounter.round, detail=detail)


def entries_of(loaded: LoadedFight, step: FinishedStep, prose: str = "") -> Iterator[LogEntry]:
    cast = identities_of(step.after)
    players = Lens(cast)
    when = {"round": step.after.round, "step": step.before.step}
    for narration in step.narrations:
        author = loaded.seats.get(int(narration.author)) if narration.author else None
        yield LogEntry(
            kind=LogEntry.Kind.NARRATION,
            words=narration.words,
            detail=msgspec.json.encode(
                StoredEntry({narration.who: cast[narration.who]}, speaker=narration.who)
            ),
            public=players.sees(narration.who),
            author=author,
            author_name=author.name if author else "",
            **when,
        )
    for cards in [step.cards] if step.squad and step.cards else ([card] for card in step.cards):
        stored = StoredEntry({who: cast[who] for card in cards for who in fighters_in(card) if who in cast})
        stored.card, stored.squad = (None, cards) if step.squad else (cards[0], [])
        stored.secret_rolls = loaded.campaign.secret_rolls
        public = any(is_seen(players, card) for card in cards)
        yield LogEntry(kind=LogEntry.Kind.CARD, detail=msgspec.json.encode(stored), public=public, **when)
    if prose:
        # Prose on a card that players do not see would tell them of it.
        public = not step.cards or any(is_seen(players, card) for card in step.cards)
        yield LogEntry(kind=LogEntry.Kind.NARRATION, words=prose, public=public, **when)


def round_told(encounter: Encounter) -> int:
    """The round that narration is about. A new one opens unasked, and counts once it is played in."""
    if encounter.round < 2:
        return encounter.round
    entries = encounter.entries.filter(round=encounter.round, undone=False).exclude(step=None)
    opened = entries.order_by("number").values_list("step", flat=True).first()
    played = encounter.checkpoints.filter(deliberate=True, edit=False, step__gte=opened or 0)
    return encounter.round if opened is None or played.exists() else encounter.round - 1
