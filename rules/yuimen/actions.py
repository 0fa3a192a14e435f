"""What a fighter can declare, in the words of a fight script."""

from typing import TypeAlias

from msgspec.structs import force_setattr

from rules.engine.board.measure import Path
from rules.engine.values.schema import AbilityNames, Number, Record


class _Action(Record, frozen=True, tag_field="do"):
    pass


class Strike(_Action, frozen=True, kw_only=True):
    """An action that rolls on a target, with the weapons in hand."""

    target: str | None = None
    weapon: str | None = None
    second_weapon: str | None = None
    modifier: Number = 0
    using: AbilityNames = []
    on_object: bool = False
    """A spell or a technique is used on a thing, whatever target its form also gave."""

    def __post_init__(self) -> None:
        if self.on_object:
            force_setattr(self, "target", None)


class Attack(Strike, frozen=True, tag="attack"):
    magic: bool = False


class Cast(Strike, frozen=True, tag="cast"):
    spell: str | None = None


class UseTechnique(Strike, frozen=True, tag="technique"):
    technique: str | None = None


class MakeCheck(_Action, frozen=True, tag="check"):
    skill: str
    against: Number | None = None
    modifier: Number = 0


class Flee(_Action, frozen=True, tag="flee"):
    modifier: Number = 0


class Yield(_Action, frozen=True, tag="yield"):
    pass


class Drink(_Action, frozen=True, tag="drink"):
    potions: list[str] | None = None


class Cover(_Action, frozen=True, tag="cover"):
    pass


class Move(_Action, frozen=True, tag="move"):
    path: Path = []


class Draw(_Action, frozen=True, tag="draw"):
    pass


Simple: TypeAlias = Drink | Cover | Move | Draw
Action: TypeAlias = Attack | Cast | UseTechnique | MakeCheck | Flee | Yield | Simple
Turn: TypeAlias = list[Action]


def in_playing_order(turn: Turn) -> Turn:
    """The simple action comes first, wherever it was written."""
    return sorted(turn, key=lambda action: not isinstance(action, Simple))
