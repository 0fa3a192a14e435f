"""What a fighter carries, for its own player or the GM."""

from dataclasses import dataclass

from encounters.access import Viewer
from encounters.models import Encounter
from encounters.store.loaded import LoadedFight
from encounters.visibility.lens import SeenFighter
from rules.engine.gear import COINS, Thing
from rules.engine.state.fighter import AnyFighter

USE_UP, GET_MORE = "use-up", "get-more"
"""No fighter's id has a hyphen."""


@dataclass(frozen=True)
class Gear:
    who: str
    things: list[Thing]
    experience: int
    receivers: list[SeenFighter]
    may_change: bool
    may_add: bool

    @property
    def listed(self) -> list[Thing]:
        return [each for each in self.things if each.quantity or each.kind != COINS]

    @property
    def choices(self) -> list[Thing]:
        return [each for each in self.things if each.quantity or self.may_add]


def may_add(loaded: LoadedFight, viewer: Viewer) -> bool:
    return viewer.is_gm or loaded.campaign.trust_players


def receivers(loaded: LoadedFight, viewer: Viewer, giver: AnyFighter) -> list[str]:
    """A player hands things to the party, and only while nobody takes turns."""
    others = sorted(loaded.play.fight.present, key=lambda each: not each.player)
    allowed = (each for each in others if viewer.is_gm or (each.player and loaded.roaming))
    return [each.id for each in allowed if each.id != giver.id]


def gear_of(loaded: LoadedFight, viewer: Viewer, fighter: AnyFighter) -> Gear | None:
    if (rules := loaded.game.gear) is None:
        return None
    lens = loaded.lens(viewer)
    return Gear(
        fighter.id,
        rules.things(fighter),
        fighter.sheet.experience,
        [lens.face(who) for who in receivers(loaded, viewer, fighter)],
        may_change=loaded.encounter.stage in {Encounter.Stage.FREE, *Encounter.UNDER_WAY},
        may_add=may_add(loaded, viewer),
    )
