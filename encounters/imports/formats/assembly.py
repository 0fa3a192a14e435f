"""From the cells of one row to a sheet."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from encounters.imports.formats.columns import Column, address, is_list, members
from encounters.sheets.specs import Spec
from rules.engine.values.words import key


def assemble(specs: Sequence[Spec], cells: Sequence[tuple[Column, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for column, value in cells:
        _store(values, column, value)
    return _with_references(specs, _with_lists(specs, values))


def _store(values: dict[Any, Any], column: Column, value: Any) -> None:
    *path, last = (part for step in address(column) for part in step if part is not None)
    for part in path:
        values = values.setdefault(part, {})
    if column[-1].spec.names_abilities:
        value = values.get(last, []) + value
    values[last] = values.get(last, {}) | value if isinstance(value, dict) else value


def _with_lists(specs: Sequence[Spec], values: dict[str, Any]) -> dict[str, Any]:
    """Entries were stored by their number, which may have gaps."""
    for spec in specs:
        if (value := values.get(spec.name)) is not None and is_list(spec):
            values[spec.name] = [_with_lists(members(spec), value[place]) for place in sorted(value)]
        elif value is not None and members(spec):
            _with_lists(members(spec), value)
    return values


def _with_references(specs: Sequence[Spec], sheet: dict[str, Any]) -> dict[str, Any]:
    """An entry that names another, as a weapon names its skill, may spell it in another case."""
    entries = [
        entry
        for value in sheet.values()
        if isinstance(value, list)
        for entry in value
        if isinstance(entry, dict)
    ]
    tables = (sheet.get(spec.name) for spec in specs if not members(spec))
    names = [name for table in tables if isinstance(table, dict) for name in table]
    names += [entry["name"] for entry in entries if "name" in entry]
    spellings = {key(name): name for name in names}
    for spec in filter(is_list, specs):
        free = [each.name for each in members(spec) if each.name != "name" and not each.choices]
        for entry, field in product(sheet.get(spec.name, ()), free):
            if isinstance(value := entry.get(field), str) and value not in names:
                entry[field] = spellings.get(key(value), value)
    return sheet
