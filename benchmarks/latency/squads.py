"""Two Saga tables whose twelve like enemies act as a squad at one, and each alone at the other."""

from dataclasses import replace

from benchmarks.latency import tables
from encounters.commands.pipeline import lock_fight
from rules.engine.play.squad_edits import form_squad
from rules.registry import GAMES

SIZE = 12
_SAGA = GAMES["saga"]


def new_table(*, together: bool) -> tables.Table:
    heroes = [each for each in _SAGA.sample.characters if each.player]
    mook = next(each for each in _SAGA.sample.characters if each.copies > 1)
    table = tables.new_table(tables.PLAYERS + SIZE, _SAGA, [*heroes, replace(mook, start={})])
    with lock_fight(table.encounter_id) as locked:
        name = "Squad" if together else ""
        locked.play.edit(lambda fight: form_squad(fight, [e for e in fight.active if not e.player], name))
    return table
