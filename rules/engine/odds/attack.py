"""One attack on one target, and its odds, found by playing it once for each way that its dice can fall."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import fsum
from operator import add
from typing import Any, TypeAlias

import msgspec

from rules.engine.abilities.common import LOSS
from rules.engine.odds.distributions import TOO_MANY, Chances, CombineFaces, gather, mean, throws
from rules.engine.state.fight import AnyFight
from rules.engine.state.ledger import Faces
from rules.engine.state.record import StepRecord
from rules.engine.steps.driver import by_default, drive
from rules.engine.steps.prompts import Flow, Prompt, Throw
from rules.engine.values.cards import Roll
from rules.engine.values.text import Refusal, Text

MAX_PLAYS = 20_000

Verdicts: TypeAlias = Mapping[str, bool | int]
"""By kind, such as "hit" or "damage"."""


@dataclass(frozen=True, slots=True)
class Outcome:
    hit: bool
    damage: int
    takes_out: bool


@dataclass(frozen=True, slots=True)
class Odds:
    hit: float
    """It lands, even for no damage."""
    damage: Chances
    """What it deals, misses included, however few hit points the target has left."""
    takes_out: float

    @property
    def mean_damage(self) -> float:
        return mean(self.damage)

    @classmethod
    def of(cls, outcomes: Sequence[tuple[Outcome, float]]) -> "Odds":
        return cls(
            min(1.0, fsum(chance for outcome, chance in outcomes if outcome.hit)),
            gather((outcome.damage, chance) for outcome, chance in outcomes),
            min(1.0, fsum(chance for outcome, chance in outcomes if outcome.takes_out)),
        )


@dataclass(frozen=True)
class Attack(ABC):
    """Each game says how to play one. Every question on the way takes its default."""

    attacker: str
    target: str

    @abstractmethod
    def play(self, fight: AnyFight) -> Flow[Any]:
        """The game's own step, cut down to this attack. The agenda is empty."""

    @abstractmethod
    def lands(self, verdicts: Verdicts) -> bool: ...

    def dealt(self, fight: AnyFight, verdicts: Verdicts) -> int:
        return verdicts.get("damage", 0)

    def merge_key(self, fight: AnyFight, roll: Roll) -> Hashable:
        """All that the rest of the attack reads of a roll, besides the verdicts that it has led to.

        Rolls with the same key and verdicts are played on only once. This only saves time.
        """
        return tuple(roll.faces)

    def state_key(self, copy: AnyFight, throw: Throw) -> Hashable:
        """All that the rest of the attack reads of every roll so far, or nothing if that cannot be said.

        It does for different paths to a throw what `merge_key` does for one roll, and only saves time too.
        """
        return None

    def combine_faces(self, throw: Throw) -> CombineFaces:
        return add

    def attacker_figures(self, fight: AnyFight) -> Iterable[Text]:
        """What follows from the attacker's numbers alone, for those who may not know the target's."""
        return ()

    def odds(self, fight: AnyFight, max_plays: int = MAX_PLAYS) -> Odds:
        explorer = _Explorer(self, _copy(fight, fight.fighters), max_plays)
        return Odds.of(list(explorer.outcomes(explorer.play(()), 1.0)))

    def copy_fight(self, fight: AnyFight) -> AnyFight:
        """A copy of the fight for this attack to change."""
        return _copy(fight, self.changes())

    def changes(self) -> set[str]:
        """The fighters whose status it may change."""
        return {self.attacker, self.target}

    def outcome(self, before: AnyFight, after: AnyFight) -> Outcome:
        verdicts, added = {}, 0
        for verdict in after.record.verdicts:
            _round, _verdict, kind, about = verdict.key.rpartition(":")[0].split(":", 3)
            if about in (self.attacker, self.target):
                verdicts[kind] = verdict.value
            if (kind, about) == (LOSS, self.target):
                added += verdict.value
        return Outcome(
            self.lands(verdicts), self.dealt(before, verdicts) + added, not after[self.target].active
        )


def _copy(fight: AnyFight, changing: Iterable[str]) -> AnyFight:
    """With nothing on its agenda. It shares the other fighters with the original."""
    fighters = dict(fight.fighters)
    for who in changing:
        status = fighters[who].status
        fresh = msgspec.msgpack.decode(msgspec.msgpack.encode(status), type=type(status))
        fighters[who] = msgspec.structs.replace(fighters[who], status=fresh)
    copy = replace(
        fight,
        agenda=type(fight.agenda)(),
        fighters=fighters,
        effects=list(fight.effects),
        counts={},
        record=StepRecord(watched=False),
    )
    if board := fight.board:
        layout = msgspec.structs.replace(board.layout, places=dict(board.layout.places))
        copy.board = replace(board, fight=copy, layout=layout)
    return copy


_Thrown: TypeAlias = tuple[tuple[int, ...], ...]


class _NeedsDice(Exception):
    def __init__(self, throw: Throw) -> None:
        self.throw = throw


@dataclass(frozen=True, slots=True)
class _Fork:
    """An attack played as far as a throw for which it had no faces."""

    thrown: _Thrown = field(compare=False)
    throw: Throw = field(compare=False)
    merge_key: Hashable
    state: Hashable = field(default=None, compare=False)


@dataclass(slots=True)
class _Explorer:
    attack: Attack
    fight: AnyFight
    plays_left: int
    known: dict[Hashable, list[tuple[Outcome, float]]] = field(default_factory=dict)

    def outcomes(self, reached: Outcome | _Fork, chance: float) -> Iterator[tuple[Outcome, float]]:
        if isinstance(reached, Outcome):
            yield reached, chance
        elif reached.state is None:
            yield from self._thrown(reached, chance)
        else:
            if reached.state not in self.known:
                self.known[reached.state] = list(self._thrown(reached, 1.0))
            yield from ((outcome, chance * share) for outcome, share in self.known[reached.state])

    def _thrown(self, reached: _Fork, chance: float) -> Iterator[tuple[Outcome, float]]:
        ways = throws(reached.throw.dice, self.attack.combine_faces(reached.throw))
        self.plays_left -= len(ways)
        if self.plays_left < 0:
            raise Refusal(TOO_MANY)
        branches: dict[Outcome | _Fork, float] = {}
        for faces, share in ways:
            branch = self.play((*reached.thrown, faces))
            branches[branch] = branches.get(branch, 0.0) + share
        for branch, share in branches.items():
            yield from self.outcomes(branch, chance * share)

    def play(self, thrown: _Thrown) -> Outcome | _Fork:
        copy, left = self.attack.copy_fight(self.fight), list(reversed(thrown))

        def reply(prompt: Prompt) -> Any:
            if not isinstance(prompt, Throw):
                return by_default(prompt)
            if not left:
                raise _NeedsDice(prompt)
            return Faces(list(left.pop()))

        try:
            drive(self.attack.play(copy), reply)
        except _NeedsDice as need:
            key = need.throw.key, self._merge_key(copy, thrown)
            return _Fork(thrown, need.throw, key, self._state(copy, need.throw))
        return self.attack.outcome(self.fight, copy)

    def _state(self, copy: AnyFight, throw: Throw) -> Hashable:
        if (rolls := self.attack.state_key(copy, throw)) is None:
            return None
        statuses = msgspec.msgpack.encode([copy[who].status for who in sorted(self.attack.changes())])
        verdicts = tuple((each.key, each.value) for each in copy.record.verdicts)
        return throw.key, throw.dice, rolls, statuses, verdicts

    def _merge_key(self, copy: AnyFight, thrown: _Thrown) -> Hashable:
        rolls = [roll for card in copy.record.cards for roll in card.rolls if not roll.fixed]
        if not rolls or len(rolls) < len(thrown):
            # Of dice thrown together, none is read until all have fallen.
            return thrown
        return self.attack.merge_key(self.fight, rolls[-1]), *(
            verdict.value for verdict in copy.record.verdicts
        )
