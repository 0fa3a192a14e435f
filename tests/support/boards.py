"""Fights on a map, with no database."""

from rules.engine.state.fight import Board
from rules.engine.state.fog import Fog
from rules.engine.state.layout import Layout
from rules.engine.state.terrain import Door, Terrain

HALLS = Terrain("halls", 16, 10, walls=[((8, 0), (8, 4)), ((8, 5), (8, 10))], doors=[Door(((8, 4), (8, 5)))])
"""Two rooms side by side, with a closed door in row 4 of the wall between them."""
EAST = [(x, y) for x in range(8, 16) for y in range(10)]


def lay(fight, places, *, fogged=(), door_open=False, terrain=HALLS):
    fog = Fog.unpacked(terrain.columns, terrain.rows, b"").painted(fogged, fogged=True)
    layout = Layout(terrain.key, dict(places), swung=[0] * door_open, fog=fog.packed)
    fight.board = Board(fight, terrain, layout)
    return fight
