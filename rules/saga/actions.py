"""What a fighter can do, in the words of a fight script."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import force_setattr

from rules.engine.board.measure import Path
from rules.engine.values.schema import Count, Number, Positive, Record
from rules.saga.tables import MAX_ABILITIES, MAX_BURST, USUAL_BURST
from rules.saga.weapons import AbilityName, Cost

Cover = Literal["normal", "improved", "total"]
Mode = Literal["fly", "climb", "swim", "other"]
Phrase = Annotated[str, Meta(max_length=200)]


class _Action(Record, frozen=True, tag_field="do"):
    pass


class Rolled(_Action, frozen=True, kw_only=True):
    """An action that throws a d20."""

    modifier: Number = 0
    force_point: bool = False
    then: Literal["end", "ask"] | None = None
    """Ends a turn that would go on, or holds open one that would end by default."""
    finishing: bool = False
    """It is meant for someone who is down, and was not declared while they stood."""
    as_written: bool = False
    """From a fight script, whose sheets need not mark which weapons explode."""


class Armed(Rolled, frozen=True, kw_only=True):
    """An attack with a weapon, and its options."""

    using: Annotated[list[AbilityName], Meta(max_length=MAX_ABILITIES)] = []
    amounts: dict[AbilityName, Count] = {}
    """More options, as a form's steppers give them. 0 leaves one out."""
    manoeuvre: AbilityName | None = None
    """One more, as a form's tiles give it."""


class Strike(Armed, frozen=True, kw_only=True):
    """An attack on one target."""

    target: str
    weapon: str | None = None
    distance: Count = 1
    cover: Cover | None = None
    concealment: Literal["normal", "total"] | None = None
    flanking: bool = False
    into_melee: bool = False


class Attack(Strike, frozen=True, tag="attack"):
    pass


class Charge(Strike, frozen=True, tag="charge"):
    pass


class FullAttack(Strike, frozen=True, tag="full_attack"):
    routine: Positive | None = None
    """Which of the sheet's full attacks. The first, by default."""
    volley: Annotated[list[AbilityName], Meta(max_length=MAX_ABILITIES)] = []
    """The options that add attacks, as a form's tiles give them. A script writes them in `using`."""


class AreaAttack(Armed, frozen=True, tag="area_attack"):
    targets: list[str] = []
    weapon: str | None = None
    distance: Count = 1
    autofire: bool = False
    cover: dict[str, Cover] = {}
    at: Path = []
    """On a map, the grid point that it is aimed at."""
    radius: Annotated[int, Meta(ge=1, le=MAX_BURST)] = USUAL_BURST


class UsePower(Rolled, frozen=True, tag="power"):
    power: str
    targets: list[str] = []
    boost: bool = False
    target: str | None = None
    """A form's one target. It is copied to `targets`."""
    hurled: str | None = None
    """Likewise, whom Move Object hurls at that target."""
    at: Path = []
    """On a map, the grid point that its cone faces."""

    def __post_init__(self) -> None:
        if self.target and not self.targets:
            force_setattr(self, "targets", list(filter(None, [self.hurled, self.target])))


class MakeCheck(Rolled, frozen=True, tag="check"):
    skill: Phrase
    against: Number | None = None
    cost: Cost = "standard"


class Movement(_Action, frozen=True):
    distance: Count = 0
    diagonals: Count = 0
    """How many of those squares are diagonal."""
    mode: Mode | None = None
    path: Path = []


class Move(Movement, frozen=True, tag="move"):
    pass


class Withdraw(Movement, frozen=True, tag="withdraw"):
    pass


class Run(Movement, frozen=True, tag="run"):
    pass


class Flee(_Action, frozen=True, tag="flee"):
    pass


class Yield(_Action, frozen=True, tag="yield"):
    pass


class Care(_Action, frozen=True):
    target: str
    amount: Count | None = None
    """Without it, first aid rolls Treat Injury, and a repair is the GM's call."""


class Heal(Care, frozen=True, tag="heal"):
    pass


class Repair(Care, frozen=True, tag="repair"):
    pass


class Revive(Care, frozen=True, tag="revive"):
    pass


class CoupDeGrace(_Action, frozen=True, tag="coup_de_grace"):
    target: str


class Aim(_Action, frozen=True, tag="aim"):
    pass


class FightDefensively(_Action, frozen=True, tag="fight_defensively"):
    pass


class TotalDefence(_Action, frozen=True, tag="total_defence"):
    pass


class Stand(_Action, frozen=True, tag="stand"):
    pass


class DropProne(_Action, frozen=True, tag="drop_prone"):
    pass


class SecondWind(_Action, frozen=True, tag="second_wind"):
    pass


class Recover(_Action, frozen=True, tag="recover"):
    pass


class SwitchMode(_Action, frozen=True, tag="switch_mode"):
    weapon: str | None = None


class Ready(_Action, frozen=True, tag="ready"):
    trigger: Phrase = ""


class Delay(_Action, frozen=True, tag="delay"):
    after: str | None = None
    """With nobody named, it waits until it steps in."""


class Other(_Action, frozen=True, tag="other"):
    cost: Cost = "free"
    what: Phrase = ""


class EndTurn(_Action, frozen=True, tag="end_turn"):
    pass


Offence: TypeAlias = Attack | Charge | FullAttack | AreaAttack | UsePower | CoupDeGrace
Posture: TypeAlias = Aim | FightDefensively | TotalDefence | Stand | DropProne | SwitchMode | Ready
Relief: TypeAlias = Heal | Repair | Revive | SecondWind | Recover
Action: TypeAlias = (
    Offence | Posture | Relief | Move | Withdraw | Run | Flee | Yield | MakeCheck | Delay | Other | EndTurn
)

END_TURN = {"do": "end_turn"}
