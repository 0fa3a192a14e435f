"""What a fighter can declare, in the words of a fight script."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from rules.anima.sheet import Metres
from rules.anima.terms import Aim, Manoeuvre, Shooting
from rules.engine.board.measure import Path
from rules.engine.values.schema import MAX_NAME_LENGTH, AbilityNames, Count, Number, Record

MAX_ATTACKS = 100


class _Action(Record, frozen=True, tag_field="do"):
    pass


class Attack(_Action, frozen=True, tag="attack"):
    target: str = ""
    weapon: str | None = None
    attacks: Annotated[int, Meta(ge=1, le=MAX_ATTACKS)] = 1
    distance: Metres = 0
    volley: list[str] = []
    """Further targets of each shot."""
    aim: Aim | None = None
    manoeuvre: Manoeuvre | None = None
    fatigue: Count = 0
    outflank: bool = False
    modifier: Number = 0
    shooting: list[Shooting] = []
    too_wide: bool = False
    finish: bool = False
    """It is meant even for a target who is down."""
    using: AbilityNames = []

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys([self.target, *self.volley]))


class Move(_Action, frozen=True, tag="move"):
    distance: Metres = 0
    path: Path = []


class Disengage(_Action, frozen=True, tag="disengage"):
    target: str = ""
    fatigue: Count = 0


class TotalDefence(_Action, frozen=True, tag="total_defence"):
    pass


class Other(_Action, frozen=True, tag="other"):
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] = ""
    passive: bool = False


Action: TypeAlias = Attack | Move | Disengage | TotalDefence | Other
Turn: TypeAlias = list[Action]
