"""The map as one audience may see it. Each token is a part of its own, so a move sends nothing else."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from encounters.screens.map import overlays, sectors, svg, tiles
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
    unseen: bool = False
    """By the players. This and the range of its light are for the GM."""
    light: float = 0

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
    eyes_shut: bool


class Settings(Struct):
    sight: bool
    roaming: bool
    dark: bool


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

    @property
    def viewers_fog(self) -> Fog | None:
        return None if self.gm or not self.board.has_fog else self.board.fog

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
    def legend(self) -> Label:
        return game_of(self.board.fight).measure.legend(self.board)

    @property
    def has_rooms(self) -> bool:
        return self.board.has_walls

    @property
    def lines_up(self) -> bool:
        """A file that brought its own walls brought its own grid."""
        return self.gm and self.picture is not None and not self.has_rooms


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
    )
    tokens, tray = _tokens(snapshot, board, lens, units), _tray(snapshot, board, lens, units)
    marks = _marks(snapshot, board, lens)
    # The tray gives a request's length, which leaves the caption to the card.
    marks.sketches += [replace(request.sketch, words="") for request in tray.requests]
    key, walls, fog = board.terrain.key, sectors.walls_of(board, gm=lens.gm), sectors.fog_of(board)
    settings = Settings(board.layout.sight, snapshot.loaded.roaming, lens.gm and board.layout.dark)
    lights = board.lights if lens.gm else []
    whole = {"scenery": scenery, "tokens": tokens, "marks": marks, "tray": tray, "settings": settings}
    whole |= {"walls": walls, "fog": fog, "lights": lights}
    return [
        Part("map", "../maps/map", whole, outline=[key, scenery.legend, lens.gm and scenery.has_rooms]),
        _part("picture", scenery, outline=[key, scenery.tiles]),
        *(_part("walls", each, outline=digest, suffix=f"-{each.name}") for each, digest in walls),
        *(_part("fog", each, outline=digest, suffix=f"-{each.name}") for each, digest in fog),
        _part("lights", lights),
        _part("settings", settings),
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
            if lens.gm:
                tokens[-1].unseen, tokens[-1].light = (
                    not board.shown(fighter),
                    board.layout.carried.get(fighter.id, 0),
                )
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
    shut = lens.gm and board.layout.sight and any(unit.face.id in board.layout.eyes_shut for unit in units)
    return Tray(requests, unplaced, board.fog.total, shut)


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
