"""Who stands where. It is part of the fight, so undo takes back a move, a door or a stroke of fog."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from rules.engine.board import routes
from rules.engine.board.fog import Fog
from rules.engine.board.geometry import Cell, Space
from rules.engine.board.terrain import Barriers, Door, Terrain
from rules.engine.text import Refusal, Text, _

if TYPE_CHECKING:
    from rules.engine.fight import AnyFight, AnyFighter

MOST_WAYPOINTS = 12
USUAL_METRES = 1.5

Terrains: TypeAlias = Callable[[str], Terrain]

OFF_THE_MAP = _("That is off the map.")
NO_WAY = _("There is no way there: a wall, a closed door, an enemy or the fog is in the way.")

_unpacked = lru_cache(maxsize=64)(Fog.unpacked)


class Layout(Struct, omit_defaults=True):
    """What a checkpoint keeps of a map."""

    terrain: str
    places: dict[str, Cell] = {}
    """The top left cell of each token."""
    spans: dict[str, int] = {}
    """The sizes that the GM has set, in place of the game's."""
    swung: list[int] = []
    """The doors that are no longer as the map had them."""
    fog: bytes = b""
    metres: float = USUAL_METRES
    """The side of a cell."""


@dataclass(frozen=True, slots=True)
class Board:
    fight: AnyFight
    terrain: Terrain
    layout: Layout

    @property
    def fog(self) -> Fog:
        return _unpacked(self.terrain.columns, self.terrain.rows, self.layout.fog)

    @property
    def doors(self) -> list[Door]:
        swung = set(self.layout.swung)
        return [Door(door.line, door.closed != (n in swung)) for n, door in enumerate(self.terrain.doors)]

    @property
    def barriers(self) -> Barriers:
        return self.terrain.barriers(door for door in self.doors if door.closed)

    def span(self, fighter: AnyFighter) -> int:
        wanted = self.layout.spans.get(fighter.id) or self.fight.game.measure.span(fighter)
        return min(wanted, self.terrain.columns, self.terrain.rows)

    def space(self, fighter: AnyFighter) -> Space | None:
        cell = self.layout.places.get(fighter.id)
        return self.fitted(fighter, cell) if cell and not fighter.gone else None

    def fitted(self, fighter: AnyFighter, cell: Cell) -> Space:
        """Its space at a cell, pushed back from the map's edges."""
        span = self.span(fighter)
        x, y = min(cell[0], self.terrain.columns - span), min(cell[1], self.terrain.rows - span)
        return Space(max(0, x), max(0, y), span)

    def tokens(self) -> Iterator[tuple[AnyFighter, Space]]:
        return ((each, space) for each in self.fight.fighters.values() if (space := self.space(each)))

    def shown(self, fighter: AnyFighter) -> Space | None:
        """Its space, if the players can see its token."""
        space = None if fighter.hidden else self.space(fighter)
        return space if space and any(map(self.fog.shows, space.cells)) else None

    def known(self, to: AnyFighter, fighter: AnyFighter) -> Space | None:
        """Its space, unless measuring from it would tell a player what the fog hides."""
        return self.shown(fighter) if to.player else self.space(fighter)

    def obstacle(self, attacker: AnyFighter, start: Space, target: AnyFighter) -> Text | None:
        """Why nothing can be aimed from `start` at a token. Of a fogged one, it tells no more than that."""
        if self.space(target) is None:
            return None
        if (space := self.known(attacker, target)) is None:
            return _("{who} is out of sight.", who=target)
        if self.barriers.shelter(start, space) == 1:
            return _("A wall or a closed door is in the way of {who}.", who=target)
        return None

    def nearest(self, to: AnyFighter, fighters: Iterable[AnyFighter]) -> AnyFighter | None:
        if (start := self.known(to, to)) is None:
            return None
        apart = self.fight.game.measure.apart
        distances = {each: apart(start, space) for each in fighters if (space := self.known(to, each))}
        return min(distances, key=distances.__getitem__, default=None)

    def route(self, mover: AnyFighter, path: Sequence[Cell], start: Space | None = None) -> list[Cell]:
        """The cells that a token walks through to reach each waypoint in turn."""
        if (start := start or self.known(mover, mover)) is None:
            raise Refusal(_("{who} is not on the map.", who=mover))
        if not all(self.terrain.holds(start.at(cell)) for cell in path):
            raise Refusal(OFF_THE_MAP)
        others = [
            (each, space)
            for each, space in self.tokens()
            if each is not mover and each.active and not each.hidden and self.known(mover, each)
        ]
        if path and any(space.gap(start.at(path[-1])) == (0, 0) for _other, space in others):
            raise Refusal(_("Someone is standing there."))
        held = frozenset(cell for each, space in others if each.side != mover.side for cell in space.cells)
        ground = _Ground(self.barriers, self.fog if mover.player else None, held, start.span)
        route = [start.cell]
        for waypoint in path:
            if (leg := _leg(ground, route[-1], waypoint, self.fight.game.measure.diagonal)) is None:
                raise Refusal(NO_WAY)
            route += leg[1:]
        return route


@dataclass(frozen=True, slots=True)
class _Ground:
    """Where one token can tread. A player's way keeps out of the fog, or it would trace the walls there."""

    barriers: Barriers
    fog: Fog | None
    held: frozenset[Cell]
    span: int

    def takes(self, cell: Cell) -> bool:
        space = Space(*cell, self.span)
        return self.barriers.terrain.holds(space) and all(
            each not in self.held and (self.fog is None or self.fog.shows(each)) for each in space.cells
        )

    def lets_step(self, start: Cell, end: Cell) -> bool:
        starts, ends = Space(*start, self.span).cells, Space(*end, self.span).cells
        return self.takes(end) and all(map(self.barriers.lets_step, starts, ends))


@lru_cache(maxsize=256)
def _leg(ground: _Ground, start: Cell, goal: Cell, diagonal: float) -> list[Cell] | None:
    return routes.shortest(start, goal, ground.lets_step, diagonal) if ground.takes(goal) else None
