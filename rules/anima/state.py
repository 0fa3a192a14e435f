"""What an Anima fight remembers between steps."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Struct

from rules.anima.actions import Turn
from rules.anima.sheet import Options, Sheet
from rules.anima.terms import SITUATIONS, Situation
from rules.engine.state.fight import Fight as BaseFight
from rules.engine.state.fighter import Fighter as BaseFighter
from rules.engine.state.fighter import Status as BaseStatus
from rules.engine.steps import rounds
from rules.engine.values.schema import Count, Name, Positive, Record, label
from rules.engine.values.text import Text, _

STATES = {"active": _("Fighting"), "unconscious": _("Unconscious"), "dead": _("Dead")}


class Critical(Record, frozen=True):
    penalty: Annotated[Count, label("Penalty")] = 0
    lasting: Annotated[Count, label("Fades to")] = 0


class Status(BaseStatus, kw_only=True, omit_defaults=True):
    fatigue: Count = 0
    situations: Annotated[list[Situation], label("Situations that last", choices=SITUATIONS)] = []
    passing: Annotated[list[Situation], label("Situations for this round", choices=SITUATIONS)] = []
    lost_action: Annotated[bool, label("Action lost")] = False
    defences: Annotated[Count, label("Parries and dodges this round")] = 0
    criticals: Annotated[list[Critical], label("Criticals")] = []
    lost_weapons: Annotated[list[Name], label("Weapons broken or knocked away", folded=True)] = []
    armour_wear: Annotated[Count, label("IP lost by the armour", folded=True)] = 0
    dying: Annotated[Positive | None, label("Rounds left to live without care", folded=True)] = None
    dropped: list[str] = []
    """The lost weapons that can be picked up."""
    in_hand: str = ""
    """The weapon of its latest attack, declared or made."""
    destroyed: list[str] = []
    disengaged: list[bool] = []
    drained: bool = False
    """Unconscious only for want of life points, so healing wakes it."""
    stabilised: bool = False
    turn: Literal["coming", "begun", "over"] = "over"
    initiative: int | None = None
    spent: int = 0
    """Fatigue points spent this round."""
    effort: int = 0
    """Fatigue points promised to the next defence."""


class Counter(Struct, frozen=True):
    target: str
    bonus: int
    weapon: str | None = None


class Slot(rounds.Slot, omit_defaults=True):
    turn: Turn | None = None
    """A latecomer has declared nothing yet, and is asked when its place comes."""
    played: int = 0
    """How many actions of the turn are behind it."""
    blows: int = 0
    """How many attack rolls the current action has made."""
    counter: Counter | None = None
    paid: bool = False
    """The attack under way has spent its options."""


class Agenda(Struct):
    phase: Literal["upkeep", "declare", "initiative", "act"] = "upkeep"
    declared: dict[str, Turn] = {}
    """The declarations, until initiative gives each a slot."""
    slots: list[Slot] = []
    engaged: bool = False
    """Two sides have stood face to face, or an attack has been made. Until then there is nothing to win."""
    allowed: dict[str, list[Text]] = {}
    """The objections that the GM overruled in each declaration. One stored without them stands whole."""


Fighter: TypeAlias = BaseFighter[Sheet, Status]
Fight: TypeAlias = BaseFight[Sheet, Status, Agenda, Options]
