"""A fight between two steps, as bytes."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, Generic

import msgspec
from msgspec import Struct

from rules.engine.game import AnyGame
from rules.engine.play.upgrades import Format
from rules.engine.state.calls import Call
from rules.engine.state.fight import AgendaT, AnyFight, Board, Fight, OptionsT
from rules.engine.state.fighter import Effect, Fighter, SheetT, SheetVersion, StatusT
from rules.engine.state.layout import Layout, Terrains
from rules.engine.values.fields import Json


def _label_fighters(stored: Json) -> None:
    """Version 1 had one label for the GM and the players. Those that players have seen stay."""
    fighters = stored["fighters"]
    copies = Counter(each.get("origin") for each in fighters)
    for fighter in fighters:
        if copies[fighter.get("origin")] > 1 and (match := re.fullmatch(r"(.+) [0-9]+", fighter["name"])):
            fighter["copy_of"] = match[1]
        label = fighter.get("mask") or fighter["name"]
        if stored["round"] and (fighter.get("mask") or not fighter.get("hidden")):
            fighter["seen_as"] = {label: label}


FORMAT: Format[Json] = Format(_label_fighters)
_CURRENT = b'{"format":%d,' % FORMAT.version


class _Stored(Struct, Generic[SheetT, StatusT, AgendaT, OptionsT]):
    format: int
    options: OptionsT
    agenda: AgendaT
    fighters: list[Fighter[SheetT, StatusT]]
    effects: list[Effect]
    round: int
    rounds_done: int
    prolonged: bool
    counts: dict[str, int]
    layout: Layout | None = None
    library: SheetVersion | None = None
    calls: list[Call] = []


_ENCODER = msgspec.json.Encoder(enc_hook=lambda version: version.key)


def save(fight: AnyFight) -> bytes:
    return _ENCODER.encode(
        _Stored(
            FORMAT.version,
            fight.options,
            fight.agenda,
            list(fight.fighters.values()),
            fight.effects,
            fight.round,
            fight.rounds_done,
            fight.prolonged,
            fight.counts,
            fight.board.layout if fight.board else None,
            fight.library,
            calls=fight.calls,
        )
    )


def load(
    game: AnyGame, checkpoint: bytes, sheets: Callable[[str], SheetVersion], terrains: Terrains | None = None
) -> AnyFight:
    """A copy of a saved fight. Its sheets and map are found by key. With no `terrains` it has no map."""
    if not checkpoint.startswith(_CURRENT):
        checkpoint = _upgraded(game, checkpoint)
    stored = msgspec.json.decode(checkpoint, type=_shape(game), dec_hook=lambda _type, key: sheets(key))
    fight: AnyFight = Fight(
        game,
        stored.options,
        stored.agenda,
        {fighter.id: fighter for fighter in stored.fighters},
        stored.effects,
        stored.round,
        stored.rounds_done,
        stored.prolonged,
        stored.counts,
        library=stored.library,
        calls=stored.calls,
    )
    if stored.layout and terrains:
        fight.board = Board(fight, terrains(stored.layout.terrain), stored.layout)
    return fight


def _upgraded(game: AnyGame, checkpoint: bytes) -> bytes:
    stored = msgspec.json.decode(checkpoint, type=dict[str, Json])
    return msgspec.json.encode(FORMAT.upgrade(stored, stored.get("format"), game.id))


@cache
def _shape(game: AnyGame) -> Any:
    generic: Any = _Stored
    return generic[game.sheet_type, game.status_type, game.agenda_type, game.options_type]
