"""A table to fill in: a game's columns, with its sample characters as examples."""

import csv
import io
from collections.abc import Iterator
from typing import Any

import msgspec
import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from encounters.imports.formats import cells
from encounters.imports.formats.columns import Column, Step, is_list, members, roots, title
from encounters.sheets.specs import Spec
from encounters.text.translator import Translator
from rules.engine.game import AnyGame
from rules.engine.sample import in_words


def _examples(game: AnyGame, language: str) -> list[dict[str, Any]]:
    say, roles = (
        Translator(game, language).say,
        ("ennemi", "joueur") if language == "fr" else ("enemy", "player"),
    )
    picks = {each.player: each for each in reversed(game.sample.characters)}
    examples = []
    for player, sample in sorted(picks.items(), reverse=True):
        sheet = msgspec.convert(in_words(sample.sheet, say), game.sheet_type)
        numbers = {name: value for name, value in msgspec.structs.asdict(sheet).items() if type(value) is int}
        given = {
            spec.name: numbers[spec.name] for spec in roots(game) if spec.name in numbers and not spec.folded
        }
        examples.append(
            {"name": say(sample.name), "role": roles[player], **given, **msgspec.to_builtins(sheet)}
        )
    return examples


def _columns(
    specs: tuple[Spec, ...], records: list[Any], above: Column = ()
) -> Iterator[tuple[Column, list[Any]]]:
    """Those that an example fills, and of the others those that a form shows without being unfolded."""
    for spec in specs:
        values = [(record or {}).get(spec.name) for record in records]
        if above and spec.choices and not spec.folded and isinstance(spec.default, str):
            # Left empty, an entry's choice would be guessed from its name.
            values = [
                record and (value or spec.default) for record, value in zip(records, values, strict=True)
            ]
        if spec.folded and not any(values):
            continue
        if is_list(spec):
            for place in range(max(1, *(len(value or ()) for value in values))):
                entries = [value[place] if value and place < len(value) else None for value in values]
                yield from _columns(members(spec), entries, (*above, Step(spec, place + 1)))
        elif members(spec):
            yield from _columns(members(spec), values, (*above, Step(spec)))
        else:
            yield (*above, Step(spec)), values


def rows(game: AnyGame, language: str) -> list[tuple[str | float, ...]]:
    columns = [
        (
            title(game, column, language),
            *(cells.write(game, column[-1].spec, value, language) for value in values),
        )
        for column, values in _columns(roots(game), _examples(game, language))
    ]
    return list(zip(*columns, strict=True))


def as_csv(game: AnyGame, language: str) -> bytes:
    """As Excel expects it: with a byte order mark, and in French with semicolons."""
    text = io.StringIO()
    csv.writer(text, delimiter=";" if language == "fr" else ",").writerows(rows(game, language))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(game: AnyGame, language: str) -> bytes:
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    for row in rows(game, language):
        sheet.append([None if value == "" else value for value in row])
    for number, cell in enumerate(sheet[1], 1):
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[get_column_letter(number)].width = 18
    sheet.freeze_panes = "B2"
    workbook.save(data)
    return data.getvalue()
