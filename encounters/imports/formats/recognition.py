"""Tells which format a file is in, and reads it whole or not at all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from encounters.imports.formats import documents, sources, tables, workbooks
from encounters.imports.formats.checking import check, storable
from encounters.imports.formats.columns import Headers
from encounters.imports.formats.decoding import decode
from rules.engine.game import AnyGame
from rules.engine.importers.reader import MAX_SHEETS, Draft, Reader, check_count
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, Text, _
from rules.engine.values.words import tidy
from rules.registry import GAMES

MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 2**20
TOO_HEAVY = _("One import is at most {n} MB. Split this one.", n=MAX_MEGABYTES)
TABLE = _("A table (CSV or XLSX), one character a row")
OWN = _("Riposte’s own JSON")

_GLANCE = 100_000


@dataclass
class Reading:
    drafts: list[Draft] = field(default_factory=list)
    formats: list[Text] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)
    """About the file, where a draft's are about one character."""


def formats_of(game: AnyGame) -> list[Text]:
    return [*(reader.name for reader in game.readers), TABLE, OWN]


def read(game: AnyGame, data: bytes) -> Reading:
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_HEAVY)
    reading, drafts = Reading(), []
    try:
        for name, draft in _drafts(game, data, reading.warnings):
            drafts.append(draft)
            check_count(len(drafts))
            if name not in reading.formats:
                reading.formats.append(name)
        reading.drafts = [check(game, draft) for draft in drafts]
    except Refusal as refusal:
        raise Refusal(storable(refusal.reason)) from None
    reading.warnings = [storable(warning) for warning in reading.warnings]
    return reading


def _drafts(game: AnyGame, data: bytes, warnings: list[Text]) -> Iterator[tuple[Text, Draft]]:
    if workbooks.is_archive(data):
        return _workbook(game, data, warnings)
    text = decode(data, warnings)
    if not text.strip():
        raise Refusal(_("There is nothing in it."))
    document = documents.json_in(text)
    return _json(game, document, warnings) if document else _text(game, text, warnings)


def _workbook(game: AnyGame, data: bytes, warnings: list[Text]) -> Iterator[tuple[Text, Draft]]:
    headers, found = Headers(game), False
    for title, rows in workbooks.worksheets(data):
        try:
            drafts = list(tables.read_rows(headers, rows, warnings, on_a_grid=True))
        except Refusal as refusal:
            raise Refusal(_("“{name}”: {reason}", name=tidy(title), reason=refusal.reason)) from None
        if rows and not drafts:
            warnings.append(
                _("The worksheet “{name}” has no characters, so it is left out.", name=tidy(title))
            )
        found = found or bool(drafts)
        yield from ((TABLE, draft) for draft in drafts)
    if not found:
        raise Refusal(_("No worksheet has characters under a header with a column “Name”."))


def _first(readers: Iterable[Reader], source: Json) -> list[tuple[Text, Draft]]:
    readings = ([(reader.name, draft) for draft in reader.read(source)] for reader in readers)
    return next(filter(None, readings), [])


def _json(game: AnyGame, text: str, warnings: list[Text]) -> Iterator[tuple[Text, Draft]]:
    readers = [Reader(OWN, partial(documents.read_own, game)), *(each for each in game.readers if each.json)]
    number, skipped = 0, []
    for number, entry in enumerate(documents.objects(text), 1):
        check_count(number)
        try:
            drafts = _first(readers, entry)
        except Refusal as refusal:
            raise (
                refusal if number == 1 else Refusal(_("Entry {n}: {reason}", n=number, reason=refusal.reason))
            ) from None
        if not drafts:
            skipped.append(entry)
            warnings.append(_("Entry {n} is not a character, so it is left out.", n=number))
        sources.of_json(entry, [draft for name, draft in drafts if name != OWN])
        yield from drafts
    if len(skipped) == number:
        raise _unrecognised(game, next(iter(skipped), None), json=True)


def _text(game: AnyGame, text: str, warnings: list[Text]) -> Iterator[tuple[Text, Draft]]:
    headers, readers = Headers(game), [each for each in game.readers if not each.json]
    separator, named = tables.find_separator(headers, text)
    # Without a column for names, what looked like a header may be a line of prose.
    drafts = [] if named else _first(readers, text)
    if drafts:
        sources.of_text(text, [draft for _name, draft in drafts])
    if separator and not drafts:
        rows = tables.read_rows(headers, tables.split(text, separator), warnings)
        drafts = [(TABLE, draft) for draft in islice(rows, MAX_SHEETS + 1)]
        if not drafts:
            raise Refusal(_("The table has a header, but no character under it."))
    if not drafts:
        raise _unrecognised(game, text[:_GLANCE], json=False)
    yield from drafts


def _unrecognised(game: AnyGame, source: Json, *, json: bool) -> Refusal:
    for other in GAMES.values():
        try:
            if other is not game and _first((each for each in other.readers if each.json == json), source):
                return Refusal(_("This looks like characters of another game: {game}.", game=other.name))
        except Refusal:
            continue
    formats = [_("“{name}”", name=name) for name in formats_of(game)]
    return Refusal(
        _("No character was recognised. The formats for this game are {formats}.", formats=formats)
    )
