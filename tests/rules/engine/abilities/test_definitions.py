import msgspec
import pytest

from rules.engine.abilities.definitions import Ability
from rules.registry import GAMES


def test_a_gms_ability_is_the_same_record_and_its_name_gives_its_id():
    written = {
        "name": "Point-blank  SHOT",
        "text": "Ours.",
        "uses": 1,
        "modifiers": [{"to": "attack", "add": 3, "when": ["half_hp", {"not": {"weapon": "axe"}}]}],
        "triggers": [{"on": "hurt", "do": [{"lose": "1d6", "who": "opponent"}]}],
    }
    ability = msgspec.convert(written, Ability)
    assert (ability.id, msgspec.to_builtins(ability)) == ("point_blank_shot", written)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_built_in_abilities_survive_json(game):
    built_in = list(game.abilities.catalogue.values())
    assert msgspec.json.decode(msgspec.json.encode(built_in), type=list[Ability]) == built_in
