"""Rows of cells, from a CSV file or a worksheet, to one character a row."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import inspect

from encounters.imports.formats import cells, sources
from encounters.imports.formats.assembly import assemble
from encounters.imports.formats.columns import (
    NAME,
    ROLE,
    Column,
    Headers,
    Step,
    address,
    is_list,
    members,
    path_of,
    roots,
)
from encounters.imports.formats.header import read_header
from rules.engine.importers import possessions
from rules.engine.importers.reader import Draft
from rules.engine.values.text import Refusal, Text, _
from rules.engine.values.words import key, tidy, unused

Row = tuple[int, Sequence[str]]

MAX_COLUMNS = 2000
ROWS_ABOVE_HEADER = 50


def score(headers: Headers, row: Sequence[str]) -> int:
    """How many columns of the sheet a row names."""
    return len({address(column) for cell in row[:MAX_COLUMNS] if (column := headers.exact(tidy(cell, 200)))})


def _names_the_name(headers: Headers, row: Sequence[str]) -> bool:
    return any(
        (column := headers.exact(tidy(cell, 200))) and column[0].spec is NAME for cell in row[:MAX_COLUMNS]
    )


def find_header(headers: Headers, rows: Sequence[Row]) -> tuple[int, int]:
    """The score and the place of the likeliest header. A score of 0 means that there is none."""
    best = (0, 0)
    for place, (_number, row) in enumerate(rows):
        named = _names_the_name(headers, row)
        points = score(headers, row) + 2 * (named and sum(map(bool, row)) > 1)
        if points > max(2, best[0]):
            best = (points, place)
    return best


def find_separator(headers: Headers, text: str) -> tuple[str, bool]:
    """The separator that gives the best header, if any gives one, and whether that header has the name."""
    lines = [line[:100_000] for line in text[:200_000].split("\n") if line.strip(" ,;\t|")]
    best = (0, "", False)
    for separator in ",;\t|":
        split_lines = (csv.reader([line], delimiter=separator, skipinitialspace=True) for line in lines)
        rows = [(0, next(reader)) for reader in islice(split_lines, ROWS_ABOVE_HEADER)]
        points, place = find_header(headers, rows)
        if points > best[0]:
            best = (points, separator, _names_the_name(headers, rows[place][1]))
    return best[1:]


def split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if any(
                cell.count(separator) > 1 and "\n" in cell and len(row) < cell.count(separator)
                for cell in row
            ):
                raise csv.Error
            yield start, [cell.strip() for cell in row]
            start = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            _("Row {row} opens a quotation mark that never closes, or is too long.", row=start)
        ) from None


def read_rows(
    headers: Headers, rows: Iterable[Row], warnings: list[Text], *, on_a_grid: bool = False
) -> Iterator[Draft]:
    """In a CSV file, a short row may have lost a cell. In a worksheet, its last ones are just empty."""
    filled = ((number, row) for number, row in rows if not all(map(cells.is_blank, filter(None, row))))
    top = list(islice(filled, ROWS_ABOVE_HEADER))
    points, place = find_header(headers, top)
    if not points:
        return
    table = _Table(headers, top[place][1], warnings)
    for part in (top[place + 1 :], filled):
        for number, row in part:
            if draft := table.read(number, row, on_a_grid=on_a_grid):
                yield draft


class _Table:
    def __init__(self, headers: Headers, header: Sequence[str], warnings: list[Text]) -> None:
        self.game, self.shorthand, self.warnings = headers.game, headers.shorthand, warnings
        if len(header) > MAX_COLUMNS and any(header[MAX_COLUMNS:]):
            raise Refusal(_("A table has at most {n} columns.", n=MAX_COLUMNS))
        self.header = [tidy(cell, 200) for cell in header[:MAX_COLUMNS]]
        self.columns = read_header(headers, self.header, warnings)
        self._titles = {address(column): self.header[place] for place, column in self.columns.items()}
        names = [place for place, column in self.columns.items() if column[0].spec is NAME]
        if not names:
            raise Refusal(_("The table has no column “Name”."))
        self.name = names[0]

    def read(self, number: int, row: Sequence[str], *, on_a_grid: bool) -> Draft | None:
        given = {place: cell for place, cell in enumerate(row) if cell and not cells.is_blank(cell)}
        name = given.get(self.name, "")
        if key(name) == key(self.header[self.name]) and list(map(key, row)) == list(map(key, self.header)):
            return None
        if (
            (len(given) == 1 and len(self.columns) > 1 and (name or 0 in given))
            or key(name) in {"total", "totaux"}
            or row[0].startswith("# ")
        ):
            self._skip(number, next(iter(given.values())))
            return None
        if not name:
            raise Refusal(_("Row {row} has no name.", row=number))
        if max(given) >= len(self.header):
            raise Refusal(
                _(
                    "Row {row} has more cells than the header. Is a comma outside quotation marks?",
                    row=number,
                )
            )
        draft = self._draft(number, name, given, len(self.header if on_a_grid else row))
        sources.of_row([(self.header[place], cell) for place, cell in given.items()], draft)
        return draft

    def _skip(self, number: int, text: str) -> None:
        if len(self.warnings) > MAX_COLUMNS:
            raise Refusal(_("Too many rows are not characters. Check that they use the header’s separator."))
        self.warnings.append(
            _("Row {row} is not a character, so it is left out: “{text}”.", row=number, text=tidy(text))
        )

    def _draft(self, number: int, name: str, given: dict[int, str], width: int) -> Draft:
        draft, values, blank = Draft(name), list[tuple[Column, Any]](), []
        for place, cell in given.items():
            if not self.header[place]:
                draft.warn(_("“{text}” has no header above it, so it is left out.", text=tidy(cell)))
        for place, column in self.columns.items():
            spec = column[0].spec
            if spec is ROLE and place in given:
                draft.player = cells.is_player(given[place])
                if draft.player is None:
                    draft.warn(
                        _("The role “{text}” is neither “player” nor “enemy”.", text=tidy(given[place]))
                    )
            elif place in given and spec is not NAME:
                values.append(
                    (column, self._value(number, place, self._maximum(column, given[place], draft)))
                )
            elif (
                place not in given
                and isinstance(spec.type, inspect.IntType)
                and not spec.optional
                and not spec.folded
            ):
                blank.append(spec.title)
        draft.sheet = assemble(roots(self.game), self._named(values, draft))
        possessions.split_lists(draft)
        self.shorthand.finish(draft)
        if "hp" not in draft.sheet:
            blank += [
                spec.title for spec in roots(self.game) if spec.name == "hp" and spec.title not in blank
            ]
        if blank:
            draft.warn(_("Not given, so left at the sheet’s default: {fields}.", fields=blank))
        if width <= max(self.columns):
            draft.warn(
                _("Row {row} has fewer cells than the header: check that none is missing.", row=number)
            )
        return draft

    def _named(self, values: list[tuple[Column, Any]], draft: Draft) -> list[tuple[Column, Any]]:
        """An entry with figures and no name is named after its header. One with neither is dropped."""
        entries: dict[object, list[tuple[Column, Any]]] = {}
        for column, value in values:
            entries.setdefault(address(column)[0], []).append((column, value))
        kept, names = [], set[str]()
        for entry in entries.values():
            group = entry[0][0][0]
            if is_list(group.spec) and members(group.spec)[0].name == "name":
                naming = (group, Step(members(group.spec)[0]))
                if address(naming) not in (address(column) for column, _value in entry):
                    if not any(value for _column, value in entry):
                        continue
                    title = self._titles.get(address(naming)) or self._titles[address(entry[0][0])]
                    names.add(name := unused(tidy(title), names))
                    entry.append((naming, name))
                    draft.warn(
                        _(
                            "{group}: one has no name, so it is called “{name}”.",
                            group=group.spec.title,
                            name=name,
                        )
                    )
            kept += entry
        return kept

    def _maximum(self, column: Column, text: str, draft: Draft) -> str:
        """Points that a fight spends may be written "24/24"."""
        if path_of(column) not in self.game.start_type.__struct_fields__ or text.count("/") != 1:
            return text
        left, maximum = map(str.strip, text.split("/"))
        if not left[:1].isdigit():
            return text
        if left != maximum:
            draft.warn(
                _("Of the two figures in “{text}”, the second is taken as the maximum.", text=tidy(text))
            )
        return maximum

    def _value(self, number: int, place: int, text: str) -> Any:
        column = self.columns[place]
        try:
            return cells.read(self.game, column[-1], self.shorthand.cells.get(path_of(column), str)(text))
        except Refusal as refusal:
            raise Refusal(
                _(
                    "Row {row}, “{header}”: {reason}",
                    row=number,
                    header=self.header[place],
                    reason=refusal.reason,
                )
            ) from None
