import random
from types import SimpleNamespace

import pytest

from encounters.realtime import groups
from encounters.store import locked
from rules.registry import GAMES
from tests.support.table import LiveTable


@pytest.fixture
def new_table(db, monkeypatch):
    """Makes tables whose dice are seeded, and whose pushes are kept instead of sent."""
    sent = []
    monkeypatch.setattr(groups, "send", sent.extend)
    monkeypatch.setattr(locked, "secrets", SimpleNamespace(randbelow=random.Random(7).randrange))
    return lambda game, **options: LiveTable(game, sent, **options)


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def table(new_table, game):
    """A running fight of each game's whole sample cast, made sturdy enough to last.

    Where the behaviour is not a game's, mark the test with `one_game`, from tests/support/table.py.
    """
    table = new_table(game)
    for character in table.heroes + table.enemies:
        character.sheet["hp"] = 5000
        character.save()
    return table.open()


@pytest.fixture
def yuimen_cast(new_table):
    """Yuimen's sample campaign, with no fight yet."""
    return new_table(GAMES["yuimen"])


@pytest.fixture
def yuimen(yuimen_cast):
    """Phil and the rat, with Maëlis's player watching."""
    return yuimen_cast.open([(yuimen_cast.heroes[0], 1), (yuimen_cast.enemies[0], 1)])
