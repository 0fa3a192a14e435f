"""Play a fight script through, and compare the result with what it expects."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec

from rules.engine.board.sight import sees
from rules.engine.game import AnyGame, game_of
from rules.engine.scripts.script import GM, Expectation, Script, ScriptedReplies, ScriptError, set_up
from rules.engine.state import ammunition
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.ledger import Faces
from rules.engine.state.record import StepRecord
from rules.engine.steps.driver import by_default, drive
from rules.engine.steps.prompts import Prompt, Throw
from rules.engine.values.cards import Card
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, Text, _


@dataclass
class Replay:
    fight: AnyFight
    cards: list[Card] = field(default_factory=list)
    order: list[list[str]] = field(default_factory=list)
    refused: tuple[str, Text] | None = None
    """Who gave the illegal answer that stopped the fight, and why it is illegal."""

    def combatants(self) -> dict[str, dict[str, Json]]:
        fight = self.fight
        totals: dict[str, dict[str, list[int]]] = {fighter_id: {} for fighter_id in fight.fighters}
        for roll in (roll for card in self.cards for roll in card.rolls if not roll.fixed):
            totals[roll.who].setdefault(roll.purpose, []).append(roll.total)
        return {
            fighter.name: {
                "hp": fighter.status.hp,
                "state": fighter.status.state,
                **game_of(fight).report(fight, fighter),
                **_on_the_map(fight, fighter),
                "ammunition": ammunition.remaining(fighter),
                "totals": totals[fighter.id],
            }
            for fighter in fight.fighters.values()
        }

    def differences(self, expected: Expectation) -> Iterator[Text]:
        refused = self.refused[0] if self.refused else None
        if refused != expected.refused:
            yield _difference("refused", expected.refused, refused)
        if expected.order is not None and expected.order != self.order:
            yield _difference("order", expected.order, self.order)
        yield from _differences("combatants", expected.combatants, self.combatants())


def _on_the_map(fight: AnyFight, fighter: AnyFighter) -> dict[str, Json]:
    if (board := fight.board) is None or (space := board.space(fighter)) is None:
        return {}
    seen = [
        each.name for each, _space in board.tokens() if each is not fighter and sees(board, fighter, each)
    ]
    return {"at": list(space.cell), "sees": seen}


class _Stopped(Exception):
    pass


def replay(script: Script, games: Mapping[str, AnyGame]) -> Replay:
    fight = set_up(script, games)
    result, replies = Replay(fight), ScriptedReplies(script, fight)
    while (
        result.refused is None and fight.rounds_done < script.last_round and not game_of(fight).is_over(fight)
    ):
        fight.record = record = StepRecord()
        with suppress(_Stopped):
            drive(game_of(fight).step(fight), partial(_reply, result, replies))
        record.close(fight)
        result.cards += record.cards
        if record.announced is not None:
            result.order.append(record.announced)
    if result.refused is None and (unused := next(replies.unused(), None)):
        raise ScriptError(unused)
    return result


def _reply(result: Replay, replies: ScriptedReplies, prompt: Prompt) -> Any:
    name = prompt.who.name
    if isinstance(prompt, Throw):
        return Faces(replies.faces(prompt, name))
    try:
        given = replies.answer(prompt, name, result.fight.round)
        if given:
            return prompt.check(*given)
        return by_default(prompt) if prompt.script_default is None else prompt.read(prompt.script_default)
    except Refusal as refusal:
        result.refused = (GM if prompt.role == "ruling" else name, refusal.reason)
        raise _Stopped from None


def _differences(path: str, expected: Json, found: Json) -> Iterator[Text]:
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, value in expected.items():
            # A purpose that was never rolled has no totals, which an empty list expects.
            absent: Json = [] if path.endswith(".totals") else None
            yield from _differences(f"{path}.{key}", value, found.get(key, absent))
    elif expected != found:
        yield _difference(path, expected, found)


def _difference(path: str, expected: Json, found: Json) -> Text:
    return _(
        "{path}: expected {expected}, found {found}",
        path=path,
        expected=_shown(expected),
        found=_shown(found),
    )


def _shown(value: Json) -> str:
    return msgspec.json.format(msgspec.json.encode(value, enc_hook=str), indent=0).decode()
