"""What holds for every format: encodings, limits, fuzzing, fighting, and `riposte convert`."""

import json
import random
import unicodedata

import pytest

from encounters.imports.formats import recognition
from encounters.text.translator import Translator
from rules.engine.importers.reader import MAX_SHEETS
from rules.engine.values.text import Refusal
from rules.registry import GAMES
from tabletop.cli import main
from tests.encounters.imports.samples import (
    FILES,
    FOLDER,
    refusal,
    sheet,
    sheets,
    system_of,
    text_of,
    workbook,
)

SAVED = {
    "Windows-1252": lambda text: text.replace("−", "-").encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "Windows lines": lambda text: text.replace("\n", "\r\n"),
    "old Mac lines": lambda text: text.replace("\n", "\r"),
    "empty lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "separate accents": lambda text: unicodedata.normalize("NFD", text),
}


def folded(value):
    text = unicodedata.normalize("NFD", json.dumps(value, ensure_ascii=False).lower())
    return text.encode("ascii", "ignore")


@pytest.mark.parametrize("name", FILES)
def test_a_file_reads_the_same_however_it_was_saved(name):
    system, text = system_of(name), text_of(name)
    clean = sheets(system, text)
    for way, save in SAVED.items():
        assert sheets(system, save(text)) == clean, way


@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(".json")])
def test_letter_case_and_accents_change_no_figure(name):
    system, text = system_of(name), text_of(name)
    bare = "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))
    for typed in (text.upper(), text.lower(), bare):
        assert folded(sheets(system, typed)) == folded(sheets(system, text))


def mutated(data, generator):
    scraps = [
        b"",
        b"\0",
        b"\n",
        b"(",
        b")",
        b'"',
        b"-",
        b",",
        b"0",
        b"9" * 30,
        b"null",
        b"[]",
        b"1e999",
        b"\\ud800",
        b"\xff",
    ]
    for _ in range(generator.randint(1, 5)):
        start = generator.randrange(len(data) + 1)
        end = start + generator.choice([0, 1, 3, 40, 400])
        elsewhere = data[generator.randrange(len(data) + 1) :][:60]
        data = data[:start] + generator.choice([*scraps, elsewhere, elsewhere]) + data[end:]
    return data


def with_odd_values(value, generator):
    if generator.random() < 0.03:
        return generator.choice(
            [None, [], {}, [{}], "", "X", "\0\ud800", -7, 1.5, 10**40, True, float("nan")]
        )
    if isinstance(value, dict):
        return {name: with_odd_values(each, generator) for name, each in value.items()}
    return [with_odd_values(each, generator) for each in value] if isinstance(value, list) else value


def fuzz(name, seed, rounds):
    generator, game = random.Random(seed), GAMES[system_of(name)]
    data = (
        workbook(One=[["Name", "PV"], ["Io", 5]]) if name.endswith("xlsx") else (FOLDER / name).read_bytes()
    )
    for turn in range(rounds):
        sample = mutated(data, generator)
        if name.endswith(".json") and turn % 3:
            sample = json.dumps(with_odd_values(json.loads(data), generator)).encode()
        try:
            reading = recognition.read(game, sample)
        except Refusal as refused:
            yield Translator(game, "fr").say(refused.reason)
        else:
            assert reading.drafts
            yield from (Translator(game, "fr").say([draft.name, *draft.warnings]) for draft in reading.drafts)


@pytest.mark.parametrize("name", [*FILES, "pegasus-table.xlsx"])
def test_a_damaged_file_is_read_or_cleanly_refused(name):
    for words in fuzz(name, seed=6, rounds=60):
        assert words.encode()
        assert "\0" not in words


@pytest.mark.parametrize("name", FILES)
def test_every_imported_character_can_fight(new_table, name):
    table = new_table(GAMES[system_of(name)])
    cast = [
        table.campaign.characters.create(name=title, sheet=values, kind="enemy")
        for title, values in sheets(system_of(name), text_of(name)).items()
    ]
    table.open([(each, 1) for each in (table.heroes[0], *cast)])
    table.until(lambda attempt: table.fight.round > 1 or attempt.over)
    assert table.attempt().fault is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "nothing in it"),
        (b"%PDF-1.7", "This is a PDF"),
        (b"\x7fELF\2\1\1\0\0\0\1" * 9, "not a text"),
        (b"Dear diary", "No character was recognised"),
        (b'{"characters": [{"name"', "damaged or cut short at line 1"),
        (b"[" * 2 + b'{"a":' * 100_000, "nested too deep"),
        (b'{"format": "riposte-characters", "version": 99}', "version 99 of the format"),
        (b'{"name": "Io", "system": "saga", "sheet": {}}', "another game: Star Wars Saga"),
        (b'{"name": "Io", "sheet": {"luck": 1}}', "luck"),
        (b'{"name": "Io", "sheet": {"hp": 1, "hp": 2}}', "“hp” twice"),
        (text_of("saga-book.txt").encode(), "another game: Star Wars Saga"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    assert cause in refusal("pegasus", data)


def test_past_the_stated_limits_an_import_is_refused():
    assert "at most 25 MB" in refusal("saga", b" " * (recognition.MAX_BYTES + 1))
    assert "at most 5000 sheets" in refusal("saga", "Name,PV\n" + "Io,5\n" * (MAX_SHEETS + 1))
    assert "at most 5000 sheets" in refusal(
        "saga", "Io (CL 1) Ref 9, Fort 9, Will 9 hp 5\n" * (MAX_SHEETS + 1)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["É", "Cléo", "Œil ½ (°)", "Zoë l’aînée"])
def test_a_short_table_keeps_its_accents(name, encoding):
    assert list(sheets("saga", f"Nom;PV\n{name};5".encode(encoding))) == [name]


def test_convert_prints_sheets_that_import_again(capsys):
    assert main(["convert", str(FOLDER / "saga-book.txt"), "--system", "saga"]) == 0
    printed = capsys.readouterr().out
    (droid,) = json.loads(printed)["characters"]
    assert (droid["name"], droid["system"], droid["sheet"]["printed"]["reflex"]) == (
        "Tally Droid",
        "saga",
        16,
    )
    assert (
        "Tally Droid: Hold-out Blaster: its class is guessed to be “Pistol”."
        in json.loads(printed)["warnings"]
    )
    assert sheet("saga", printed) == droid["sheet"]


def test_convert_reads_a_map_with_no_system(capsys, tmp_path):
    (path := tmp_path / "cellar.dd2vtt").write_text('{"resolution": {"map_size": {"x": 4, "y": 3}}}')
    assert main(["convert", str(path)]) == 0
    assert json.loads(capsys.readouterr().out)["map"] == {
        "columns": 4,
        "rows": 3,
        "walls": [],
        "doors": [],
        "lights": [],
        "windows": [],
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["saga-book.txt"], "--system"),
        (["saga-book.txt", "--system", "anima"], "another game"),
        (["absent"], "No such file"),
    ],
)
def test_convert_exits_with_2_and_the_cause(capsys, arguments, cause):
    assert main(["convert", str(FOLDER / arguments[0]), *arguments[1:]]) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


def test_our_own_json_with_a_broken_character_for_a_sheet_is_refused():
    assert "not text" in refusal("saga", json.dumps({"name": "Io", "sheet": "\ud800"}))


def test_our_own_json_may_give_its_version_as_text():
    file = {
        "format": "riposte-characters",
        "version": "1",
        "characters": [{"name": "Io", "sheet": {"hp": 5}}],
    }
    assert sheet("saga", json.dumps(file)) == {"hp": 5}
