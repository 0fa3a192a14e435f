"""How Saga's weapons change hands, and what an enemy is worth."""

from msgspec.structs import replace

from rules.engine.gear import GearRules, rewrite
from rules.engine.values.text import _
from rules.saga.sheet import Sheet
from rules.saga.state import Fighter
from rules.saga.weapons import UNARMED, Weapon

POINTS_A_CHALLENGE_LEVEL = 200


def is_variant(name: str, of: str) -> bool:
    """A stat block prints one weapon several times, as in "Blaster Rifle (Rapid Shot)"."""
    return name.startswith(f"{of} (")


class SagaGear(GearRules):
    coins = {"money": _("Credits")}
    experience_hint = _("A suggestion: 200 for each challenge level, estimated from levels, shared out.")

    def experience(self, sheet: Sheet) -> int:
        if sheet.kind == "object":
            return 0
        challenge = sheet.level + (sheet.nonheroic_level - 1 if sheet.beast else sheet.nonheroic_level // 3)
        return max(POINTS_A_CHALLENGE_LEVEL * challenge, POINTS_A_CHALLENGE_LEVEL // 2)

    def weapons(self, fighter: Fighter) -> list[Weapon]:
        sheet = fighter.sheet
        if sheet.beast or sheet.kind == "vehicle":
            return []
        return [
            each
            for each in sheet.weapons
            if not any(is_variant(each.name, other.name) for other in sheet.weapons)
            and each.name.partition(" (")[0].casefold() != UNARMED
        ]

    def is_thrown(self, weapon: Weapon) -> bool:
        return weapon.range == "thrown"

    def plain(self, weapon: Weapon) -> Weapon:
        return replace(weapon, printed_attack=None, printed_damage="", setting_damage="", includes=[])

    def disarm(self, fighter: Fighter, name: str) -> None:
        """Its variants go with it, and so do the full attacks that need it."""
        sheet = fighter.sheet
        gone = {each.name for each in sheet.weapons if each.name == name or is_variant(each.name, name)}
        broken = {line.routine for line in sheet.full_attack if line.weapon in gone}
        fighter.status.dropped = [each for each in fighter.status.dropped if each not in gone]
        rewrite(
            fighter,
            weapons=[each for each in sheet.weapons if each.name not in gone],
            full_attack=[line for line in sheet.full_attack if line.routine not in broken],
        )
