"""The success table and the quality bands, as a GM types them or pastes them from a spreadsheet."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.values.fields import Json
from rules.engine.values.schema import MAX_NAME_LENGTH, MAX_NUMBER
from rules.engine.values.text import Refusal, Text, _
from rules.pegasus.tables import STAND_IN

MAX_ROWS = 500

_WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]0+)?%?")


class Row(NamedTuple):
    place: Text
    cells: list[str]

    def refusal(self, reason: Text) -> Refusal:
        return Refusal(_("{place}: {reason}", place=self.place, reason=reason))

    def number(self, column: int) -> int:
        cell = self.cells[column]
        if not cell:
            raise self.refusal(_("a number is missing."))
        if not (match := _WHOLE.fullmatch(re.sub(r"\s", "", cell).replace("−", "-").replace("–", "-"))):
            raise self.refusal(_("“{cell}” is not a whole number.", cell=cell[:MAX_NAME_LENGTH]))
        if abs(int(match[1])) > MAX_NUMBER:
            raise self.refusal(_("“{cell}” is too large.", cell=cell[:MAX_NAME_LENGTH]))
        return int(match[1])


def read_success_table(text: str) -> list[int]:
    """Points and percentages, or percentages alone from 0 points up. With no text, our stand-in."""
    rows = _rows(text)
    if not rows:
        return list(STAND_IN)
    rows = _transposed([Row(row.place, _figures_apart(row.cells)) for row in rows])
    rows = _below_header(rows, rows[0].cells)
    table: list[int] = []
    for row in rows:
        if len(row.cells) != min(2, len(rows[0].cells)):
            raise row.refusal(_("give points and a percentage in every row, or a percentage alone in all."))
        points = _points(row, len(table)) if len(row.cells) == 2 else len(table)
        table += [_percent(row, table[-1] if table else 0)] * (points + 1 - len(table))
    return table


def write_success_table(table: Sequence[int]) -> str:
    return "\n".join(f"{points}; {percent}%" for points, percent in enumerate(table))


def _points(row: Row, expected: int) -> int:
    """A table may start above 0, since its first row also serves below it."""
    points = row.number(0)
    if not 0 <= points <= MAX_ROWS:
        raise row.refusal(_("points run from 0 to {most}, not {points}.", most=MAX_ROWS, points=points))
    if expected and points != expected:
        raise row.refusal(
            _(
                "points go up by one, so {expected} comes next, not {points}.",
                expected=expected,
                points=points,
            )
        )
    return points


def _percent(row: Row, previous: int) -> int:
    percent = row.number(-1)
    if not 0 <= percent <= 100:
        raise row.refusal(_("a percentage runs from 0 to 100, not {percent}.", percent=percent))
    if percent < previous:
        raise row.refusal(
            _("{percent}% is lower than the {previous}% before it.", percent=percent, previous=previous)
        )
    return percent


def read_bands(text: str) -> list[Json]:
    """A name, the lowest and highest margins, and the points for the next roll."""
    rows = _rows(text)
    bands: list[Json] = []
    for row in _below_header(rows, rows[0].cells[1:]) if rows else []:
        band = _band(row)
        for other in bands:
            if band["lowest"] <= other["highest"] and other["lowest"] <= band["highest"]:
                raise row.refusal(_("its margins overlap those of “{name}”.", name=other["name"]))
        bands.append(band)
    return bands


def write_band(name: str, lowest: int, highest: int, next_roll: int) -> str:
    quoted = '"' + name.replace('"', '""') + '"' if re.search('[;"]', name) else name
    return f"{quoted}; {lowest}; {highest}; {next_roll:+}"


def _band(row: Row) -> Json:
    if len(row.cells) not in {3, 4}:
        raise row.refusal(_("give a name, the lowest margin, the highest, and points for the next roll."))
    name = " ".join(row.cells[0].split())
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise row.refusal(_("a name has 1 to {most} characters.", most=MAX_NAME_LENGTH))
    lowest, highest = row.number(1) if row.cells[1] else -100, row.number(2) if row.cells[2] else 100
    if max(abs(lowest), abs(highest)) > 100:
        raise row.refusal(_("a margin runs from −100 to 100."))
    if lowest > highest:
        raise row.refusal(_("the lowest margin is above the highest."))
    next_roll = row.number(3) if len(row.cells) == 4 else 0
    return {"name": name, "lowest": lowest, "highest": highest, "next_roll": next_roll}


def _rows(text: str) -> list[Row]:
    """Rows keep the number of their line, so that a refusal points at what the GM sees."""
    rows = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        row = Row(_("Row {number}", number=number), [])
        delimiter = next((mark for mark in "\t;" if mark in line), ",")
        try:
            row.cells.extend(map(str.strip, *csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        except csv.Error:
            raise row.refusal(_("it cannot be read.")) from None
        while row.cells and not row.cells[-1]:
            row.cells.pop()
        if row.cells:
            rows.append(row)
    if len(rows) > MAX_ROWS:
        raise rows[MAX_ROWS].refusal(_("a table has at most {most} rows.", most=MAX_ROWS))
    return rows


def _figures_apart(cells: list[str]) -> list[str]:
    """Someone who types a table may part its figures with spaces alone."""
    words = re.sub(r"\s+%", "%", cells[0]).split()
    return words if len(cells) == 1 and all(map(_WHOLE.fullmatch, words)) else cells


def _transposed(rows: list[Row]) -> list[Row]:
    """Turn a table that runs across the page."""
    width = len(rows[0].cells)
    if len(rows) > 2 or width <= 2 or not _has_figures(rows[0].cells):
        return rows
    if len(rows[-1].cells) != width:
        raise rows[-1].refusal(_("it is not as long as the row above."))
    columns = zip(*(row.cells for row in rows), strict=True)
    return [Row(_("Column {number}", number=number), list(cells)) for number, cells in enumerate(columns, 1)]


def _below_header(rows: list[Row], first_cells: Sequence[str]) -> list[Row]:
    if _has_figures(first_cells) or not first_cells:
        return rows
    if len(rows) == 1:
        raise rows[0].refusal(_("this looks like a heading, and no figures follow it."))
    return rows[1:]


def _has_figures(cells: Sequence[str]) -> bool:
    """A heading may hold digits, as "d100" does, but does not start with one."""
    return any(re.match(r"[+−–-]?\s*[0-9]", cell) for cell in cells)
