"""How Anima's weapons change hands."""

from msgspec.structs import replace

from rules.anima import equipment
from rules.anima.advancement import unprinted
from rules.anima.sheet import FISTS, Weapon
from rules.anima.state import Fighter
from rules.engine.gear import GearRules, rewrite
from rules.engine.values.text import _
from rules.engine.values.words import key

_BARE_HANDS = {key(FISTS.name), "desarmado", "unarmed", "poings", "mains nues"}


class AnimaGear(GearRules):
    coins = {"gold": _("Gold coins"), "silver": _("Silver coins"), "copper": _("Copper coins")}

    def weapons(self, fighter: Fighter) -> list[Weapon]:
        held = equipment.held(fighter)
        return [each for each in held if not each.supernatural and key(each.name) not in _BARE_HANDS]

    def is_thrown(self, weapon: Weapon) -> bool:
        return weapon.kind == "thrown"

    def plain(self, weapon: Weapon) -> Weapon:
        """A fired weapon's final damage owes nothing to whoever holds it."""
        own_damage = weapon.final_damage if weapon.kind == "fired" else None
        return replace(unprinted(weapon), unfamiliar=0, final_damage=own_damage)

    def disarm(self, fighter: Fighter, name: str) -> None:
        super().disarm(fighter, name)
        if not fighter.sheet.weapons:
            rewrite(fighter, weapons=[FISTS])
