"""The map as one audience may see it. Each token is a part of its own, so a move sends nothing else."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from encounters.screens.map import overlays, svg, tiles
from encounters.screens.map.overlays import Overlay
from encounters.screens.order import OrderRow
from encounters.screens.rendering import Part
from encounters.store.loaded import Snapshot
from encounters.store.maps import limits, move_requests, saved_maps
from encounters.store.maps.plans import Picture
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.board.measure import measurements
from rules.engine.game import game_of
from rules.engine.state.fight import Board
from rules.engine.state.fog import Fog
from rules.engine.state.terrain import Terrain
from rules.engine.values.geometry import Space
from rules.engine.values.text import Label, Refusal


class Token(Struct):
    face: SeenFighter
    space: Space
    health: Label
    life: int | None
    """In percent, for those who know its numbers."""
    tags: list[Label]
    active: bool
    acting: bool
    seat: int | None

    @property
    def number(self) -> str:
        """What tells apart the copies that share a portrait."""
        ending = self.face.monogram[1:]
        return ending if ending.isdigit() else ""


class Request(Struct):
    face: SeenFighter
    sketch: Overlay
    seat: int | None


class Tray(Struct):
    requests: list[Request]
    unplaced: list[SeenFighter]
    all_fog: bool


class Marks(Struct):
    sketches: list[Overlay]
    target: str = ""
    """For the GM, who may change it: that of the action on the card."""


@dataclass
class MapView:
    """The board as a viewer sees it. Little of it is worked out unless it is drawn."""

    board: Board
    picture: Picture | None
    gm: bool
    roaming: bool = False

    @property
    def viewers_fog(self) -> Fog | None:
        return None if self.gm or not self.board.layout.fog else self.board.fog

    @property
    def tiles(self) -> list[tiles.Tile]:
        return tiles.shown(self.picture, self.viewers_fog) if self.picture else []

    @property
    def grid(self) -> str:
        """Lining up may show any number of cells."""
        if self.lines_up:
            return svg.grid(limits.MAX_CELLS, limits.MAX_CELLS)
        return svg.grid(self.board.terrain.columns, self.board.terrain.rows)

    @property
    def walls(self) -> str:
        return _lines(self.board.terrain, self.viewers_fog)

    @property
    def windows(self) -> str:
        return _lines(self.board.terrain, self.viewers_fog, windows=True)

    @cached_property
    def doors(self) -> list[tuple[str, bool]]:
        return [(line, closed) for line, closed in self.drawn_doors if line or self.gm]

    @property
    def drawn_doors(self) -> list[tuple[str, bool]]:
        """Every door of the map. One that is under the fog has no line."""
        viewers_fog = self.viewers_fog
        return [
            (svg.lines(viewers_fog.showing(door.line) if viewers_fog else [door.line]), door.closed)
            for door in self.board.doors
        ]

    @property
    def fog(self) -> str:
        return svg.fog(self.board.fog)

    @property
    def legend(self) -> Label:
        return game_of(self.board.fight).measure.legend(self.board)

    @property
    def has_rooms(self) -> bool:
        return bool(self.board.terrain.walls or self.board.terrain.doors or self.board.terrain.windows)

    @property
    def lines_up(self) -> bool:
        """A file that brought its own walls brought its own grid."""
        return self.gm and self.picture is not None and not self.has_rooms


@lru_cache(maxsize=64)
def _lines(terrain: Terrain, viewers_fog: Fog | None, *, windows: bool = False) -> str:
    lines = terrain.windows if windows else terrain.walls
    return svg.lines(
        (piece for line in lines for piece in viewers_fog.showing(line)) if viewers_fog else lines
    )


def _part(name: str, view: Any, within: str = "map", *, outline: Any = None, suffix: str = "") -> Part:
    return Part(f"map-{name}{suffix}", f"../maps/{name}", view, within, outline)


def map_parts(snapshot: Snapshot, lens: Lens, units: list[OrderRow]) -> list[Part]:
    board = snapshot.fight.board
    if board is None:
        return [Part("map", "../maps/none", None)]
    scenery = MapView(
        board,
        saved_maps.picture(snapshot.loaded.encounter.pk, board.terrain.key),
        lens.gm,
        snapshot.loaded.roaming,
    )
    tokens, tray = _tokens(snapshot, board, lens, units), _tray(snapshot, board, lens, units)
    marks = _marks(snapshot, board, lens)
    # The tray gives a request's length, which leaves the caption to the card.
    marks.sketches += [replace(request.sketch, words="") for request in tray.requests]
    key, fog = board.terrain.key, crc32(board.layout.fog)
    whole = {"scenery": scenery, "tokens": tokens, "marks": marks, "tray": tray}
    return [
        Part("map", "../maps/map", whole, outline=[key, scenery.legend]),
        _part("picture", scenery, outline=[key, scenery.tiles]),
        _part("walls", scenery, outline=[key, 0 if lens.gm else fog]),
        _part("doors", scenery, outline=[key, scenery.doors, scenery.roaming]),
        _part("fog", scenery, outline=[key, fog]),
        _part("marks", marks),
        _part("tray", tray),
        _part("tokens", tokens, outline=[token.face.id for token in tokens]),
        *(_part("token", token, "map-tokens", suffix=f"-{token.face.id}") for token in tokens),
    ]


def _seat(snapshot: Snapshot, who: str) -> int | None:
    seat = snapshot.loaded.players.get(who)
    return seat.pk if seat else None


def _tokens(snapshot: Snapshot, board: Board, lens: Lens, units: list[OrderRow]) -> list[Token]:
    """The large under the small and the fallen under the standing, whatever the order of play."""
    tokens = []
    for unit in units:
        fighter, seat = snapshot.fight[unit.face.id], _seat(snapshot, unit.face.id)
        if space := board.space(fighter) if lens.gm else board.shown(fighter):
            life = max(0, min(100, 100 * unit.life.value // (unit.life.maximum or 1))) if unit.life else None
            tags, acting = [tag.label for tag in unit.tags], unit.turn == "now"
            tokens.append(Token(unit.face, space, unit.health, life, tags, unit.active, acting, seat))
    joined = {who: place for place, who in enumerate(snapshot.fight.fighters)}
    return sorted(tokens, key=lambda token: (token.active, -token.space.span, joined[token.face.id]))


def _tray(snapshot: Snapshot, board: Board, lens: Lens, units: list[OrderRow]) -> Tray:
    requests = [
        Request(
            lens.face(mover.id), overlays.of_surveys(board, lens, mover, [survey]), _seat(snapshot, mover.id)
        )
        for mover, survey in move_requests.asked(snapshot.loaded.play, board)
    ]
    unplaced = [unit.face for unit in units if lens.gm and unit.face.id not in board.layout.places]
    return Tray(requests, unplaced, board.fog.total)


def _marks(snapshot: Snapshot, board: Board, lens: Lens) -> Marks:
    """The action on the card that awaits the GM."""
    opening = snapshot.attempt.fight.record.opening
    if opening is None or snapshot.attempt.seal:
        return Marks([])
    for asked in snapshot.attempt.asked:
        if asked.question.role == "intention" and asked.question.who.id == opening.actor:
            with suppress(Refusal):
                actor = snapshot.fight[opening.actor]
                found = measurements(snapshot.fight, actor, asked.value)
                target = next((survey.target for survey in found if survey.target and lens.gm), "")
                return Marks([overlays.of_surveys(board, lens, actor, found)], target)
    return Marks([])
