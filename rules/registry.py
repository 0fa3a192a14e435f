"""The games that a table can play."""

from rules.engine.game import AnyGame
from rules.yuimen.game import Yuimen

GAMES: dict[str, AnyGame] = {game.id: game for game in (Yuimen(),)}
