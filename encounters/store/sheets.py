"""Sheet versions. They never change, so each process reads one from the database only once."""

from collections.abc import Callable, Iterable

import msgspec

from encounters.models import Encounter, StoredSheet
from rules.engine.abilities.library import Library, is_library
from rules.engine.game import AnyGame
from rules.engine.play.upgrades import CHARACTER
from rules.engine.state.fighter import SheetVersion

MAX_CACHED = 20_000

_cached: dict[str, SheetVersion] = {}


def finder(encounter: Encounter) -> Callable[[str], SheetVersion]:
    def find(key: str) -> SheetVersion:
        return _cached.get(key) or _read_all(encounter)[key]

    return find


def store(encounter: Encounter, versions: Iterable[SheetVersion]) -> None:
    rows = [StoredSheet(encounter=encounter, key=version.key, sheet=version.json) for version in versions]
    StoredSheet.objects.bulk_create(rows, ignore_conflicts=True)


def read(game: AnyGame, stored: bytes | memoryview, version: int) -> SheetVersion:
    if is_library(stored):
        return SheetVersion(msgspec.json.decode(stored, type=Library))
    character = CHARACTER.upgrade({"sheet": msgspec.json.decode(stored), "start": {}}, version, game.id)
    return SheetVersion(msgspec.convert(character["sheet"], game.sheet_type))


def _read_all(encounter: Encounter) -> dict[str, SheetVersion]:
    versions = {}
    for key, stored, version in encounter.sheets.values_list("key", "sheet", "format"):
        versions[key] = read(encounter.campaign.game, stored, version)
        # A later release may encode the same sheet differently, and checkpoints must still find it.
        versions[key].key = key
    if len(_cached) > MAX_CACHED:
        _cached.clear()
    _cached.update(versions)
    return versions
