"""The games that a table can play."""

from rules.anima.game import Anima
from rules.engine.game import AnyGame
from rules.pegasus.game import Pegasus
from rules.saga.game import Saga
from rules.yuimen.game import Yuimen

_GAMES: list[AnyGame] = [
    Yuimen(),
    Anima(),
    Saga(),
    Pegasus(),
]
GAMES = {game.id: game for game in _GAMES}
