"""How Pégasus's weapons change hands."""

from rules.engine.gear import GearRules, rewrite
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Fighter


class PegasusGear(GearRules):
    def is_thrown(self, weapon: Weapon) -> bool:
        return weapon.area

    def arm(self, fighter: Fighter, weapon: Weapon) -> None:
        """Whoever lacks its skill has it at 0."""
        if fighter.sheet.skill_for(weapon) is None:
            rewrite(fighter, skills=fighter.sheet.skills | {weapon.skill: 0})
        super().arm(fighter, weapon)
