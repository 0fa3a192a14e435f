"""The attack being played or previewed, which the conditions of abilities read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.state.fighter import AnyFighter


@dataclass(frozen=True, slots=True)
class Chosen:
    """What was chosen with an option: Power Attack's amount, or whom Aid Another helps."""

    amount: int = 0
    choice: str = ""


@dataclass(slots=True, eq=False)
class AttackInHand:
    attacker: AnyFighter
    target: AnyFighter | None
    """Nobody, while an area attack is rolled for all of its targets."""
    weapon: str = ""
    using: Mapping[str, Chosen] = field(default_factory=dict)
    """The attacker's options, by ability id."""
    details: Any = None
    """Whatever else the game's own conditions need."""
    second_weapon: str = ""

    @property
    def weapons(self) -> tuple[str, str]:
        return self.weapon, self.second_weapon

    def opponent_of(self, fighter: AnyFighter) -> AnyFighter | None:
        if fighter.id == self.attacker.id:
            return self.target
        return self.attacker if self.target and fighter.id == self.target.id else None
