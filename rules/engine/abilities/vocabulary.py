"""The words that a game's abilities are written in. Each has a label, so that a form can list them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from rules.engine.abilities.definitions import Ability, Held, Operation
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, Effect
from rules.engine.state.in_hand import AttackInHand, Chosen
from rules.engine.steps.prompts import Flow
from rules.engine.values.bonuses import Amount, Condition
from rules.engine.values.fields import Json
from rules.engine.values.text import Text, _

F = TypeVar("F")

Takes: TypeAlias = Literal[
    "nothing",
    "number",
    "amount",
    "dice",
    "name",
    "ability",
    "statistics",
    "bonuses",
    "condition",
    "conditions",
]
"""The kind of a word's argument. "dice" is an amount or a dice formula."""

Test: TypeAlias = Callable[["Context", Json], object]
Quantity: TypeAlias = Callable[["Context"], int]
Run: TypeAlias = Callable[["Context", Operation], Flow[None] | None]

_NOTHING_CHOSEN = Chosen()


@dataclass(frozen=True, slots=True)
class Word(Generic[F]):
    label: Text
    function: F
    takes: Takes = "nothing"
    choices: Mapping[str, Text] = field(default_factory=dict)
    """The only arguments that it takes, if they can be listed."""
    events: tuple[str, ...] = ()
    """For an operation that makes sense on some events only: those. "action" is an ability's action."""
    settings: Mapping[str, Mapping[str, Text]] = field(default_factory=dict)
    """For an operation: what each of its settings can be, the default first."""


@dataclass(frozen=True)
class Vocabulary:
    """Its keys are stored in fights and in GMs' abilities, so a released one is never renamed."""

    statistics: dict[str, Text] = field(default_factory=dict)
    events: dict[str, Text] = field(default_factory=dict)
    traits: dict[str, Text] = field(default_factory=dict)
    periods: dict[str, Text] = field(default_factory=dict)
    bonus_types: dict[str, Text] = field(default_factory=dict)
    conditions: dict[str, Word[Test]] = field(default_factory=dict)
    quantities: dict[str, Word[Quantity]] = field(default_factory=dict)
    operations: dict[str, Word[Run]] = field(default_factory=dict)

    def __or__(self, other: Vocabulary) -> Vocabulary:
        names = (each.name for each in fields(self))
        return Vocabulary(**{name: getattr(self, name) | getattr(other, name) for name in names})

    def condition(
        self, name: str, label: Text, takes: Takes = "nothing", choices: Mapping[str, Text] | None = None
    ) -> Callable[[Test], Test]:
        return lambda test: self.conditions.setdefault(name, Word(label, test, takes, choices or {})).function

    def quantity(self, name: str, label: Text) -> Callable[[Quantity], Quantity]:
        return lambda count: self.quantities.setdefault(name, Word(label, count)).function

    def operation(
        self,
        name: str,
        label: Text,
        takes: Takes = "nothing",
        events: tuple[str, ...] = (),
        *,
        choices: Mapping[str, Text] | None = None,
        settings: Mapping[str, Mapping[str, Text]] | None = None,
    ) -> Callable[[Run], Run]:
        return lambda run: (
            self.operations.setdefault(
                name, Word(label, run, takes, choices or {}, events, settings or {})
            ).function
        )


@dataclass(slots=True)
class Event:
    """Something that has happened to `owner`. Operations may change it, and the rules read it afterwards."""

    name: str
    owner: AnyFighter
    other: AnyFighter | None = None
    """The opponent, if it is not that of the attack in hand."""
    value: int = 0
    details: Any = None
    settled: bool = False
    """An operation has dealt with it, so no further trigger fires."""


@dataclass(slots=True)
class Context:
    """All that a condition, a quantity or an operation is told."""

    fight: AnyFight
    vocabulary: Vocabulary
    owner: AnyFighter
    """Who has the ability, or bears the effect."""
    held: Held
    stats: tuple[str, ...] = ()
    """The statistics being read."""
    effect: Effect | None = None
    event: Event | None = None
    answer: Json = None
    """To the trigger's question."""
    tier: int = 0
    """From 0, for the first."""

    @property
    def ability(self) -> Ability:
        return self.held.ability

    @property
    def attack(self) -> AttackInHand | None:
        return self.fight.record.attack

    @property
    def opponent(self) -> AnyFighter | None:
        if self.event and self.event.other:
            return self.event.other
        return self.attack.opponent_of(self.owner) if self.attack else None

    @property
    def used(self) -> bool:
        """Whether its owner chose it for the attack in hand."""
        attack = self.attack
        return attack is not None and attack.attacker.id == self.owner.id and self.ability.id in attack.using

    @property
    def chosen(self) -> Chosen:
        return self.attack.using[self.ability.id] if self.attack and self.used else _NOTHING_CHOSEN

    @property
    def applies(self) -> bool:
        """Whether its modifiers and triggers count now. What an option requires was checked beforehand."""
        return self.used if self.ability.option else self.all_hold(self.ability.when)

    def holds(self, condition: Condition) -> bool:
        name, argument = (condition, None) if isinstance(condition, str) else next(iter(condition.items()))
        word = self.vocabulary.conditions.get(name)
        return word is not None and bool(word.function(self, argument))

    def all_hold(self, conditions: Iterable[Condition]) -> bool:
        return all(map(self.holds, conditions))

    def number(self, amount: Amount) -> int:
        if isinstance(amount, str):
            return self.vocabulary.quantities[amount].function(self)
        return int(self.at_tier(amount))

    def at_tier(self, amount: Json) -> Json:
        """A list holds a value for each tier of success."""
        return amount[min(self.tier, len(amount) - 1)] if isinstance(amount, list) else amount


def no(condition: Condition) -> Condition:
    return {"not": condition}


def either(*conditions: Condition) -> Condition:
    return {"any": list(conditions)}


BASICS = Vocabulary(periods={"fight": _("a fight"), "round": _("a round")})
BASICS.condition("not", _("not"), "condition")(lambda context, inner: not context.holds(inner))
BASICS.condition("any", _("one of"), "conditions")(lambda context, inner: any(map(context.holds, inner)))
BASICS.quantity("rank", _("the number of times it is taken"))(lambda context: context.held.rank)
BASICS.quantity("amount", _("the amount chosen"))(lambda context: context.chosen.amount)
