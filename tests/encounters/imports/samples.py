"""Look-alikes of the files that GMs bring, and a short way to read them."""

import io
from pathlib import Path

import openpyxl
import pytest

from encounters.imports.formats.recognition import read
from encounters.text.translator import Translator
from rules.engine.values.text import Refusal
from rules.registry import GAMES

FOLDER = Path(__file__).parent / "files"
FILES = sorted(path.name for path in FOLDER.iterdir())


def text_of(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def system_of(name):
    return name.partition("-")[0]


def _read(system, source):
    return read(GAMES[system], source if isinstance(source, bytes) else source.encode())


def sheets(system, source):
    return {draft.name: draft.sheet for draft in _read(system, source).drafts}


def sheet(system, source):
    (only,) = _read(system, source).drafts
    return only.sheet


def warnings(system, source):
    reading = _read(system, source)
    every = reading.warnings + [warning for draft in reading.drafts for warning in draft.warnings]
    return "\n".join(map(Translator(GAMES[system], "en").say, every))


def refusal(system, source):
    with pytest.raises(Refusal) as caught:
        _read(system, source)
    return Translator(GAMES[system], "en").say(caught.value.reason)


def workbook(**worksheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in worksheets.items():
        worksheet = book.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    book.save(data)
    return data.getvalue()
