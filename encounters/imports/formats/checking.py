"""A draft is held to everything that the sheet editor would hold it to."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from encounters.imports.formats.decoding import clean
from encounters.sheets.abilities import AbilityNames
from encounters.sheets.controls import MAX_ROWS, most_rows
from encounters.sheets.specs import specs_of
from rules.engine.game import AnyGame
from rules.engine.importers.reader import Draft
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Refusal, Text, _
from rules.engine.values.validation import convert
from rules.engine.values.words import tidy

_UNSTORABLE = re.compile(r"[\ud800-\udfff]")
_DEEPEST = 12


def check(game: AnyGame, draft: Draft) -> Draft:
    name = " ".join(storable(draft.name).split())
    draft.name = tidy(name) or "?"
    if not name:
        draft.warn(_("It has no name: give it one."))
    elif len(name) > MAX_NAME_LENGTH:
        draft.warn(_("Its name is cut to {n} characters.", n=MAX_NAME_LENGTH))
    try:
        draft.sheet = _record(draft.sheet, game.sheet_type)
        if listed := draft.sheet.get("abilities"):
            draft.sheet["abilities"] = list(map(AbilityNames(game).stored, listed))
        draft.start = _record(draft.start, game.start_type)
    except Refusal as refusal:
        raise Refusal(_("“{name}”: {reason}", name=draft.name, reason=refusal.reason)) from None
    draft.warnings = [storable(warning) for warning in draft.warnings]
    return draft


def _record(values: dict[str, Any], shape: type[Struct]) -> Any:
    limits = {spec.name: most_rows(spec) for spec in specs_of(shape)}
    values = {storable(name): storable(each, 1, limits.get(name, MAX_ROWS)) for name, each in values.items()}
    return _as_given(convert(values, shape, strict=False), values)


def _as_given(value: Any, given: Any) -> Any:
    """With each figure that was read, even one that happens to be the default."""
    if isinstance(value, Struct) and isinstance(given, dict):
        fields, changed = msgspec.structs.asdict(value), msgspec.to_builtins(value)
        kept = (name for name in fields if given.get(name) not in (None, [], {}) or name in changed)
        return {name: _as_given(fields[name], given.get(name)) for name in kept}
    if isinstance(value, list) and isinstance(given, list):
        return [_as_given(*pair) for pair in zip(value, given, strict=True)]
    return msgspec.to_builtins(value)


def storable(value: Any, depth: int = 0, most: int = MAX_ROWS) -> Any:
    """JSON can spell characters that no database or page can hold."""
    if isinstance(value, str):
        return value if value.isascii() and value.isprintable() else clean(_UNSTORABLE.sub("", value))
    if isinstance(value, Text):
        return Text(value.key, storable(value.values), value.plural)
    if not isinstance(value, dict | list):
        return value
    if len(value) > most or depth > _DEEPEST:
        raise Refusal(_("a list has more than {n} entries, or is nested too deep.", n=most))
    if isinstance(value, list):
        return [storable(each, depth + 1) for each in value]
    return {storable(name): storable(each, depth + 1) for name, each in value.items()}
