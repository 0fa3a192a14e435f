"""The state of a fight, and of its map if it has one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from rules.engine.state.barriers import Barriers, barriers_of
from rules.engine.state.calls import Call
from rules.engine.state.fighter import AnyFighter, Effect, Fighter, SheetT, SheetVersion, Sides, StatusT
from rules.engine.state.fog import Fog
from rules.engine.state.layout import Layout
from rules.engine.state.metric import Metric
from rules.engine.state.record import StepRecord
from rules.engine.state.terrain import Light, Terrain, Wall
from rules.engine.values.cards import GM_ONLY, Card, Gauge, Modifier
from rules.engine.values.geometry import Cell, Space
from rules.engine.values.phrases import out_of_sight
from rules.engine.values.schema import Record
from rules.engine.values.text import Refusal, Text, _

MAX_FIGHTERS = 200

AgendaT = TypeVar("AgendaT", bound=Struct)
OptionsT = TypeVar("OptionsT", bound=Record)

_unpacked = lru_cache(maxsize=64)(Fog.unpacked)


class GameBasics(Protocol):
    """What a fight itself needs of its game. `rules.engine.game.game_of` gives the whole `Game`."""

    @property
    def measure(self) -> Metric: ...

    @property
    def abilities(self) -> Any: ...

    def gauges(self, fighter: AnyFighter) -> list[Gauge]: ...

    def ability_modifiers(
        self, fight: AnyFight, on: AnyFighter, stats: tuple[str, ...]
    ) -> list[Modifier]: ...


@dataclass(slots=True, eq=False)
class Fight(Generic[SheetT, StatusT, AgendaT, OptionsT]):
    game: GameBasics
    options: OptionsT
    agenda: AgendaT
    fighters: dict[str, Fighter[SheetT, StatusT]] = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    round: int = 0
    rounds_done: int = 0
    prolonged: bool = False
    """The GM plays on although one side has won."""
    counts: dict[str, int] = field(default_factory=dict)
    record: StepRecord = field(default_factory=StepRecord)
    board: Board | None = None
    library: SheetVersion | None = None
    """The table's own abilities."""
    calls: list[Call] = field(default_factory=list)

    def __getitem__(self, fighter_id: str) -> Fighter[SheetT, StatusT]:
        try:
            return self.fighters[fighter_id]
        except KeyError:
            raise Refusal(_("“{name}” is not in this fight.", name=fighter_id)) from None

    @property
    def versions(self) -> dict[str, SheetVersion]:
        """All that its checkpoint holds only the key of."""
        held = (self.library, *(fighter.version for fighter in self.fighters.values()))
        return {version.key: version for version in held if version}

    @property
    def present(self) -> list[Fighter[SheetT, StatusT]]:
        """Everyone not removed, in joining order."""
        return [fighter for fighter in self.fighters.values() if not fighter.gone]

    @property
    def active(self) -> list[Fighter[SheetT, StatusT]]:
        return [fighter for fighter in self.fighters.values() if fighter.active]

    @property
    def contested(self) -> bool:
        """Whether two sides still have someone active."""
        standing = (fighter for fighter in self.fighters.values() if fighter.active)
        first = next(standing, None)
        return first is not None and any(other.side != first.side for other in standing)

    def enemies(self, of: AnyFighter) -> Iterator[Fighter[SheetT, StatusT]]:
        return (other for other in self.fighters.values() if other.side != of.side and other.active)

    def allies(self, of: AnyFighter) -> Iterator[Fighter[SheetT, StatusT]]:
        """The active fighters of a side, `of` included."""
        return (other for other in self.fighters.values() if other.side == of.side and other.active)

    def likely_target(self, of: AnyFighter) -> Fighter[SheetT, StatusT] | None:
        """Whom a default attack goes for: never someone hidden, and not the same enemy for a whole side."""
        sides = self.sides()
        seen = sides.facing(of.side)
        if self.board and (nearest := self.board.nearest(of, seen)):
            return nearest
        return seen[sides.places.get(of.id, 0) % len(seen)] if seen else None

    def sides(self) -> Sides:
        return Sides(self.active)

    def gauges(self, fighter_id: str) -> list[Gauge]:
        return self.game.gauges(self[fighter_id])

    def modifiers(self, on: AnyFighter, *stats: str) -> list[Modifier]:
        """What the abilities and the running effects add to any of `stats`."""
        return self.game.ability_modifiers(self, on, stats) + [
            Modifier(effect.name, value, GM_ONLY if effect.secret else on.id, effect.ability)
            for effect in self.effects
            if effect.on == on.id and effect.first_round <= self.round
            if (value := sum(effect.modifiers.get(stat, 0) for stat in stats))
        ]

    def key(self, *meaning: str) -> str:
        """Name a roll or a question by its round, its meaning and how often that has come up in the round."""
        name = ":".join(meaning)
        repeat = self.counts[name] = self.counts.get(name, 0) + 1
        return f"{self.round}:{name}:{repeat}"

    def card(
        self,
        icon: str,
        headline: Text,
        actor: AnyFighter | None = None,
        *targets: AnyFighter,
        judged: bool = False,
    ) -> Card:
        """Open a log entry, before changing those it is about. Later rolls land on it.

        A step with a `judged` card waits for the GM to confirm it.
        """
        card = Card(icon, headline, actor.id if actor else "", [target.id for target in targets])
        self.record.open(self, card, judged=judged)
        return card


AnyFight: TypeAlias = Fight[Any, Any, Any, Any]


@dataclass(frozen=True, slots=True)
class Board:
    """A fight's map: who stands where, and who can see whom."""

    fight: AnyFight
    terrain: Terrain
    layout: Layout
    _last_barriers: list[Any] = field(default_factory=list, repr=False, compare=False)

    @property
    def has_fog(self) -> bool:
        return self.layout.sight or bool(self.layout.fog)

    @property
    def fog(self) -> Fog:
        """Where the players have no picture."""
        fog = self._fog(self.layout.fog)
        return _explored(fog, self.out_of_sight) if self.layout.sight else fog

    @property
    def out_of_sight(self) -> Fog:
        """Where the players see no token."""
        return self._fog(self.layout.out_of_sight if self.layout.sight else self.layout.fog)

    @property
    def covered(self) -> Fog:
        return self._fog(self.layout.covered)

    def _fog(self, packed: bytes) -> Fog:
        return _unpacked(self.terrain.columns, self.terrain.rows, packed)

    @property
    def lights(self) -> Sequence[Light]:
        return self.terrain.lights if self.layout.lights is None else self.layout.lights

    @property
    def has_walls(self) -> bool:
        return bool(self.terrain.numbered or self.layout.walls)

    @property
    def doors(self) -> dict[int, Wall]:
        return {number: wall for number, wall in self.barriers.walls.items() if wall.is_door}

    @property
    def barriers(self) -> Barriers:
        last, walls, swung = self._last_barriers, self.layout.walls, self.layout.swung
        if not last or last[0] is not walls or last[1] != swung:
            last[:] = walls, list(swung), barriers_of(self.terrain, tuple(walls.items()), tuple(swung))
        barriers: Barriers = last[2]
        return barriers

    @property
    def barriers_as_seen(self) -> Barriers:
        """With each door as the players last saw it."""
        if not self.layout.sight or self.layout.swung == self.layout.swung_as_seen:
            return self.barriers
        return barriers_of(self.terrain, tuple(self.layout.walls.items()), tuple(self.layout.swung_as_seen))

    def span(self, fighter: AnyFighter) -> int:
        return self.fitted(fighter, (0, 0)).span

    def space(self, fighter: AnyFighter) -> Space | None:
        cell = self.layout.places.get(fighter.id)
        return self.fitted(fighter, cell) if cell and not fighter.gone else None

    def fitted(self, fighter: AnyFighter, cell: Cell) -> Space:
        """Its space at a cell, pushed back from the map's edges."""
        wanted = self.layout.spans.get(fighter.id) or self.fight.game.measure.span(fighter)
        return _fitted(self.terrain.columns, self.terrain.rows, *cell, wanted)

    def tokens(self) -> Iterator[tuple[AnyFighter, Space]]:
        return ((each, space) for each in self.fight.fighters.values() if (space := self.space(each)))

    def shown(self, fighter: AnyFighter) -> Space | None:
        """Its space, if the players can see its token."""
        space = None if fighter.hidden else self.space(fighter)
        if space is None or not self.has_fog:
            return space
        return space if any(map(self.out_of_sight.shows, space.cells)) else None

    def known(self, to: AnyFighter, fighter: AnyFighter) -> Space | None:
        """Its space, unless measuring from it would tell a player what the fog hides."""
        return self.shown(fighter) if to.player else self.space(fighter)

    def obstacle(self, attacker: AnyFighter, start: Space, target: AnyFighter) -> Text | None:
        """Why nothing can be aimed from `start` at a token. Of a fogged one, it tells no more than that."""
        if self.space(target) is None:
            return None
        if (space := self.known(attacker, target)) is None:
            return out_of_sight(target)
        if self.barriers.share_out_of_sight(start, space) == 1:
            return _("A wall or a closed door is in the way of {who}.", who=target)
        return None

    def nearest(self, to: AnyFighter, fighters: Iterable[AnyFighter]) -> AnyFighter | None:
        return next(iter(self.by_distance(to, fighters)), None)

    def by_distance(self, to: AnyFighter, fighters: Iterable[AnyFighter]) -> list[AnyFighter]:
        """Those whose token is `known` to a fighter, nearest first."""
        if (start := self.known(to, to)) is None:
            return []
        apart = self.fight.game.measure.apart
        distances = {each: apart(start, space) for each in fighters if (space := self.known(to, each))}
        return sorted(distances, key=distances.__getitem__)


@lru_cache(maxsize=64)
def _explored(fog: Fog, out_of_sight: Fog) -> Fog:
    return fog.lifted(~out_of_sight.mask)


@lru_cache(maxsize=4096)
def _fitted(columns: int, rows: int, x: int, y: int, span: int) -> Space:
    """Cached, since each fighter's default asks where every other one stands."""
    span = min(span, columns, rows)
    return Space(max(0, min(x, columns - span)), max(0, min(y, rows - span)), span)
