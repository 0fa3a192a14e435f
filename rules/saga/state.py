"""What a Saga fight remembers between steps."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Struct, field

from rules.engine.state.fight import Fight as BaseFight
from rules.engine.state.fighter import Fighter as BaseFighter
from rules.engine.state.fighter import Status as BaseStatus
from rules.engine.steps import rounds
from rules.engine.steps.leaving import DEPARTURES
from rules.engine.values.schema import Count, label
from rules.engine.values.text import _
from rules.saga.actions import FullAttack
from rules.saga.sheet import Options, Sheet, Step
from rules.saga.tables import HELPLESS

Stance = Literal["none", "charge", "defensive", "total_defence"]
DamageKind = Literal["normal", "stun", "ion"]

POOLS = {"hp": _("Hit points"), "shield_rating": _("Shields"), "force_points": _("Force Points")}
STATES = {
    "active": _("Fighting"),
    "unconscious": _("Unconscious"),
    "disabled": _("Disabled"),
    "dead": _("Dead"),
    "destroyed": _("Destroyed"),
    **DEPARTURES,
}
STANCES = {
    "none": _("None"),
    "charge": _("Charge"),
    "defensive": _("Fighting defensively"),
    "total_defence": _("Total defence"),
}


class Status(BaseStatus, kw_only=True):
    force_points: Count = 0
    shield_rating: Count = 0
    condition: Annotated[Step, label("Steps down the track")] = 0
    persistent: Annotated[bool, label("Persistent condition")] = False
    prone: Annotated[bool, label("Prone")] = False
    surprised: Annotated[bool, label("Unaware of the enemy")] = False
    flat_footed: Annotated[bool, label("Flat-footed")] = False
    dazed: Annotated[bool, label("Stunned, but conscious")] = False
    stance: Annotated[Stance, label("Stance", choices=STANCES, folded=True)] = "none"
    aiming: Annotated[bool, label("Aiming", folded=True)] = False
    heavy_load: Annotated[bool, label("Heavy load", folded=True)] = False
    second_winds_used: Annotated[Count, label("Second winds used today", folded=True)] = 0
    winded: Annotated[bool, label("Has had a second wind in this encounter", folded=True)] = False
    uses_spent: dict[str, int] = field(default_factory=dict, name="powers_used")
    set_to_stun: list[str] = []
    """The weapons that are on their other setting, be it stun or ion."""
    readied: str | None = None
    """The trigger of its readied action."""
    delaying: bool = False
    withdrew: bool = False
    running: bool = False
    reactions: int = 0
    """Blocks and deflections since its last turn began."""
    recoveries: int = 0
    # The last round in which it did each of these.
    recovered_in: int = 0
    force_point_in: int = 0
    opportunity_in: int = 0
    down_with: int | None = None
    """Its hit points at the foot of the track. If the GM raises them, that is healing, and wakes it."""
    waking_in: int = 0
    """How many of its turns are left before its Constitution check."""
    stunned: bool = False
    """Stun damage put it out, so that check cannot kill it."""
    bonus_hp: Annotated[Count, label("Bonus hit points", folded=True)] = 0
    dropped: Annotated[list[str], label("Dropped weapons", folded=True)] = []
    moved: int = 0
    """Squares, in the turn that it is taking."""
    opportunities: int = 0
    """Those beyond the first, in the round of `opportunity_in`."""
    checks: list[bool] = []
    """How each check that took an action came out."""
    options: dict[str, list[str]] = {}
    """What its player last chose with each weapon."""

    @property
    def helpless(self) -> bool:
        return self.condition == HELPLESS

    @property
    def lost(self) -> bool:
        return self.state in {"dead", "destroyed"}


class Turn(Struct, omit_defaults=True):
    """A turn that has begun."""

    left: list[str] = field(default_factory=lambda: ["standard", "move", "swift"])
    single: bool = False
    """It allows one action: a surprise round, or a readied action."""
    taken: int = 0
    asks: bool = False
    """The GM wants to choose the rest of this turn."""
    volley: FullAttack | None = None
    """A full attack under way, whose next line is `line`."""
    line: int = 0
    allowed: bool = False
    """The GM allowed that full attack over an objection, so its other lines go on at the same target."""
    delayed: bool = False
    """It was put off, and has yet to be taken up."""
    ran: int | None = None
    """The length of a move that an attack may split."""
    runs_on: bool = False
    """That attack is made, so the rest of the move is free."""


class Slot(rounds.Slot):
    modifier: int = 0
    turn: Turn | None = None


class Readied(Struct, tag="Readied"):
    who: str


class Opportunity(Struct, tag="Opportunity"):
    who: str
    target: str
    allowed: bool = False
    """The GM granted it although the target was down or out of reach."""


class Hazard(Struct, tag="Hazard"):
    who: str
    amount: int
    kind: DamageKind


class Waking(Struct, tag="Waking"):
    who: str


Interruption: TypeAlias = Readied | Opportunity | Hazard | Waking


class Agenda(Struct):
    phase: Literal["opening", "awareness", "initiative", "turns"] = "opening"
    slots: list[Slot] = []
    surprise: bool = False
    joined: bool = False
    """Someone has arrived since initiative was last rolled."""
    fought: bool = False
    """Two sides have met, or a turn has ended: from then on, a fight with one side left is over."""
    interruptions: list[Interruption] = []


Fighter: TypeAlias = BaseFighter[Sheet, Status]
Fight: TypeAlias = BaseFight[Sheet, Status, Agenda, Options]


def in_play(fighter: Fighter) -> bool:
    """It can be targeted, even if it is down or has yielded."""
    return not fighter.gone and not fighter.status.lost and fighter.status.state != "fled"


def takes_turns(fighter: Fighter) -> bool:
    """The unconscious do, since their turns count down to a check."""
    return in_play(fighter) and not fighter.status.has_left
