import pytest

from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import read_script
from rules.registry import GAMES
from tests.support.fights import CASES, case_name


@pytest.mark.parametrize("path", CASES, ids=case_name)
def test_a_worked_fight_ends_as_expected(path):
    script = read_script(path.read_text(encoding="utf-8"))
    assert list(replay(script, GAMES).differences(script.expect)) == []
