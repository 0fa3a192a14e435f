"""What a fighter can plan and do, in the words of a fight script."""

from typing import Literal, TypeAlias

from rules.engine.board.measure import Path
from rules.engine.values.schema import AbilityNames, Count, Number, Record
from rules.pegasus.tables import PENALTIES

Ruling: TypeAlias = Literal["success", "failure"] | None


class Plan(Record, frozen=True):
    """How many deliberate actions a round will hold. What they are is said in their slots."""

    actions: Count = 1
    convert_reflex: bool = False
    psychic_attack: bool = False
    as_written: bool = False
    """From a fight script, which may plan what has no chance."""

    @property
    def penalties(self) -> tuple[int, ...]:
        return (0,) if self.psychic_attack else PENALTIES[self.actions, self.convert_reflex]


class _Action(Record, frozen=True, tag_field="do"):
    pass


class Rolled(_Action, frozen=True, kw_only=True):
    """An action that throws a d100, unless the GM rules its outcome."""

    modifier: Number = 0
    ruling: Ruling = None


class Aimed(Rolled, frozen=True, kw_only=True):
    target: str | None = None
    finishing: bool = False
    """It is meant for the unconscious, and was not declared while they stood."""
    using: AbilityNames = []


class Attack(Aimed, frozen=True, tag="attack"):
    targets: list[str] = []
    weapon: str | None = None
    wager: Number = 0
    terrain_penalty: Count = 0


class PsychicAttack(Aimed, frozen=True, tag="psychic_attack"):
    pass


class UseSkill(Rolled, frozen=True, tag="skill"):
    skill: str


class Flee(Rolled, frozen=True, tag="flee"):
    under_cover: bool = False
    """It is rolled for. Otherwise it is the GM's call."""


class Yield(_Action, frozen=True, tag="yield"):
    pass


class Study(_Action, frozen=True, tag="study"):
    pass


class Pass(_Action, frozen=True, tag="pass"):
    pass


class Wait(_Action, frozen=True, tag="wait"):
    """Moves the slot. What to do in it is asked when it comes again."""

    wait_for: str


class Run(_Action, frozen=True, tag="run"):
    path: Path = []


Deliberate: TypeAlias = Attack | PsychicAttack | UseSkill | Flee | Yield | Study | Pass | Wait
Turn: TypeAlias = list[Deliberate | Run]
"""What is done in one slot: a deliberate action, and perhaps a run."""


def deliberate(turn: Turn) -> Deliberate:
    return next((action for action in turn if not isinstance(action, Run)), Pass())


def run_of(turn: Turn) -> Run | None:
    return next((action for action in turn if isinstance(action, Run)), None)
