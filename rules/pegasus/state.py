"""What a Pégasus fight remembers between steps."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

from msgspec import Struct

from rules.engine.state.fight import Fight as BaseFight
from rules.engine.state.fighter import Fighter as BaseFighter
from rules.engine.state.fighter import Status as BaseStatus
from rules.engine.steps import rounds
from rules.engine.steps.leaving import DEPARTURES
from rules.engine.steps.prompts import Flow
from rules.engine.values.cards import Modifier
from rules.engine.values.dice import check_formula
from rules.engine.values.schema import Count, Name, Number, Record, label
from rules.engine.values.text import _
from rules.pegasus.actions import Plan
from rules.pegasus.options import Options
from rules.pegasus.sheet import Sheet

POOLS = {"hp": _("Hit points"), "endurance": _("Endurance")}
STATES = {"active": _("Fighting"), "unconscious": _("Unconscious"), "out": _("Out"), **DEPARTURES}

_REFLEX = {"ready": _("Ready"), "spent": _("Spent"), "converted": _("Converted")}


class Status(BaseStatus, kw_only=True):
    endurance: Count = 0
    surprised: Annotated[bool, label("Surprised")] = False
    initiative_penalty: Annotated[
        Number, label("Initiative penalty", hint=_("Counts from the next order to be drawn up"))
    ] = 0
    reflex: Annotated[Literal["ready", "spent", "converted"], label("Reflex action", choices=_REFLEX)] = (
        "ready"
    )
    locked_out: Annotated[bool, label("In psychic combat: does nothing else this round")] = False
    qualities: list[Modifier] = []
    """What special successes and failures give to the next roll."""


class Slot(rounds.Slot):
    number: int = 0
    """Which action of the plan it is, from 0."""
    penalty: int = 0
    psychic: bool = False
    beat: int = 0
    """Neighbours that share one are simultaneous. With 0, the slot stands alone."""
    waiting_for: str = ""


class Hazard(Record, frozen=True):
    """A danger that the GM calls, such as a fall. It takes a reflex action to avoid."""

    name: Name | None = None
    modifier: Number = 0
    damage: Name | None = None
    type: Name = "physical"

    def __post_init__(self) -> None:
        if self.damage:
            check_formula(self.damage, "damage")


class Agenda(Struct, omit_defaults=True):
    phase: Literal["open", "plan", "act"] = "open"
    slots: list[Slot] = []
    plans: dict[str, Plan] = {}
    hazards: list[tuple[str, Hazard]] = []
    sorted_out: int = 0
    """The latest beat whose waiters have left it."""
    fought: bool = False
    """Two sides have met, or a slot has been played: from then on, a fight with one side left is over."""


Fighter: TypeAlias = BaseFighter[Sheet, Status]
Fight: TypeAlias = BaseFight[Sheet, Status, Agenda, Options]

Aftermath: TypeAlias = list[Callable[[], Flow[None] | None]]
"""What a step changes only once all its dice are thrown, so that simultaneous actions start level.

A change may return the triggers that it sets off, which are played once every change is made.
"""
