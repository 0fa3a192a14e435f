"""The log entries that a finished step leaves."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from encounters.live.room import Room
from encounters.models import LogEntry
from encounters.secrecy.cards import cast_in, is_seen
from encounters.secrecy.lens import Billing, Lens, cast_of
from rules.engine.play.play import FinishedStep
from rules.engine.values.cards import Card


class Staged(Struct, omit_defaults=True):
    """A card, or the speaker of a narration, with how everyone in it was presented at the time."""

    cast: dict[str, Billing]
    card: Card | None = None
    speaker: str = ""
    secret_rolls: bool = False


def entries_of(room: Room, step: FinishedStep) -> Iterator[LogEntry]:
    cast = cast_of(step.after)
    players = Lens(cast)
    when = {"round": step.after.round, "step": step.before.step}
    for narration in step.narrations:
        author = room.seats.get(int(narration.author)) if narration.author else None
        yield LogEntry(
            kind=LogEntry.Kind.NARRATION,
            words=narration.words,
            detail=msgspec.json.encode(Staged({narration.who: cast[narration.who]}, speaker=narration.who)),
            public=players.sees(narration.who),
            author=author,
            author_name=author.name if author else "",
            **when,
        )
    for card in step.cards:
        staged = Staged({who: cast[who] for who in cast_in(card) if who in cast}, card)
        staged.secret_rolls = room.campaign.secret_rolls
        yield LogEntry(
            kind=LogEntry.Kind.CARD, detail=msgspec.json.encode(staged), public=is_seen(players, card), **when
        )
