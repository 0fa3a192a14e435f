"""The map as one audience may see it. Each token is a part of its own, so a move sends nothing else."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from encounters.live.room import Moment
from encounters.maps import atlas, limits, sketches, svg, tiles, walks
from encounters.maps.plans import Picture
from encounters.maps.sketches import Sketch
from encounters.secrecy.lens import Face, Lens
from encounters.table.order import Unit
from encounters.table.rendering import Part
from rules.engine.board.measure import measurements
from rules.engine.game import game_of
from rules.engine.state.fight import Board
from rules.engine.state.fog import Fog
from rules.engine.state.terrain import Terrain
from rules.engine.values.geometry import Space
from rules.engine.values.text import Label, Refusal


class Token(Struct):
    face: Face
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
    face: Face
    sketch: Sketch
    seat: int | None


class Tray(Struct):
    requests: list[Request]
    unplaced: list[Face]
    all_fog: bool


class Marks(Struct):
    sketches: list[Sketch]
    target: str = ""
    """For the GM, who may change it: that of the action on the card."""


@dataclass
class Scenery:
    """The board as a viewer sees it. Little of it is worked out unless it is drawn."""

    board: Board
    picture: Picture | None
    gm: bool

    @property
    def veil(self) -> Fog | None:
        return None if self.gm or not self.board.layout.fog else self.board.fog

    @property
    def tiles(self) -> list[tiles.Tile]:
        return tiles.shown(self.picture, self.veil) if self.picture else []

    @property
    def grid(self) -> str:
        """Lining up may show any number of cells."""
        if self.lines_up:
            return svg.grid(limits.MOST_CELLS, limits.MOST_CELLS)
        return svg.grid(self.board.terrain.columns, self.board.terrain.rows)

    @property
    def walls(self) -> str:
        return _lines(self.board.terrain, self.veil)

    @property
    def windows(self) -> str:
        return _lines(self.board.terrain, self.veil, windows=True)

    @cached_property
    def doors(self) -> list[tuple[str, bool]]:
        veil = self.veil
        drawn = (
            (svg.lines(veil.showing(door.line) if veil else [door.line]), door.closed)
            for door in self.board.doors
        )
        return [(line, closed) for line, closed in drawn if line or self.gm]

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
def _lines(terrain: Terrain, veil: Fog | None, *, windows: bool = False) -> str:
    lines = terrain.windows if windows else terrain.walls
    return svg.lines((piece for line in lines for piece in veil.showing(line)) if veil else lines)


def _part(name: str, view: Any, within: str = "map", *, outline: Any = None, suffix: str = "") -> Part:
    return Part(f"map-{name}{suffix}", f"../maps/{name}", view, within, outline)


def map_parts(moment: Moment, lens: Lens, units: list[Unit]) -> list[Part]:
    board = moment.fight.board
    if board is None:
        return [Part("map", "../maps/none", None)]
    scenery = Scenery(board, atlas.picture(moment.room.encounter.pk, board.terrain.key), lens.gm)
    tokens, tray = _tokens(moment, board, lens, units), _tray(moment, board, lens, units)
    marks = _marks(moment, board, lens)
    # The tray gives a request's length, which leaves the caption to the card.
    marks.sketches += [replace(request.sketch, words="") for request in tray.requests]
    key, fog = board.terrain.key, crc32(board.layout.fog)
    whole = {"scenery": scenery, "tokens": tokens, "marks": marks, "tray": tray}
    return [
        Part("map", "../maps/map", whole, outline=[key, scenery.legend]),
        _part("picture", scenery, outline=[key, scenery.tiles]),
        _part("walls", scenery, outline=[key, 0 if lens.gm else fog]),
        _part("doors", scenery, outline=[key, scenery.doors]),
        _part("fog", scenery, outline=[key, fog]),
        _part("marks", marks),
        _part("tray", tray),
        _part("tokens", tokens, outline=[token.face.id for token in tokens]),
        *(_part("token", token, "map-tokens", suffix=f"-{token.face.id}") for token in tokens),
    ]


def _seat(moment: Moment, who: str) -> int | None:
    seat = moment.room.players.get(who)
    return seat.pk if seat else None


def _tokens(moment: Moment, board: Board, lens: Lens, units: list[Unit]) -> list[Token]:
    """The large under the small and the fallen under the standing, whatever the order of play."""
    tokens = []
    for unit in units:
        fighter, seat = moment.fight[unit.face.id], _seat(moment, unit.face.id)
        if space := board.space(fighter) if lens.gm else board.shown(fighter):
            life = max(0, min(100, 100 * unit.life.value // (unit.life.maximum or 1))) if unit.life else None
            tags, acting = [tag.label for tag in unit.tags], unit.turn == "now"
            tokens.append(Token(unit.face, space, unit.health, life, tags, unit.active, acting, seat))
    joined = {who: place for place, who in enumerate(moment.fight.fighters)}
    return sorted(tokens, key=lambda token: (token.active, -token.space.span, joined[token.face.id]))


def _tray(moment: Moment, board: Board, lens: Lens, units: list[Unit]) -> Tray:
    requests = [
        Request(
            lens.face(mover.id), sketches.of_surveys(board, lens, mover, [survey]), _seat(moment, mover.id)
        )
        for mover, survey in walks.asked(moment.room.play, board)
    ]
    unplaced = [unit.face for unit in units if lens.gm and unit.face.id not in board.layout.places]
    return Tray(requests, unplaced, board.fog.total)


def _marks(moment: Moment, board: Board, lens: Lens) -> Marks:
    """The action on the card that awaits the GM."""
    opening = moment.attempt.fight.record.opening
    if opening is None or moment.attempt.seal:
        return Marks([])
    for asked in moment.attempt.asked:
        if asked.question.role == "intention" and asked.question.who.id == opening.actor:
            with suppress(Refusal):
                actor = moment.fight[opening.actor]
                found = measurements(moment.fight, actor, asked.value)
                target = next((survey.target for survey in found if survey.target and lens.gm), "")
                return Marks([sketches.of_surveys(board, lens, actor, found)], target)
    return Marks([])
