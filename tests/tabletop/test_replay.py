import json
from pathlib import Path

import pytest

from tabletop.cli import main

CASES = Path(__file__).parent.parent / "cases" / "yuimen"
TUTORIAL = (CASES / "tutorial.toml").read_text(encoding="utf-8")
REFUSED = (CASES / "refused-attack-and-flight.toml").read_text(encoding="utf-8")


@pytest.fixture
def replay(tmp_path, capsys):
    def run(script, *options, encoding="utf-8"):
        path = tmp_path / "fight.toml"
        path.write_text(script, encoding=encoding)
        return main(["replay", str(path), *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ([], "Phil hits Rat for 4"),
        (["--language", "fr"], "Phil touche Rat et inflige 4"),
        (["--format", "markdown"], "- **Phil** hits **Rat** for 4"),
        (["--format", "bbcode"], "[b]Phil[/b] hits [b]Rat[/b] for 4"),
    ],
)
def test_the_log_is_printed(replay, options, line):
    status, out, err = replay(TUTORIAL, *options)
    assert (status, err) == (0, "")
    assert line in out.splitlines()


def test_json_reports_the_order_and_each_combatant(replay):
    report = json.loads(replay(TUTORIAL, "--format", "json")[1])
    assert report["order"] == [["Rat", "Phil"], ["Rat", "Phil"]]
    assert report["combatants"]["Rat"] == {
        "hp": 6,
        "state": "active",
        "mana": 0,
        "ki": 0,
        "ammunition": {},
        "totals": {"attack": [45, 70]},
    }
    assert report["refused"] is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows_reads_the_same(replay, encoding):
    assert (
        "Phél hits Rat"
        in replay(TUTORIAL.replace("combatants.Phil", "#").replace("Phil", "Phél"), encoding=encoding)[1]
    )


@pytest.mark.parametrize(("markup", "escaped"), [("markdown", r"\[b\]\*R\*"), ("bbcode", "[\u200bb]*R*")])
def test_markup_in_a_name_stays_text(replay, markup, escaped):
    script = TUTORIAL.partition("[expect]")[0].replace('"Rat"', '"[b]*R*"')
    assert escaped in replay(script, "--format", markup)[1]


def test_a_result_that_differs_from_the_expected_one_exits_1(replay):
    status, _out, err = replay(TUTORIAL.replace("hp = 19", "hp = 18"))
    assert (status, err) == (1, "combatants.Phil.hp: expected 18, found 19\n")


def test_an_illegal_declaration_exits_1_unless_it_is_expected(replay):
    status, out, err = replay(REFUSED.partition("[expect]")[0], "--format", "json")
    assert status == 1
    assert json.loads(out)["refused"]["combatant"] == "Ana"
    assert "one main action" in err
    assert replay(REFUSED)[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("attack = [49, 2]", "attack = [49]", "Phil needs another “attack” die."),
        ("attack = [49, 2]", "attack = [49, 2, 7]", "Phil has “attack” dice left unused."),
        ("attack = [49, 2]", "attack = [101, 2]", "a d100 shows 1 to 100"),
        ('["fall"]', '["fall", "none"]', "GM has “critical” answers left unused."),
        ('"yuimen"', '"chess"', "Unknown system “chess”"),
        ("force = 5", "forse = 5", "The sheet of Phil: there is no field “forse”."),
        ('name = "Rat"', 'name = "Phil"', "Two combatants are named “Phil”."),
        ("rounds = 2", "rounds = ", "This is not valid TOML"),
        pytest.param("rounds = 2", "rounds = " + "9" * 5000, "This is not valid TOML", id="endless"),
    ],
)
def test_a_bad_script_exits_2_with_the_cause(replay, old, new, cause):
    status, out, err = replay(TUTORIAL.replace(old, new))
    assert (status, out) == (2, "")
    assert cause in err


def test_a_missing_file_exits_2(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "absent.toml")]) == 2
    assert "absent.toml" in capsys.readouterr().err
