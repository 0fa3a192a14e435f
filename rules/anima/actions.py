"""What a fighter can declare, in the words of a fight script."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from rules.anima.sheet import Metres
from rules.anima.terms import Aim, Grade, Manoeuvre, Shooting
from rules.engine.board.measure import Path
from rules.engine.values.schema import MAX_NAME_LENGTH, AbilityNames, Count, Number, Positive, Record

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


class MakeCheck(_Action, frozen=True, tag="check"):
    skill: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] = ""
    against: Number | None = None
    modifier: Number = 0
    fumble_level: bool = True
    """A fumble's level is only a guide for the GM, so a script need not give its die."""


class Flee(_Action, frozen=True, tag="flee"):
    pass


class Yield(_Action, frozen=True, tag="yield"):
    pass


class Other(_Action, frozen=True, tag="other"):
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] = ""
    passive: bool = False


class _Casting(_Action, frozen=True):
    target: str = ""
    """The first target, as a form names it."""
    targets: list[str] = []
    keep: bool = True
    distance: Metres = 0
    modifier: Number = 0
    too_wide: bool = False
    fatigue: Count = 0
    caught: Positive = 1
    finish: bool = False
    at: Path = []
    """On a map, the grid point that its area is centred on."""

    @property
    def listed(self) -> list[str]:
        return list(dict.fromkeys([self.target, *self.targets] if self.target else self.targets))


class Cast(_Casting, frozen=True, tag="cast"):
    spell: str = ""
    grade: Grade = "base"


class UsePower(_Casting, frozen=True, tag="power"):
    power: str = ""
    boost: Count = 0
    focus: Count = 0
    no_fatigue: bool = False

    @property
    def points(self) -> int:
        return self.boost + self.focus + self.no_fatigue


class Accumulate(_Action, frozen=True, tag="accumulate"):
    fatigue: Count = 0


class Prepare(_Action, frozen=True, tag="prepare"):
    spell: str = ""
    grade: Grade = "base"
    fatigue: Count = 0


class AccumulateKi(_Action, frozen=True, tag="accumulate_ki"):
    pass


class UseTechnique(_Action, frozen=True, tag="technique"):
    technique: str = ""


class Concentrate(_Action, frozen=True, tag="concentrate"):
    pass


class Release(_Action, frozen=True, tag="release"):
    name: str = ""


Casting: TypeAlias = Cast | UsePower
Standing: TypeAlias = Accumulate | Prepare | AccumulateKi | UseTechnique | Concentrate | Release
"""Played as the round opens or closes, whatever becomes of the turn."""
Action: TypeAlias = (
    Attack | Move | Disengage | TotalDefence | MakeCheck | Flee | Yield | Other | Casting | Standing
)
Turn: TypeAlias = list[Action]
