"""The state of a fight: who is in it, and what each game keeps about them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from rules.engine.cards import GM_ONLY, Card, Modifier
from rules.engine.fields import Json
from rules.engine.scene import Scene
from rules.engine.schema import Record
from rules.engine.text import Label, Refusal, Text, Who, _

if TYPE_CHECKING:
    from rules.engine.board.state import Board
    from rules.engine.game import Game

PARTY = "heroes"
"""The side whose numbers the players know."""

MOST_FIGHTERS = 200


class Status(Struct, kw_only=True, omit_defaults=True):
    """What a fight changes about a fighter. Each game adds fields; the GM can edit those with a `label`."""

    hp: int
    state: str = "active"


SheetT = TypeVar("SheetT", bound=Record)
StatusT = TypeVar("StatusT", bound=Status)
AgendaT = TypeVar("AgendaT", bound=Struct)
OptionsT = TypeVar("OptionsT", bound=Record)


class SheetVersion:
    """A sheet that never changes. Checkpoints hold only its key."""

    def __init__(self, sheet: Any) -> None:
        self.sheet = sheet

    @cached_property
    def json(self) -> bytes:
        return msgspec.json.encode(self.sheet)

    @cached_property
    def key(self) -> str:
        return blake2b(type(self.sheet).__module__.encode() + self.json, digest_size=12).hexdigest()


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

    @property
    def sheet(self) -> SheetT:
        return self.version.sheet  # type: ignore[no-any-return]

    @property
    def active(self) -> bool:
        return not self.gone and self.status.state == "active"

    @property
    def mention(self) -> Who:
        return Who(self.id)


class Effect(Struct, frozen=True, omit_defaults=True):
    """Timed modifiers. In its last round it ends as `owner`'s turn begins, or else with the round."""

    on: str
    name: Label
    modifiers: dict[str, int] = {}
    first_round: int = 0
    last_round: int | None = None
    owner: str = ""
    secret: bool = False


class Ranks:
    """Who is standing on each side, at one moment."""

    def __init__(self, standing: list[AnyFighter]) -> None:
        self.sides: dict[str, list[AnyFighter]] = {}
        self.places: dict[str, int] = {}
        """Each fighter's place in its side. The hidden shift nobody's, or defaults would betray them."""
        self._standing = standing
        self._facing: dict[str, list[AnyFighter]] = {}
        for fighter in sorted(standing, key=lambda each: each.hidden):
            side = self.sides.setdefault(fighter.side, [])
            self.places[fighter.id] = len(side)
            side.append(fighter)

    def facing(self, side: str) -> list[AnyFighter]:
        """The enemies whom a side can see."""
        if side not in self._facing:
            self._facing[side] = [each for each in self._standing if each.side != side and not each.hidden]
        return self._facing[side]


@dataclass(slots=True, eq=False)
class Fight(Generic[SheetT, StatusT, AgendaT, OptionsT]):
    game: Game[SheetT, StatusT, AgendaT, OptionsT]
    options: OptionsT
    agenda: AgendaT
    fighters: dict[str, Fighter[SheetT, StatusT]] = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    round: int = 0
    rounds_done: int = 0
    prolonged: bool = False
    """The GM plays on although one side has won."""
    counts: dict[str, int] = field(default_factory=dict)
    scene: Scene = field(default_factory=Scene)
    board: Board | None = None

    def __getitem__(self, fighter_id: str) -> Fighter[SheetT, StatusT]:
        try:
            return self.fighters[fighter_id]
        except KeyError:
            raise Refusal(_("“{name}” is not in this fight.", name=fighter_id)) from None

    @property
    def present(self) -> list[Fighter[SheetT, StatusT]]:
        """Everyone not removed, in joining order."""
        return [fighter for fighter in self.fighters.values() if not fighter.gone]

    @property
    def active(self) -> list[Fighter[SheetT, StatusT]]:
        return [fighter for fighter in self.fighters.values() if fighter.active]

    @property
    def contested(self) -> bool:
        """Whether two sides still have someone active."""
        standing = (fighter for fighter in self.fighters.values() if fighter.active)
        first = next(standing, None)
        return first is not None and any(other.side != first.side for other in standing)

    def enemies(self, of: AnyFighter) -> Iterator[Fighter[SheetT, StatusT]]:
        return (other for other in self.fighters.values() if other.side != of.side and other.active)

    def allies(self, of: AnyFighter) -> Iterator[Fighter[SheetT, StatusT]]:
        """The active fighters of a side, `of` included."""
        return (other for other in self.fighters.values() if other.side == of.side and other.active)

    def likely_target(self, of: AnyFighter) -> Fighter[SheetT, StatusT] | None:
        """Whom a default attack goes for: never someone hidden, and not the same enemy for a whole side."""
        ranks = self.ranks()
        seen = ranks.facing(of.side)
        if self.board and (nearest := self.board.nearest(of, seen)):
            return nearest
        return seen[ranks.places.get(of.id, 0) % len(seen)] if seen else None

    def ranks(self) -> Ranks:
        return Ranks(self.active)

    def modifiers(self, on: AnyFighter, *stats: str) -> list[Modifier]:
        """What the running effects add to any of `stats`."""
        return [
            Modifier(effect.name, value, GM_ONLY if effect.secret else on.id)
            for effect in self.effects
            if effect.on == on.id and effect.first_round <= self.round
            if (value := sum(effect.modifiers.get(stat, 0) for stat in stats))
        ]

    def key(self, *meaning: str) -> str:
        """Name a roll or a question by its round, its meaning and how often that has come up in the round."""
        name = ":".join(meaning)
        repeat = self.counts[name] = self.counts.get(name, 0) + 1
        return f"{self.round}:{name}:{repeat}"

    def card(
        self,
        icon: str,
        headline: Text,
        actor: AnyFighter | None = None,
        *targets: AnyFighter,
        judged: bool = False,
    ) -> Card:
        """Open a log entry, before changing those it is about. Later rolls land on it.

        A step with a `judged` card waits for the GM to confirm it.
        """
        card = Card(icon, headline, actor.id if actor else "", [target.id for target in targets])
        self.scene.open(self, card, judged=judged)
        return card


AnyFighter: TypeAlias = Fighter[Any, Any]
AnyFight: TypeAlias = Fight[Any, Any, Any, Any]
