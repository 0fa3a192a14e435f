"""`riposte odds` and `riposte simulate`."""

import json
import sys

import pytest

from tabletop.cli import main
from tests.support.fights import CASES

TUTORIAL = str(next(path for path in CASES if path.stem == "tutorial"))
PHIL_ON_THE_RAT = ["odds", TUTORIAL, "--attacker", "Phil", "--target", "Rat"]


@pytest.fixture
def riposte(capsys):
    return lambda *arguments: (main(arguments), *capsys.readouterr())


def test_odds_as_json(riposte):
    status, out, err = riposte(*PHIL_ON_THE_RAT, "--format", "json")
    assert (status, json.loads(out), err) == (0, {"hit": 0.53, "mean_damage": 2.12, "takes_out": 0}, "")


@pytest.mark.parametrize(("language", "line"), [("en", "Mean damage  2.12"), ("fr", "Dégâts moyens   2,12")])
def test_odds_for_people(riposte, language, line):
    assert line in riposte(*PHIL_ON_THE_RAT, "--language", language)[1]


@pytest.mark.parametrize(
    ("script", "attacker", "reason"),
    [
        (None, "Fil", "“Fil” is not among Phil and Rat."),
        (None, "Rat", "The attacker and the target must be two fighters."),
        ("system = 'yuimen'\nA\nstart = {hp = 0}\nRat", "A", "A is in no state to attack."),
        ("system = 'pegasus'\nA\nRat", "A", "A has no weapon."),
        ("system = ", "A", "This is not valid TOML"),
    ],
)
def test_odds_that_cannot_be_given_say_why(riposte, tmp_path, script, attacker, reason):
    path = tmp_path / "fight.toml"
    for name in ("A", "Rat"):
        script = script and script.replace(f"\n{name}", f"\n[[combatant]]\nname = '{name}'\nside = '{name}'")
    path.write_text(script or "")
    status, out, err = riposte(
        "odds", str(path) if script else TUTORIAL, "--attacker", attacker, "--target", "Rat"
    )
    assert (status, out) == (2, "")
    assert reason in err


def test_a_simulation_as_json_is_the_same_for_the_same_seed(riposte):
    first, again, other = (
        riposte("simulate", TUTORIAL, "--fights", "30", "--seed", seed, "--format", "json") for seed in "112"
    )
    assert first == again != other
    report = json.loads(first[1])
    assert list(report) == ["fights", "wins", "mean_rounds"]
    assert (report["fights"], list(report["wins"]), first[2]) == (30, ["heroes", "vermin"], "")
    assert sum(report["wins"].values()) == pytest.approx(1)


def test_a_terminal_is_shown_progress_which_changes_no_result(riposte, monkeypatch):
    command = ("simulate", TUTORIAL, "--fights", "20", "--seed", "1")
    quiet = riposte(*command)[1]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _status, out, err = riposte(*command)
    assert out == quiet
    assert "] 10/20" in err
    assert all(words in out for words in ("20 fights, with the seed 1", "95% interval", "Spells, techniques"))


@pytest.mark.parametrize("fights", ["0", "-3", "many", "1000001"])
def test_a_bad_number_of_fights_is_refused(capsys, fights):
    with pytest.raises(SystemExit):
        main(["simulate", TUTORIAL, f"--fights={fights}"])
    assert "from 1 to 1000000" in capsys.readouterr().err


def test_figures_that_rest_on_a_stand_in_table_say_so(riposte):
    script = str(next(path for path in CASES if path.stem == "fighter-pilot-wagers"))
    assert "stand-in" in riposte("odds", script, "--attacker", "Pilot", "--target", "Enemy")[1]
    assert "stand-in" in riposte("simulate", script, "--fights", "1")[1]
