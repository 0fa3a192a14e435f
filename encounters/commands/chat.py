"""Talk at the table: chat, narration, whispers and free rolls."""

import msgspec
from django.http import QueryDict

from encounters.access import Viewer
from encounters.commands import checks
from encounters.models import LogEntry
from encounters.store.loaded import LoadedFight
from encounters.store.locked import LockedFight, roll_die
from encounters.store.seat_names import NAMES_OF_THE_GM
from encounters.store.steps.entries import StoredEntry, round_told
from encounters.text import typed
from encounters.visibility.lens import Identity, identities_of
from rules.engine.play.transfers import is_out_of_sight
from rules.engine.values.expression import evaluate
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Label, Refusal, _

MAX_MESSAGE_LENGTH = 5000

Kind = LogEntry.Kind
_EXTRA = "extra"
"""The id of a speaker who has no sheet."""


def say(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    entry = LogEntry(
        kind=Kind.CHAT,
        round=locked.encounter.round,
        words=typed.words(data, "message", MAX_MESSAGE_LENGTH),
        public=not data.get("secret"),
        author=viewer.seat,
        author_name=viewer.seat.name if viewer.seat else "",
    )
    speaker = typed.words(data, "speaker", MAX_NAME_LENGTH + 10)
    with typed.beside("message"):
        try:
            if entry.words.startswith("/"):
                _obey(locked, entry)
        except Refusal:
            # What is no dice expression may name a skill.
            secret = not entry.public
            if entry.kind == Kind.ROLL and checks.roll_named(
                locked, viewer, entry.words, speaker, secret=secret
            ):
                return
            raise
        if not entry.words and entry.kind != Kind.ROLL:
            raise Refusal(_("Write something first."))
    if entry.kind != Kind.ROLL and speaker:
        entry.detail = msgspec.json.encode(_spoken_by(locked, viewer, speaker))
    if entry.kind == Kind.NARRATION or (entry.kind == Kind.CHAT and viewer.is_gm and entry.detail):
        entry.round = round_told(locked.encounter)
    locked.written.append(entry)


def _spoken_by(locked: LockedFight, viewer: Viewer, speaker: str) -> StoredEntry:
    """A player gives the id of their character. The GM gives any name, and a fighter's keeps its mask."""
    fight = locked.play.fight
    if viewer.seat:
        if locked.players.get(speaker) != viewer.seat or speaker not in fight.fighters:
            raise Refusal(_("You can speak only as your own character."))
        return StoredEntry({speaker: identities_of(fight)[speaker]}, speaker=speaker)
    fighter = next((each for each in fight.present if each.name.casefold() == speaker.casefold()), None)
    if fighter is None:
        return StoredEntry({_EXTRA: Identity(speaker, "")}, speaker=_EXTRA)
    identity = identities_of(fight)[fighter.id]
    if locked.encounter.is_free_play and is_out_of_sight(fight, fighter):
        identity = msgspec.structs.replace(identity, hidden=True)
    return StoredEntry({fighter.id: identity}, speaker=fighter.id)


def _obey(locked: LockedFight, entry: LogEntry) -> None:
    command, *rest = entry.words.split(maxsplit=1)
    command, entry.words = command.lower(), "".join(rest)
    if command in {"/roll", "/r", "/gmroll", "/gr"}:
        entry.kind = Kind.ROLL
        entry.public &= command in {"/roll", "/r"}
        entry.detail = msgspec.json.encode(evaluate(entry.words, roll_die, locked.game.dice_words))
        entry.words = ""
    elif command in {"/w", "/whisper"}:
        _address(locked, entry)
    elif command == "/me":
        entry.kind = Kind.NARRATION
    else:
        raise Refusal(_("“{command}” is not a command. Try /roll, /gmroll, /w or /me.", command=command[:40]))


def _address(locked: LockedFight, entry: LogEntry) -> None:
    """Find whom a whisper is for: the GM first, then the longest name that fits, as one may hold spaces."""
    seats = sorted(locked.seats.values(), key=lambda seat: len(seat.name), reverse=True)
    for name, seat in (*((name, None) for name in NAMES_OF_THE_GM), *((each.name, each) for each in seats)):
        head, rest = entry.words[: len(name)], entry.words[len(name) :]
        if head.casefold() == name.casefold() and not rest[:1].strip():
            entry.words, entry.public = rest.strip(), False
            entry.recipient, entry.recipient_name = seat, seat.name if seat else ""
            entry.for_gm = seat is None or entry.author is None
            return
    names: list[Label] = [_("GM"), *(seat.name for seat in locked.seats.values())]
    raise Refusal(_("Start a whisper with a name. At this table: {names}.", names=names))


def own_entry(loaded: LoadedFight, viewer: Viewer, uid: str) -> LogEntry:
    written = loaded.encounter.entries.filter(kind__in=[Kind.NARRATION, Kind.CHAT])
    own = written.filter(author=viewer.seat) if viewer.seat else written.filter(author_name="")
    entry = own.filter(uid=uid).first() if uid.isalnum() else None
    if entry is None:
        raise Refusal(_("Only its author can edit that."))
    return entry


def reword(locked: LockedFight, viewer: Viewer, data: QueryDict) -> None:
    entry = own_entry(locked, viewer, str(data.get("entry", "")))
    if not (words := typed.words(data, "words", MAX_MESSAGE_LENGTH)):
        raise Refusal(_("Write something first."), "words")
    entry.words, entry.edited = words, True
    entry.save(update_fields=["words", "edited"])
    locked.rewritten.append(entry)
