"""Reads a whole campaign file as the table would, before anything is stored."""

import io
import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeVar

import msgspec
from django.db.models import Model
from msgspec import Meta
from PIL import Image

from encounters.archives.reading import Archive, located
from encounters.archives.tables import Row, Table
from encounters.exports.paragraphs import paragraph
from encounters.models import (
    MAX_SEATS,
    BattleMap,
    Campaign,
    Character,
    Checkpoint,
    Closing,
    CustomAbility,
    Encounter,
    LibraryMap,
    LogEntry,
    Note,
    Portrait,
    Seat,
    StoredSheet,
    Submission,
)
from encounters.models.notes import MAX_NOTE_LENGTH
from encounters.screens import log
from encounters.store import sheets
from encounters.store.maps.plans import Plan
from encounters.text.translator import Translator
from encounters.visibility.lens import Lens
from rules.engine.abilities.checking import MAX_ABILITIES, TOO_MANY, read_abilities, read_ability
from rules.engine.abilities.library import Library
from rules.engine.board.building import MAX_DRAWN_LENGTH
from rules.engine.game import AnyGame
from rules.engine.play import calls, checkpoint
from rules.engine.play.play import Position
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import SheetVersion
from rules.engine.state.terrain import Terrain
from rules.engine.values.geometry import length
from rules.engine.values.text import Refusal, _
from rules.registry import GAMES

T = TypeVar("T")

MAX_ROUNDS = 100_000
_UID = re.compile("[0-9A-Za-z]{1,24}")
_AWAITED = dict[str, tuple[str, Annotated[int, Meta(ge=0, le=2**33)]]]

PICTURE_FIELDS = {"image", "picture", "webp"}
"""A binary field with one of these names holds a picture."""
MAX_PIXELS = 50_000_000


def check(archive: Archive) -> None:
    checker = _Checker()
    # A fight cannot be read without its sheets and maps, nor a character placed without its fight.
    first: list[type[Model]] = [Campaign, StoredSheet, BattleMap, Encounter]
    tables = {table.model: table for table in archive.tables}
    for table in (*map(tables.pop, first), *tables.values()):
        for number, row in enumerate(archive.rows(table), 1):
            with located(table, number):
                checker.check(table, number, row)


def _require(holds: object, field: str) -> None:
    if not holds:
        raise Refusal(_("“{field}” does not agree with the rest of the file.", field=field))


def _find(known: dict[str, T], field: str, key: str) -> T:
    _require(key in known, field)
    return known[key]


def _check_picture(data: bytes) -> None:
    try:
        with Image.open(io.BytesIO(data), formats=("WEBP", "PNG", "JPEG")) as image:
            if image.width * image.height <= MAX_PIXELS:
                image.load()
                return
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        pass
    raise Refusal(_("Its picture is damaged, or too large."))


class _Checker:
    game: AnyGame
    options: Any

    def __init__(self) -> None:
        self.sheets = defaultdict[int, dict[str, SheetVersion]](dict)
        self.terrains = defaultdict[int, dict[str, Terrain]](dict)
        self.ability_ids: set[str] = set()
        self.steps: dict[int, int] = {}
        self.entry_counts: dict[int, int] = {}
        self.fighting: dict[int, set[str]] = {}
        self.checks: dict[type[Model], Callable[[Any, Row, int], None]] = {
            Campaign: self._campaign,
            Seat: self._seat,
            Character: self._character,
            StoredSheet: self._sheet,
            CustomAbility: self._ability,
            Portrait: self._portrait,
            BattleMap: self._map,
            Encounter: self._encounter,
            Checkpoint: self._checkpoint,
            Closing: self._closing,
            LogEntry: self._entry,
            LibraryMap: self._library_map,
            Note: self._note,
            Submission: self._submission,
        }

    def check(self, table: Table, number: int, row: Row) -> None:
        """Any other model checks itself in `clean`, where it has its own fields but no related rows."""
        instance = table.model(**{field.name: row[field.name] for field in table.values})
        instance.clean()
        for name in PICTURE_FIELDS & row.keys():
            if isinstance(row[name], bytes) and row[name]:
                _check_picture(row[name])
        if table.model in self.checks:
            self.checks[table.model](instance, row, number)

    def _campaign(self, campaign: Campaign, row: Row, number: int) -> None:
        if campaign.system not in GAMES:
            raise Refusal(_("This server does not have the game “{game}”.", game=campaign.system))
        _require(campaign.name.strip(), "name")
        self.game, self.options = campaign.game, campaign.read_options()

    def _seat(self, seat: Seat, row: Row, number: int) -> None:
        if number > MAX_SEATS:
            raise Refusal(_("A campaign has at most {n} seats.", n=MAX_SEATS))
        _require(seat.name.strip(), "name")

    def _character(self, character: Character, row: Row, number: int) -> None:
        sheet = msgspec.convert(character.sheet, self.game.sheet_type)
        self.game.enter(sheet, msgspec.convert(character.start, self.game.start_type))
        self.game.derived(sheet, self.options)
        _require(character.name.strip(), "name")
        _require(_UID.fullmatch(character.uid), "uid")
        _require(not row["encounter"] or character.uid in self.fighting[row["encounter"]], "encounter")

    def _ability(self, stored: CustomAbility, row: Row, number: int) -> None:
        if number > MAX_ABILITIES:
            raise Refusal(TOO_MANY)
        self.ability_ids.add(read_ability(self.game.abilities, stored.definition).id)
        _require(len(self.ability_ids) == number, "definition")

    def _sheet(self, stored: StoredSheet, row: Row, number: int) -> None:
        version = sheets.read(self.game, row["sheet"], stored.format)
        version.json = row["sheet"]
        if isinstance(version.sheet, Library):
            read_abilities(self.game.abilities, msgspec.json.decode(row["sheet"])["library"])
        # Sheets are cached by key for the whole server, so a false key would change other people's fights.
        _require(version.key == stored.key, "key")
        self.sheets[row["encounter"]][stored.key] = version

    def _portrait(self, portrait: Portrait, row: Row, number: int) -> None:
        _require(_UID.fullmatch(portrait.digest), "digest")

    def _map(self, stored: BattleMap, row: Row, number: int) -> None:
        plan = msgspec.json.decode(row["plan"], type=Plan)
        _require(_UID.fullmatch(stored.key), "key")
        self.terrains[row["encounter"]][stored.key] = Terrain(stored.key, plan.columns, plan.rows, [], [])

    def _library_map(self, kept: LibraryMap, row: Row, number: int) -> None:
        msgspec.json.decode(row["plan"], type=Plan)

    def _note(self, note: Note, row: Row, number: int) -> None:
        _require(_UID.fullmatch(note.uid), "uid")
        _require(len(note.text) <= MAX_NOTE_LENGTH, "text")

    def _submission(self, submission: Submission, row: Row, number: int) -> None:
        _require(_UID.fullmatch(submission.uid), "uid")
        _require(row["character"] or submission.name.strip(), "name")
        for side in ("before", "after"):
            sheet = sheets.read(self.game, row[side], submission.format).sheet
            _require(not isinstance(sheet, Library), side)
            self.game.derived(sheet, self.options)

    def _encounter(self, encounter: Encounter, row: Row, number: int) -> None:
        position = msgspec.json.decode(row["position"], type=Position)
        fight = self._fight(bytes(position.checkpoint), number)
        _require(encounter.round == fight.round, "round")
        _require(encounter.first_step <= position.step < 2**30, "first_step")
        msgspec.convert(encounter.awaited, _AWAITED)
        msgspec.convert(encounter.party, dict[str, str])
        self.steps[number], self.entry_counts[number] = position.step, encounter.entry_count
        self.fighting[number] = set(fight.fighters)

    def _checkpoint(self, stored: Checkpoint, row: Row, number: int) -> None:
        position = msgspec.json.decode(row["position"], type=Position)
        self._fight(bytes(position.checkpoint), row["encounter"])
        _require(position.step == stored.step < self.steps[row["encounter"]], "step")

    def _closing(self, closing: Closing, row: Row, number: int) -> None:
        # Its map may have been discarded since, and totals do not need it.
        fight = self._fight(row["checkpoint"], row["encounter"], mapped=False)
        _require(fight.round == closing.round, "round")

    def _entry(self, entry: LogEntry, row: Row, number: int) -> None:
        _require(0 < entry.number <= self.entry_counts[row["encounter"]], "number")
        _require(_UID.fullmatch(entry.uid), "uid")
        for gm in (False, True):
            for line in log.line(entry, Lens({}, gm)).unfolded:
                paragraph(Translator(self.game, "en"), line)
        _require((line.card is not None) == (entry.kind == LogEntry.Kind.CARD), "kind")

    def _fight(self, saved: bytes, encounter: int, *, mapped: bool = True) -> AnyFight:
        versions = partial(_find, self.sheets[encounter], "version")
        terrains = partial(_find, self.terrains[encounter], "terrain") if mapped else None
        fight = checkpoint.load(self.game, saved, versions, terrains)
        _require(0 <= fight.round <= MAX_ROUNDS, "round")
        _require(all(map(_UID.fullmatch, fight.fighters)), "fighters")
        _require(not fight.library or isinstance(fight.library.sheet, Library), "library")
        _require(not any(isinstance(each.sheet, Library) for each in fight.fighters.values()), "version")
        _require(all(slot.who in fight.fighters for slot in self.game.slots(fight)), "agenda")
        _require(all(effect.on in fight.fighters for effect in fight.effects), "effects")
        for fighter in fight.fighters.values():
            _require(fighter.active or fighter.status.state in self.game.states, "state")
        for call in fight.calls:
            for fighter in calls.awaited(fight, call):
                self.game.checks.check(fight, fighter, call.asks_of(fighter.id)[0])
        if fight.board:
            layout, cells = fight.board.layout, fight.board.terrain.columns * fight.board.terrain.rows
            for fog in filter(None, (layout.fog, layout.out_of_sight, layout.covered)):
                _require(len(zlib.decompressobj().decompress(fog, cells + 1)) == cells, "fog")
            _require(
                sum(length(each.line) for each in layout.walls.values() if each) <= MAX_DRAWN_LENGTH, "walls"
            )
        return fight
