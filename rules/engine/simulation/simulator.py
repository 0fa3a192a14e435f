"""Plays one fight again and again from the same state."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from random import Random
from typing import Any

from msgspec.structs import replace

from rules.engine.game import game_of
from rules.engine.play import checkpoint
from rules.engine.play.following import ordered_answer
from rules.engine.simulation.tally import Casualty, Tally
from rules.engine.state.fight import AnyFight, Board, Fight
from rules.engine.state.fighter import Sides
from rules.engine.state.record import StepRecord
from rules.engine.state.squads import squad_of
from rules.engine.steps.driver import at_random, drive
from rules.engine.steps.prompts import Question
from rules.engine.values.text import Refusal, _

MAX_ROUNDS = 100
MAX_STEPS_A_TURN = 1000
WORK_ON_A_MAP = 10
"""Routes and lines of sight make a turn about so many times dearer."""


@dataclass(slots=True, eq=False)
class _SimulatedFight(Fight[Any, Any, Any, Any]):
    """Recounts its sides only when someone falls or rises, so that a turn costs no more in a crowd."""

    counted: Sides | None = None

    def sides(self) -> Sides:
        if self.counted is None:
            self.counted = Sides(self.active)
        return self.counted

    @property
    def contested(self) -> bool:
        return len(self.sides().members) > 1

    def recount_if_needed(self) -> bool:
        """A step changes only those whom its cards are about."""
        standing = self.sides().places
        for card in self.record.cards:
            for who in (card.actor, *card.targets):
                if who and self.fighters[who].active != (who in standing):
                    self.counted = None
                    return True
        return False


class Simulator:
    def __init__(
        self, fight: AnyFight, seed: int, max_rounds: int = MAX_ROUNDS, *, mapped: bool = False
    ) -> None:
        """Unless it is `mapped`, everyone is within reach of everyone."""
        require_two_sides(fight)
        self._game, self._max_rounds = game_of(fight), max_rounds
        self._start = checkpoint.save(fight)
        self._sheets = fight.versions
        self._board = fight.board if mapped else None
        self._ordered = {each.id for each in fight.active if each.order or squad_of(fight, each)}
        self._fight, self._has_attacked = fight, False
        # `random()` is the one method whose sequence Python promises to keep for a seed.
        draw = Random(str(seed)).random
        self._reply = at_random(lambda sides: int(draw() * sides) + 1, self._answer)
        self.turns = 0
        """The work done so far: one for each fighter standing in each round."""
        self.tally = Tally(
            wins={each.side: 0 for each in fight.present},
            fates={each.id: Casualty(each.name, each.side) for each in fight.active},
        )

    def run(self, fights: int) -> Tally:
        for _fight in range(fights):
            for _round in self.rounds():
                pass
        return self.tally

    def rounds(self) -> Iterator[None]:
        """Play one more fight, pausing after each round. It is tallied once the last is over."""
        self._fight = fight = self._fresh()
        first_round, fallen = fight.rounds_done, set[str]()
        while not self._game.is_over(fight) and fight.rounds_done - first_round < self._max_rounds:
            before = _places(fight)
            self._play_round(fight, fallen)
            if fight.board and not self._has_attacked and before == _places(fight):
                # Nobody can reach anybody, as on two sides of a door. Real fighters would find a way.
                fight.board = None
            yield
        self._record(fight, max(1, fight.round - first_round), fallen)

    def _fresh(self) -> _SimulatedFight:
        loaded = checkpoint.load(self._game, self._start, self._sheets.__getitem__)
        for fighter in loaded.fighters.values():
            # Defaults spare the hidden, and choose less well for a player so as to give nothing away.
            fighter.hidden = fighter.player = False
        fight = _SimulatedFight(
            **{each.name: getattr(loaded, each.name) for each in fields(loaded) if each.init}
        )
        if board := self._board:
            layout = replace(board.layout, places=dict(board.layout.places))
            fight.board = Board(fight, board.terrain, layout)
        return fight

    def _answer(self, question: Question[Any]) -> Any:
        if (
            question.who.id in self._ordered
            and (ordered := ordered_answer(self._fight, question)) is not None
        ):
            return question.read(ordered)
        return self._game.odds_rules.answer(question)

    def _play_round(self, fight: _SimulatedFight, fallen: set[str]) -> None:
        game, reply, rounds_done = self._game, self._reply, fight.rounds_done
        self.turns += len(fight.sides().places) * (WORK_ON_A_MAP if fight.board else 1)
        self._has_attacked = False
        for _step in range(MAX_STEPS_A_TURN * len(fight.fighters)):
            fight.record = StepRecord(watched=False)
            drive(game.step(fight), reply)
            if fight.board and not self._has_attacked:
                self._has_attacked = any(card.targets and card.rolls for card in fight.record.cards)
            if fight.record.cards and fight.recount_if_needed():
                fallen |= self.tally.fates.keys() - fight.sides().places.keys()
            if fight.rounds_done != rounds_done or game.is_over(fight):
                return
        raise Refusal(_("The rules never finish a round of this fight."))

    def _record(self, fight: AnyFight, rounds: int, fallen: set[str]) -> None:
        tally, standing = self.tally, list(fight.sides().members)
        tally.fights += 1
        tally.rounds[rounds] = tally.rounds.get(rounds, 0) + 1
        if len(standing) > 1:
            tally.unfinished += 1
        elif standing:
            tally.wins[standing[0]] += 1
        for who in fallen:
            tally.fates[who].down += 1
            tally.fates[who].dead += fight[who].status.state in self._game.odds_rules.fatal_states


def _places(fight: AnyFight) -> object:
    return dict(fight.board.layout.places) if fight.board else None


def require_two_sides(fight: AnyFight) -> None:
    if not fight.contested:
        raise Refusal(_("A simulation needs someone able to fight on each of two sides."))
