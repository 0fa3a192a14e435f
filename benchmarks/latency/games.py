"""A table for each game, with abilities in play."""

from dataclasses import replace

from benchmarks.latency import jedi, tables
from rules.registry import GAMES


def new_table(game_id: str) -> tables.Table:
    """Every character of the game's sample takes part, and Saga's heroes are Jedi with all their powers."""
    if game_id == "saga":
        return jedi.new_table(jedi.VERSED)
    game = GAMES[game_id]
    return tables.new_table(game=game, cast=[replace(each, copies=1) for each in game.sample.characters])
