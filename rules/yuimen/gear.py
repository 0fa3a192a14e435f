"""Yuimen's weapons, equipment and potions, as they change hands."""

from collections import Counter

from msgspec.structs import replace

from rules.engine.gear import GearRules, Thing, added, rewrite
from rules.engine.values.entries import named
from rules.engine.values.gear import MAX_POSSESSIONS
from rules.engine.values.text import _
from rules.engine.values.words import unused
from rules.yuimen import equipment, totals
from rules.yuimen.sheet import Potion, Sheet, Weapon
from rules.yuimen.state import Fighter

EQUIPMENT, DOSES = "equipment", "doses"


class YuimenGear(GearRules):
    coins = {"money": _("Yus")}
    experience_hint = _("A suggestion: the levels of the enemies overcome, shared out.")

    def experience(self, sheet: Sheet) -> int:
        return max(1, sheet.level)

    def weapons(self, fighter: Fighter) -> list[Weapon]:
        return totals.intact(fighter.sheet.weapons, fighter.status.broken)

    def things(self, fighter: Fighter) -> list[Thing]:
        worn = Counter(totals.intact(fighter.sheet.equipment, fighter.status.broken))
        return [
            *super().things(fighter),
            *(Thing(EQUIPMENT, each.name, each.name, n, _("Equipment"), each) for each, n in worn.items()),
            *(
                Thing(DOSES, each.name, each.name, equipment.doses_left(fighter, each), entry=_empty(each))
                for each in fighter.sheet.potions
            ),
        ]

    def take(self, fighter: Fighter, thing: Thing, count: int, *, for_good: bool) -> None:
        if thing.kind == EQUIPMENT:
            worn = list(fighter.sheet.equipment)
            for _copy in range(count):
                worn.remove(thing.entry)
            rewrite(fighter, equipment=worn)
        elif thing.kind == DOSES:
            _pour(fighter, thing.name, -count)
        else:
            super().take(fighter, thing, count, for_good=for_good)

    def give(self, fighter: Fighter, thing: Thing, count: int) -> None:
        sheet = fighter.sheet
        if thing.kind == EQUIPMENT:
            rewrite(fighter, equipment=[*sheet.equipment, *[thing.entry] * min(count, MAX_POSSESSIONS + 1)])
        elif thing.kind != DOSES:
            super().give(fighter, thing, count)
        elif (own := named(sheet.potions, thing.name)) and _empty(own) == thing.entry:
            _pour(fighter, thing.name, count)
        else:
            name = unused(thing.name, [each.name for each in sheet.potions])
            rewrite(fighter, potions=[*sheet.potions, replace(thing.entry, name=name, doses=count)])


def _empty(potion: Potion) -> Potion:
    return replace(potion, doses=0)


def _pour(fighter: Fighter, name: str, doses: int) -> None:
    potions = [
        replace(each, doses=added(each.doses, doses)) if each.name == name else each
        for each in fighter.sheet.potions
    ]
    rewrite(fighter, potions=potions)
