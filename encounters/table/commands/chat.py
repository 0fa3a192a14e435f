"""Talk at the table: chat, narration, whispers and free rolls."""

import msgspec
from django.http import QueryDict

from encounters.access import Viewer
from encounters.campaigns.names import NAMES_OF_THE_GM
from encounters.live.room import Room
from encounters.live.sitting import Sitting, roll_die
from encounters.models import LogEntry
from encounters.table import typed
from rules.engine.values.expression import evaluate
from rules.engine.values.text import Label, Refusal, _

LONGEST_MESSAGE = 5000

Kind = LogEntry.Kind


def say(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    entry = LogEntry(
        kind=Kind.CHAT,
        round=sitting.encounter.round,
        words=typed.words(data, "message", LONGEST_MESSAGE),
        public=not data.get("secret"),
        author=viewer.seat,
        author_name=viewer.seat.name if viewer.seat else "",
    )
    with typed.beside("message"):
        if entry.words.startswith("/"):
            _obey(sitting, entry)
        if not entry.words and entry.kind != Kind.ROLL:
            raise Refusal(_("Write something first."))
    sitting.written.append(entry)


def _obey(sitting: Sitting, entry: LogEntry) -> None:
    command, *rest = entry.words.split(maxsplit=1)
    command, entry.words = command.lower(), "".join(rest)
    if command in {"/roll", "/r", "/gmroll", "/gr"}:
        entry.detail = msgspec.json.encode(evaluate(entry.words, roll_die, sitting.game.dice_words))
        entry.kind, entry.words = Kind.ROLL, ""
        entry.public &= command in {"/roll", "/r"}
    elif command in {"/w", "/whisper"}:
        _address(sitting, entry)
    elif command == "/me":
        entry.kind = Kind.NARRATION
    else:
        raise Refusal(_("“{command}” is not a command. Try /roll, /gmroll, /w or /me.", command=command[:40]))


def _address(sitting: Sitting, entry: LogEntry) -> None:
    """Find whom a whisper is for: the GM first, then the longest name that fits, as one may hold spaces."""
    seats = sorted(sitting.seats.values(), key=lambda seat: len(seat.name), reverse=True)
    for name, seat in (*((name, None) for name in NAMES_OF_THE_GM), *((each.name, each) for each in seats)):
        head, rest = entry.words[: len(name)], entry.words[len(name) :]
        if head.casefold() == name.casefold() and not rest[:1].strip():
            entry.words, entry.public = rest.strip(), False
            entry.recipient, entry.recipient_name = seat, seat.name if seat else ""
            entry.for_gm = seat is None or entry.author is None
            return
    names: list[Label] = [_("GM"), *(seat.name for seat in sitting.seats.values())]
    raise Refusal(_("Start a whisper with a name. At this table: {names}.", names=names))


def own_entry(room: Room, viewer: Viewer, uid: str) -> LogEntry:
    written = room.encounter.entries.filter(kind__in=[Kind.NARRATION, Kind.CHAT])
    own = written.filter(author=viewer.seat) if viewer.seat else written.filter(author_name="")
    entry = own.filter(uid=uid).first() if uid.isalnum() else None
    if entry is None:
        raise Refusal(_("Only its author can edit that."))
    return entry


def reword(sitting: Sitting, viewer: Viewer, data: QueryDict) -> None:
    entry = own_entry(sitting, viewer, str(data.get("entry", "")))
    if not (words := typed.words(data, "words", LONGEST_MESSAGE)):
        raise Refusal(_("Write something first."), "words")
    entry.words, entry.edited = words, True
    entry.save(update_fields=["words", "edited"])
    sitting.rewritten.append(entry)
