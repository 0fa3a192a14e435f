"""The rows of an XLSX workbook, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

import openpyxl

from encounters.imports.formats.decoding import clean
from encounters.imports.formats.tables import MAX_COLUMNS, Row
from rules.engine.importers.reader import MAX_SHEETS, check_count
from rules.engine.values.text import Refusal, _

MAX_UNPACKED_MEGABYTES = 50
_MAX_CELLS = 3_000_000
_LAST_ROW = 2**20
_LAST_COLUMN = 2**14
_TOO_MANY_CELLS = _("This workbook has too many cells. Copy the characters into a new one.")

# The library builds an object for each XML tag before we see any, so tags are counted first.
MAX_FILLED_CELLS = 500_000
MAX_EMPTY_CELLS = 200_000
MAX_STYLES = 30_000
MAX_TEXTS = 100_000
_TAGS_IN_A_CELL = 6
_VALUE_ENDS = (b"/v>", b":v>", b"/is>", b":is>")
_SETTINGS = re.compile(r"xl/(?:styles|workbook)\.xml|docProps/.*|.*\.rels|\[Content_Types\]\.xml")
_ROW = re.compile(rb"<(?:\w{1,9}:)?row[ >]")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
"""In a number format, what is only printed: a percent sign there multiplies nothing."""


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def _refusing() -> Iterator[None]:
    """A damaged workbook can make the zip, XML or spreadsheet layer raise nearly anything."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except Exception:
        raise Refusal(_("This workbook is damaged or cut short. Save it again as .xlsx or .csv.")) from None


def worksheets(data: bytes) -> list[tuple[str, list[Row]]]:
    with _refusing():
        has_formulas = _inspect(data)
        values = _load(data, data_only=True)
        formulas = _load(data, data_only=False) if has_formulas else repeat(None)
        budget = iter(range(_MAX_CELLS // 100))
        return [
            (sheet.title, list(_rows(sheet, twin, budget)))
            for sheet, twin in zip(values, formulas, strict=False)
        ]


def _load(data: bytes, *, data_only: bool) -> list[Any]:
    sheets: list[Any] = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False
    ).worksheets
    for sheet in sheets:
        # The size that a file declares may be wrong, and rows beyond it would be dropped.
        sheet.reset_dimensions()
    return sheets


def _inspect(data: bytes) -> bool:
    """Refuse what is too large or no workbook, and say whether it holds formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(_("This archive unpacks to more than {n} MB.", n=MAX_UNPACKED_MEGABYTES))
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal(
                _("This archive is not an XLSX workbook. Save it as .xlsx or .csv, or unpack it first.")
            )
        names = archive.namelist()
        if sum(_elements(archive.read(name)) for name in filter(_SETTINGS.fullmatch, names)) > MAX_STYLES:
            raise Refusal(
                _("This workbook has too many styles or names. Copy the characters into a new one.")
            )
        texts = sum(_elements(archive.read(name)) for name in names if "sharedstrings" in name.lower())
        sheets = [archive.read(name) for name in names if name.startswith("xl/worksheets/")]
    if texts > 2 * MAX_TEXTS or _too_many_cells(sheets):
        raise Refusal(_TOO_MANY_CELLS)
    return any(re.search(rb"<(?:\w{1,9}:)?f[ >]", sheet) for sheet in sheets)


def _elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _too_many_cells(sheets: list[bytes]) -> bool:
    """A filled cell is an element that holds a value, or a formula and its value."""
    filled = sum(sheet.count(end) for sheet in sheets for end in _VALUE_ENDS)
    filled -= sum(sheet.count(b"<v></v>") for sheet in sheets)
    if filled > MAX_FILLED_CELLS or sum(map(_elements, sheets)) - 3 * filled > MAX_EMPTY_CELLS:
        return True
    rows = (row for sheet in sheets for row in _ROW.split(sheet)[1:])
    return any(row.count(b"<") > _TAGS_IN_A_CELL * _LAST_COLUMN for row in rows)


def _rows(sheet: Any, twin: Any, budget: Iterator[int]) -> Iterator[Row]:
    filled = 0
    formulas = twin.iter_rows(values_only=True) if twin else repeat(())
    for number, (row, written) in enumerate(zip(sheet.iter_rows(), formulas, strict=False), 1):
        if number > _LAST_ROW or any(next(budget, None) is None for _hundred in range(0, len(row), 100)):
            raise Refusal(_TOO_MANY_CELLS)
        texts = [_text(cell) for cell in row[: MAX_COLUMNS + 1]]
        for place, formula in enumerate(written[: len(texts)]):
            # A formula that gives an empty text is typed as one; one never worked out has no result at all.
            if formula is not None and row[place].value is None and row[place].data_type not in {"s", "str"}:
                texts[place] = str(formula) if not isinstance(formula, str) or formula.startswith("=") else ""
        if any(texts):
            filled += 1
            check_count(filled - MAX_SHEETS // 50)
            yield number, texts


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool):
        shown = value * 100 if "%" in _LITERAL.sub("", cell.number_format or "") else value
        # With all its decimals, so that 1.125 cannot pass for thousands.
        return str(round(shown)) if abs(shown - round(shown)) < 1e-9 else f"{shown:.6f}"
    return "" if value is None else clean(str(value)).strip()
