"""Anima's final figures follow the scores and characteristics that they rest on."""

from msgspec.structs import replace

from rules.anima import totals
from rules.anima.sheet import Sheet, Weapon
from rules.anima.supernatural import pools
from rules.engine.advancement import moved, owed
from rules.engine.values.cards import sum_of
from rules.engine.values.entries import named

_FINALS = {
    "final_attack": totals.attack,
    "final_defence": totals.parry,
    "final_initiative": totals.initiative,
    "final_damage": totals.damage,
}
_GIVEN = ("fatigue", "innate_magic", "magic_defence", "psychic_defence")
"""The sheet's own figures that are worked out when left empty."""
_NEVER_NEGATIVE = {"final_damage", "fatigue", "innate_magic"}


def unprinted(weapon: Weapon) -> Weapon:
    return replace(weapon, **dict.fromkeys(_FINALS))


def _unprinted(sheet: Sheet) -> Sheet:
    return replace(sheet, weapons=list(map(unprinted, sheet.weapons)), **dict.fromkeys(_GIVEN))


def _totals(sheet: Sheet) -> dict[tuple[str, str], int]:
    return {
        ("", "fatigue"): sheet.fatigue_pool,
        ("", "innate_magic"): pools.innate_magic(sheet),
        ("", "magic_defence"): sheet.score("magic_defence"),
        ("", "psychic_defence"): sheet.score("psychic_defence"),
        **{
            (weapon.name, name): sum_of(parts(sheet, weapon))
            for weapon in sheet.weapons
            for name, parts in _FINALS.items()
        },
    }


def advance(before: Sheet, after: Sheet) -> Sheet:
    gains = owed(before, after, _totals, _unprinted)

    def figures(was: object, now: object, owner: str, names: tuple[str, ...]) -> dict[str, int | None]:
        found = {name: moved(getattr(was, name), getattr(now, name), gains[owner, name]) for name in names}
        return {name: max(0, n) if n and name in _NEVER_NEGATIVE else n for name, n in found.items()}

    weapons = [
        replace(each, **figures(was, each, each.name, tuple(_FINALS)))
        if (was := named(before.weapons, each.name))
        else each
        for each in after.weapons
    ]
    return replace(after, weapons=weapons, **figures(before, after, "", _GIVEN))
