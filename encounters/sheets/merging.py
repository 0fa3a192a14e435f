"""A player's changes, laid over a sheet that has moved on since, as it does when loot is shared out."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from rules.engine.game import AnyGame
from rules.engine.values.schema import MAX_NUMBER
from rules.engine.values.text import Refusal, _

_ABSENT: Any = object()


def by_name(entries: Iterable[Any]) -> dict[tuple[str, int], Any]:
    """Namesakes are told apart by their order."""
    seen, found = Counter[str](), {}
    for entry in entries:
        found[entry.name, seen[entry.name]] = entry
        seen[entry.name] += 1
    return found


def merged(game: AnyGame, base: Any, mine: Any, theirs: Any) -> Any:
    """Where both changed a value, a count takes both changes, and anything else takes `mine`."""
    counts = {"experience", "quantity", "ammunition", "doses", *(game.gear.coins if game.gear else ())}
    try:
        return msgspec.convert(msgspec.to_builtins(_merge(base, mine, theirs, counts)), game.sheet_type)
    except msgspec.ValidationError:
        raise Refusal(_("These changes no longer fit the sheet, which has changed since.")) from None


def _merge(base: Any, mine: Any, theirs: Any, counts: Collection[str], name: object = "") -> Any:
    versions = base, mine, theirs
    if base in (mine, theirs):
        return theirs if mine == base else mine
    if name in counts and all(type(each) is int for each in versions):
        return max(0, min(MAX_NUMBER, theirs + mine - base))
    if all(isinstance(each, Struct) for each in versions):
        return _merge(asdict(base), asdict(mine), asdict(theirs), counts)
    if all(isinstance(each, dict) for each in versions):
        values = {
            key: _merge(base.get(key, _ABSENT), mine.get(key, _ABSENT), theirs.get(key, _ABSENT), counts, key)
            for key in mine | theirs
        }
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if not all(isinstance(each, list) for each in versions):
        return mine
    if all(hasattr(entry, "name") for each in versions for entry in each):
        return list(_merge(by_name(base), by_name(mine), by_name(theirs), counts).values())
    kept = [each for each in mine if each in theirs or each not in base]
    return kept + [each for each in theirs if each not in base and each not in mine]
