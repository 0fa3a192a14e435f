from rules.engine.scripts.replay import replay
from rules.registry import GAMES
from tests.rules.engine.abilities.test_house_rules import script


def test_an_ability_that_helps_a_dodge_is_named_on_the_attack_roll():
    slippery = {"name": "Slippery", "modifiers": [{"to": "dodges", "add": 30}]}
    cards = replay(script("yuimen", [slippery], theirs=["Slippery"]), GAMES).cards
    (attack,) = (roll for card in cards for roll in card.rolls)
    assert [(each.ability, each.value, each.of) for each in attack.modifiers if each.ability] == [
        ("slippery", -30, "B")
    ]
    assert attack.total == 40
