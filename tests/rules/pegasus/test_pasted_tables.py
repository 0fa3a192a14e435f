import contextlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.values.text import Refusal
from rules.pegasus.options import Options
from rules.pegasus.pasted_tables import read_bands, read_success_table, write_band, write_success_table
from rules.pegasus.tables import STAND_IN
from tests.rules.pegasus.helpers import GAME, say


def refusal(read, text):
    with pytest.raises(Refusal) as error:
        read(text)
    return say(error.value.reason)


@pytest.mark.parametrize(
    "text",
    [
        "0\t2\n1\t10\n2\t25",
        "Points\tChance on a d100\r\n0\t2%\r\n1\t10%\r\n2\t25%\r\n\r\n",
        "\ufeffpoints;réussite\n0;2,00\u00a0%\n1;10,00\u00a0%\n2;25,00\u00a0%",
        '"Points","Percent"\n"0","2"\n1,10.0,\n2, 25',
        "0 2 %\n1  10%\n2 25",
        "Percent\n2\n10\n25",
        "2, 10, 25",
        "Points\t0\t1\t2\n%\t2\t10\t25",
    ],
)
def test_a_success_table_is_read_however_a_spreadsheet_lays_it_out(text):
    assert read_success_table(text) == [2, 10, 25]


def test_the_first_row_also_serves_for_the_points_below_it():
    assert read_success_table("2;10\n3;20") == [10, 10, 10, 20]


def test_an_empty_table_returns_to_the_stand_in_which_alone_is_announced():
    emptied = msgspec.convert({"success_table": read_success_table(" \n")}, Options)
    assert "stand-in" in GAME.notices(emptied)[0].key
    assert GAME.notices(Options(success_table=(1, 50))) == []
    assert tuple(read_success_table(write_success_table(STAND_IN))) == STAND_IN


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Points;%\n0;5\n\n1;105", "Row 4: a percentage runs from 0 to 100, not 105."),
        ("0;5\n1;ten", "Row 2: “ten” is not a whole number."),
        ("0;5\n1;7,5", "Row 2: “7,5” is not a whole number."),
        ("0;5\n2;10", "Row 2: points go up by one, so 1 comes next, not 2."),
        ("0;5\n0;10", "Row 2: points go up by one, so 1 comes next, not 0."),
        ("-1;5\n0;10", "Row 1: points run from 0 to 500, not −1."),
        ("0;50\n1;5", "Row 2: 5% is lower than the 50% before it."),
        ("0;5\n;10", "Row 2: a number is missing."),
        ("0;5\n1", "Row 2: give points and a percentage in every row, or a percentage alone in all."),
        ("Points;%", "Row 1: this looks like a heading, and no figures follow it."),
        ("5;10;200", "Column 3: a percentage runs from 0 to 100, not 200."),
        ("0;1;2\n5;10", "Row 2: it is not as long as the row above."),
        ("5\n" * 501, "Row 501: a table has at most 500 rows."),
    ],
)
def test_a_bad_success_table_is_refused_with_the_row_and_the_reason(text, reason):
    assert refusal(read_success_table, text) == reason


def test_quality_bands_are_read_with_open_ends_and_written_back():
    bands = read_bands('Name\tFrom\tTo\tNext\nSuperb; "truly"\t50\t\t+2\nClose\t−5\t-1\nBlunder\t\t-50\t-3')
    assert [tuple(band.values()) for band in bands] == [
        ('Superb; "truly"', 50, 100, 2),
        ("Close", -5, -1, 0),
        ("Blunder", -100, -50, -3),
    ]
    assert read_bands("\n".join(write_band(**band) for band in bands)) == bands


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Good;10;50;1\nSuperb;50;100;2", "Row 2: its margins overlap those of “Good”."),
        ("Good;50;10;1", "Row 1: the lowest margin is above the highest."),
        ("Good;50;101;1", "Row 1: a margin runs from −100 to 100."),
        (";1;2;3", "Row 1: a name has 1 to 80 characters."),
        ("Good;1;2;lots", "Row 1: “lots” is not a whole number."),
        ("Good", "Row 1: give a name, the lowest margin, the highest, and points for the next roll."),
    ],
)
def test_bad_quality_bands_are_refused_with_the_row_and_the_reason(text, reason):
    assert refusal(read_bands, text) == reason


@given(st.text('0123456789 \t\n;,%-"a.'))
def test_whatever_is_pasted_is_either_refused_or_a_valid_option(text):
    for name, read in (("success_table", read_success_table), ("quality_bands", read_bands)):
        with contextlib.suppress(Refusal):
            assert isinstance(msgspec.convert({name: read(text)}, Options), Options)
