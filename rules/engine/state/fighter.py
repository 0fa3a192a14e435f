"""One fighter: its sheet, what the fight has changed about it, and the effects on it."""

from functools import cached_property
from hashlib import blake2b
from typing import Any, Generic, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from rules.engine.values.bonuses import Bonus
from rules.engine.values.fields import Json
from rules.engine.values.schema import Record
from rules.engine.values.text import Label, Who

PARTY = "heroes"
"""The side whose numbers the players know."""

END_OF_FIGHT = "fight"
"""The `until` of an effect that has no last round, but is not taken out of its fight."""

Departure: TypeAlias = Literal["fled", "yielded"]
"""The states, in every game, of those who have left the fight on their feet."""


class Status(Struct, kw_only=True, omit_defaults=True):
    """What a fight changes about a fighter. Each game adds fields; the GM can edit those with a `label`."""

    hp: int
    state: str = "active"
    uses_spent: dict[str, int] = {}
    """By ability id."""
    ammunition: dict[str, int] = {}
    """What is left, by weapon name. Read it through `rules.engine.state.ammunition`."""

    @property
    def has_left(self) -> bool:
        return self.state in {"fled", "yielded"}


SheetT = TypeVar("SheetT", bound=Record)
StatusT = TypeVar("StatusT", bound=Status)


class SheetVersion:
    """A sheet that never changes. Checkpoints hold only its key."""

    def __init__(self, sheet: Any) -> None:
        self.sheet = sheet
        self.abilities: tuple[Any, Any] | None = None
        """The cache of `abilities_of`."""

    @cached_property
    def json(self) -> bytes:
        return msgspec.json.encode(self.sheet)

    @cached_property
    def key(self) -> str:
        # Campaign files check this key, so a game's sheet class must never move to another module.
        return blake2b(type(self.sheet).__module__.encode() + self.json, digest_size=12).hexdigest()


class Order(Struct, frozen=True, omit_defaults=True):
    """What a squad does until the GM says otherwise. Each member holds a copy."""

    aim: Literal["spread", "nearest", "focus"] = "spread"
    focus: str = ""
    stance: Literal["advance", "hold", "fall_back", "flee", "yield"] = "advance"

    @property
    def leaves(self) -> bool:
        return self.stance in {"flee", "yield"}


class Fighter(Struct, Generic[SheetT, StatusT], omit_defaults=True, eq=False):
    id: str
    name: str
    side: str
    version: SheetVersion
    status: StatusT
    player: bool = False
    origin: str = ""
    """The character it was made from. Copies of one template share it, and form a group."""
    hidden: bool = False
    mask: str = ""
    """What players call it instead of its name."""
    gone: bool = False
    """Removed by the GM. It stays on record, so that its id always resolves and its name is never reused."""
    last: dict[str, Json] = {}
    """Its latest intention of each kind, to repeat."""
    narration: str = ""
    copy_of: str = ""
    """Its name without the number that tells copies apart."""
    seen_as: dict[str, str] = {}
    """For its name and each mask, once players have seen it so, the label that they know it by."""
    unseen: bool = False
    """It is `hidden` only because the party has yet to see it on the map."""
    squad: str = ""
    """The squad that the GM has put it in. With none, it acts with its like, unless it is `alone`."""
    alone: bool = False
    order: Order | None = None

    @property
    def hidden_by_gm(self) -> bool:
        return self.hidden and not self.unseen

    @property
    def sheet(self) -> SheetT:
        return self.version.sheet  # type: ignore[no-any-return]

    @property
    def active(self) -> bool:
        return not self.gone and self.status.state == "active"

    @property
    def mention(self) -> Who:
        return Who(self.id)


AnyFighter: TypeAlias = Fighter[Any, Any]


class Effect(Struct, frozen=True, omit_defaults=True):
    """Timed modifiers. In its last round it ends as `owner`'s turn begins, or else with the round."""

    on: str
    name: Label
    modifiers: dict[str, int] = {}
    first_round: int = 0
    last_round: int | None = None
    owner: str = ""
    secret: bool = False
    ability: str = ""
    """The id of the ability that made it."""
    bonuses: list[Bonus] = []
    """Modifiers with conditions or a type."""
    by: str = ""
    """Who used that ability."""
    about: str = ""
    """The one opponent that it concerns."""
    until: str = ""
    """The game's word for when it ends, where that is not a round."""
    state: str = ""
    """The game's word for a condition that it inflicts, such as fear."""


class Sides:
    """Who is standing on each side, at one moment."""

    def __init__(self, standing: list[AnyFighter]) -> None:
        self.members: dict[str, list[AnyFighter]] = {}
        self.places: dict[str, int] = {}
        """Each fighter's index in its side. The hidden come last, so that default targets reveal nothing."""
        self._standing = standing
        self._facing: dict[str, list[AnyFighter]] = {}
        for fighter in sorted(standing, key=lambda each: each.hidden):
            side = self.members.setdefault(fighter.side, [])
            self.places[fighter.id] = len(side)
            side.append(fighter)

    def facing(self, side: str) -> list[AnyFighter]:
        """The enemies whom a side can see."""
        if side not in self._facing:
            self._facing[side] = [each for each in self._standing if each.side != side and not each.hidden]
        return self._facing[side]
