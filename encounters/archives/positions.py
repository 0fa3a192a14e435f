"""Positions hold seat ids, as the authors of answers, so they change on the way out and on the way in."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from encounters.models import Checkpoint, Encounter
from rules.engine.play.play import Position
from rules.engine.state.ledger import Answer, Entry, SentBack

HOLDERS = (Encounter, Checkpoint)
"""The models that have a `position`."""


def reseat(stored: bytes, seats: Mapping[int, int]) -> bytes:
    """The author of a seat that has been removed becomes the GM, which is how the log takes it too."""
    authors = {str(old): str(new) for old, new in seats.items()}

    def moved(entry: Entry) -> Entry:
        if isinstance(entry, SentBack) and entry.earlier:
            return replace(entry, earlier=moved(entry.earlier))
        return replace(entry, author=authors.get(entry.author, "")) if isinstance(entry, Answer) else entry

    position = msgspec.json.decode(stored, type=Position)
    position.ledger = {key: moved(entry) for key, entry in position.ledger.items()}
    return msgspec.json.encode(position)
