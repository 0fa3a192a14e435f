import pytest

from tests.support.gear import equip


@pytest.fixture
def cast(new_table, game):
    """The first hero and the first enemy have a purse, some rope, and three shots in their first weapon."""
    table = new_table(game)
    for character in (table.heroes[0], table.enemies[0]):
        equip(character)
    return table


@pytest.fixture
def free(cast):
    cast.sit_down().gm.get()
    return cast
