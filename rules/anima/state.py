"""What an Anima fight remembers between steps."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Struct

from rules.anima.actions import Standing, Turn
from rules.anima.sheet import Options, Sheet
from rules.anima.terms import SITUATIONS, Grade, Resistance, Situation
from rules.engine.state.fight import Fight as BaseFight
from rules.engine.state.fighter import Fighter as BaseFighter
from rules.engine.state.fighter import Status as BaseStatus
from rules.engine.steps import rounds
from rules.engine.steps.leaving import DEPARTURES
from rules.engine.values.schema import Count, Name, Positive, Record, label
from rules.engine.values.text import Text, _

STATES = {"active": _("Fighting"), "unconscious": _("Unconscious"), "dead": _("Dead"), **DEPARTURES}


class Critical(Record, frozen=True):
    penalty: Annotated[Count, label("Penalty")] = 0
    lasting: Annotated[Count, label("Fades to")] = 0


class InForce(Struct, omit_defaults=True):
    """A casting or a technique that still holds. What it does to others is among the fight's effects."""

    name: str
    source: Literal["magic", "psychic", "ki"]
    since: int = 0
    last_round: int | None = None
    grade: Grade = "base"
    innate: bool = False
    resistance: int = 0
    shield: int | None = None
    """The points of a shield: 0 if it never wears."""
    on_self: bool = False

    @property
    def kept(self) -> bool:
        return self.last_round is None


class Prepared(Struct):
    spell: str
    grade: Grade
    cost: int
    zeon: int = 0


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
    checks: list[bool] = []
    drained: bool = False
    """Unconscious only for want of life points, so healing wakes it."""
    stabilised: bool = False
    turn: Literal["coming", "begun", "over"] = "over"
    initiative: int | None = None
    spent: int = 0
    """Fatigue points spent this round."""
    effort: int = 0
    """Fatigue points promised to the next defence."""
    has_struck: bool = False
    """It has made an attack with its attack score this round."""
    zeon: Count = 0
    psychic_points: Count = 0
    ki: Count = 0
    zeon_stored: Annotated[Count, label("Zeon stored", folded=True)] = 0
    zeon_at_hand: Annotated[Count, label("Zeon at hand", folded=True)] = 0
    concentration: Annotated[Count, label("Rounds of concentration", folded=True)] = 0
    ki_stored: dict[str, int] = {}
    ki_at_hand: dict[str, int] = {}
    prepared: list[Prepared] = []
    in_force: list[InForce] = []
    """Oldest first."""
    plan: list[Standing] = []
    opened: bool = False
    """It has had this round's opening."""
    innate_cast: bool = False
    disturbed: bool = False
    """Its concentration was broken this round."""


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


class CalledCheck(Record, frozen=True):
    """A resistance check that the GM asks for."""

    resistance: Resistance = "physical"
    difficulty: Count = 0
    who: str = ""


class Agenda(Struct):
    phase: Literal["upkeep", "declare", "initiative", "act"] = "upkeep"
    declared: dict[str, Turn] = {}
    """The declarations, until initiative gives each a slot."""
    slots: list[Slot] = []
    engaged: bool = False
    """Two sides have stood face to face, or an attack has been made. Until then there is nothing to win."""
    allowed: dict[str, list[Text]] = {}
    """The objections that the GM overruled in each declaration. One stored without them stands whole."""
    checks: list[CalledCheck] = []


Fighter: TypeAlias = BaseFighter[Sheet, Status]
Fight: TypeAlias = BaseFight[Sheet, Status, Agenda, Options]


def in_play(fighter: Fighter) -> bool:
    """It can be targeted, even if it is down or has yielded."""
    return not fighter.gone and fighter.status.state not in {"dead", "fled"}
