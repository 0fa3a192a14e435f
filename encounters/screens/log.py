"""The combat log as one viewer may read it."""

from collections.abc import Sequence

import msgspec
from django.db.models import Q, QuerySet
from msgspec import Struct
from msgspec.structs import replace

from encounters.access import Viewer
from encounters.models import Encounter, LogEntry
from encounters.screens import squads
from encounters.screens.rendering import Part
from encounters.store.loaded import Snapshot
from encounters.store.steps.entries import StoredEntry
from encounters.visibility.cards import SeenCard, is_seen, see_card
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.values.expression import FreeRoll
from rules.engine.values.text import Label

PAGE = 50
MAX_REFETCHED = 1000
LONG_WORKING = 8
"""In rolls."""


class Line(Struct):
    uid: str
    kind: str
    words: str
    author: str
    author_seat: int | None
    recipient: str
    private: bool
    to_gm: bool
    undone: bool
    edited: bool
    card: SeenCard | None = None
    speaker: SeenFighter | None = None
    roll: FreeRoll | None = None
    rows: list["Line"] = []
    """What a squad's entry unfolds into."""
    deferred: bool = False

    @property
    def headline(self) -> Label:
        return squads.headline([row.card for row in self.rows if row.card])

    @property
    def unfolded(self) -> list["Line"]:
        """As an export tells it, with a line for each card."""
        return [replace(row, undone=self.undone) for row in self.rows] or [self]


class Page(Struct):
    lines: list[Line]
    earlier: str
    """The query that fetches the entries before these, if there are any."""


def readable(encounter: Encounter, viewer: Viewer) -> QuerySet[LogEntry]:
    """Only as far as the state that `encounter` was read in, since what follows will be pushed."""
    return known_to(encounter.entries.filter(number__lte=encounter.entry_count), viewer)


def known_to(entries: QuerySet[LogEntry], viewer: Viewer) -> QuerySet[LogEntry]:
    if viewer.is_gm:
        return entries.filter(for_gm=True)
    private = Q(author=viewer.seat) | Q(recipient=viewer.seat) if viewer.seat else Q()
    return entries.filter(Q(public=True) | private)


def number_of(entries: QuerySet[LogEntry], uid: str) -> int | None:
    return entries.filter(uid=uid).values_list("number", flat=True).first() if uid.isalnum() else None


def page(entries: QuerySet[LogEntry], lens: Lens, size: int = PAGE, query: str = "") -> Page:
    latest = list(entries.order_by("-number")[: size + 1])
    shown = latest[:size][::-1]
    return Page(
        [line(entry, lens) for entry in shown], f"{query}before={shown[0].uid}" if len(latest) > size else ""
    )


def line(entry: LogEntry, lens: Lens) -> Line:
    shown = Line(
        uid=entry.uid,
        kind=entry.kind,
        words=entry.words,
        author=entry.author_name,
        author_seat=entry.author_id,
        recipient=entry.recipient_name,
        private=not entry.public,
        to_gm=not entry.public and bool(entry.author_name) and not entry.recipient_name,
        undone=entry.undone,
        edited=entry.edited,
    )
    if entry.kind == LogEntry.Kind.ROLL:
        shown.roll = msgspec.json.decode(bytes(entry.detail), type=FreeRoll)
    elif entry.detail:
        stored = msgspec.json.decode(bytes(entry.detail), type=StoredEntry)
        lens = lens.shared().as_of(stored.cast, secret_rolls=stored.secret_rolls)
        shown.card = see_card(lens, stored.card) if stored.card else None
        shown.speaker = lens.face(stored.speaker) if stored.speaker else None
        shown.rows = [
            replace(shown, card=see_card(lens, card), private=not public, undone=False)
            for card in stored.squad
            if (public := is_seen(Lens(stored.cast), card)) or lens.gm
        ]
    return shown


def abridged(lines: list[Line]) -> list[Line]:
    """For a live page, which fetches a long working only if it is unfolded."""
    for each in lines:
        each.deferred = bool(each.rows) or len(each.card.rolls if each.card else ()) > LONG_WORKING
    return lines


def news(
    snapshot: Snapshot, viewer: Viewer, written: Sequence[LogEntry], rewritten: Sequence[LogEntry]
) -> list[Part]:
    """What a command adds to, and changes in, the log of one stream."""

    if not any(_is_on_stream(entry, viewer) for entry in (*written, *rewritten)):
        return []

    def lines(entries: Sequence[LogEntry]) -> list[Line]:
        return abridged(
            [line(each, snapshot.lens(viewer)) for each in entries if _is_on_stream(each, viewer)]
        )

    parts = [Part(f"entry-{each.uid}", "entry", each) for each in lines(rewritten)]
    if added := lines(written):
        parts.append(Part("entries", "entries", added, appended=True))
    return parts


def _is_on_stream(entry: LogEntry, viewer: Viewer) -> bool:
    if viewer.seat:
        return not entry.public and viewer.seat.pk in {entry.author_id, entry.recipient_id}
    return entry.for_gm if viewer.is_gm else entry.public
