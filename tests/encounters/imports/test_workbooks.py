import io
import zipfile

import openpyxl
import pytest

from tests.encounters.imports.samples import refusal, sheet, warnings, workbook


@pytest.mark.parametrize(
    ("value", "number_format"),
    [
        (45, '0"%"'),
        (45, r"0\%"),
        (45, '0" %"'),
        (45, "0_%"),
        (45, "0[$%-40C]"),
        (0.45, "0%"),
        (0.45, r"0.0\ %"),
    ],
)
def test_a_percentage_is_read_as_it_is_shown(value, number_format):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Dodge"])
    book.active.append(["Io", value])
    book.active["B2"].number_format = number_format
    book.save(data)
    assert sheet("pegasus", data.getvalue())["dodge"] == 45


def test_a_row_that_ends_in_empty_cells_is_not_said_to_have_lost_one():
    assert "fewer cells" not in warnings("pegasus", workbook(One=[["Name", "PV", "Dodge"], ["Io", 5]]))
    assert "fewer cells" in warnings("pegasus", "Name,PV,Dodge\nIo,5")


def swollen(part, before, filling):
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(One=[["Name", "PV"], ["Io", 5]]))) as source,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(before, filling + before, part in name))
    return data.getvalue()


@pytest.mark.parametrize(
    ("part", "before", "element", "times", "cause"),
    [
        ("sheet1", b"</row>", b"<c/>", 300_000, "too many cells"),
        ("sheet1", b"</row>", b"<c><v>1</v></c>", 30_000, "too many cells"),
        ("sheet1", b"</sheetData>", b"<row></row>", 300_000, "too many cells"),
        ("sheet1", b"</sheetData>", b"<row><c><v></v></c></row>", 300_000, "too many cells"),
        ("styles", b"</cellXfs>", b"<xf/>", 40_000, "too many styles"),
        ("workbook.xml", b"</workbook>", b"<definedName/>", 40_000, "too many styles or names"),
    ],
)
def test_a_swollen_workbook_is_refused_before_it_is_opened(monkeypatch, part, before, element, times, cause):
    data = swollen(part, before, element * times)
    monkeypatch.delattr(openpyxl, "load_workbook")
    assert cause in refusal("saga", data)


def test_a_workbook_formatted_well_past_its_table_is_read():
    assert sheet(
        "saga", swollen("sheet1", b"</sheetData>", (b"<row>" + b"<c/>" * 26 + b"</row>") * 1000)
    ) == {"hp": 5}
