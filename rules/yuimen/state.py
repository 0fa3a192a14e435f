"""What a Yuimen fight remembers between steps."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Struct

from rules.engine.state.fight import Fight as BaseFight
from rules.engine.state.fighter import Fighter as BaseFighter
from rules.engine.state.fighter import Status as BaseStatus
from rules.engine.steps import rounds
from rules.engine.values.schema import Count, Name, label
from rules.engine.values.text import Text, _
from rules.yuimen.actions import Turn
from rules.yuimen.sheet import Options, Sheet

POOLS = {"hp": _("Hit points"), "mana": _("Mana"), "ki": _("Ki")}
STATES = {
    "active": _("Fighting"),
    "out": _("Out"),
    "dead": _("Dead"),
    "fled": _("Fled"),
    "yielded": _("Yielded"),
}


class Status(BaseStatus, kw_only=True):
    mana: Count = 0
    ki: Count = 0
    surprised: Annotated[bool, label("Surprised")] = False
    fallen: Annotated[bool, label("Fallen: cannot attack this round")] = False
    broken: Annotated[list[Name], label("Broken items")] = []
    drunk: Annotated[dict[Name, Count], label("Doses drunk")] = {}
    # A critical changes nothing in its own round: these two wait for the next.
    falling: Annotated[bool, label("Falling: cannot attack next round")] = False
    breaking: list[str] = []


class Slot(rounds.Slot):
    turn: Turn | None = None
    """A latecomer has declared nothing yet, and is asked when its place comes."""
    allowed: list[Text] | None = None
    """The objections that the GM overruled in its declaration. One stored without them stands whole."""


class Agenda(Struct):
    phase: Literal["totals", "declare", "act"] = "totals"
    slots: list[Slot] = []


Fighter: TypeAlias = BaseFighter[Sheet, Status]
Fight: TypeAlias = BaseFight[Sheet, Status, Agenda, Options]
