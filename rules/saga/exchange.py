"""What Saga's conditions know of the attack or the power in hand."""

from dataclasses import dataclass, field
from typing import Literal

from rules.engine.abilities.definitions import Ability
from rules.engine.state.fight import AnyFight
from rules.engine.values.cards import Modifier
from rules.saga.actions import AreaAttack, Strike, UsePower
from rules.saga.weapons import Weapon

Occasion = Literal["declared", "opportunity", "cleave", "riposte", "redirect"]


@dataclass(slots=True)
class Exchange:
    action: Strike | AreaAttack | UsePower | None = None
    weapon: Weapon | None = None
    power: Ability | None = None
    occasion: Occasion = "declared"
    line: int | None = None
    included: frozenset[str] = frozenset()
    """The abilities that the weapon's printed figures already count."""
    aimed: bool = False
    denied: bool = False
    """The target, as the attack began."""
    alone: bool = False
    """Play nothing that follows from it, as for the odds."""
    # What has come of it so far, for the target in hand.
    hit: bool = False
    through: int = 0
    grave: bool = False
    reduction: int = 0
    extra_d6: list[Modifier] = field(default_factory=list)

    @property
    def strike(self) -> Strike | None:
        """The action, if it is an attack on one target."""
        return self.action if isinstance(self.action, Strike) else None


def exchange_of(fight: AnyFight) -> Exchange:
    """A blank one, outside an attack."""
    attack = fight.record.attack
    return attack.details if attack and attack.details else Exchange()
