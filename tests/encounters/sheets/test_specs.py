from encounters.sheets.specs import specs_of
from rules.registry import GAMES


def test_animas_characteristics_are_shown_together():
    names = [spec.name for spec in specs_of(GAMES["anima"].sheet_type)]
    assert names[names.index("power") :][:4] == ["power", "intelligence", "willpower", "perception"]
