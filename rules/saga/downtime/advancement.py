"""Saga's printed figures follow the levels, scores, armour and feats that they rest on."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from msgspec.structs import asdict, replace

from rules.engine.abilities.modifiers import in_hand
from rules.engine.advancement import moved, owed
from rules.engine.state.in_hand import AttackInHand
from rules.engine.values.cards import sum_of
from rules.engine.values.dice import read_formula, write_formula
from rules.engine.values.entries import named
from rules.engine.values.text import Text, _
from rules.saga import equipment, skills, totals
from rules.saga.exchange import Exchange
from rules.saga.sheet import SKILLS, Printed, Sheet
from rules.saga.state import Fight
from rules.saga.weapons import DEFENCES, Weapon

Totals: TypeAlias = dict[tuple[str, str], int]
"""By weapon, or by "" for the sheet itself, and by figure."""

_RESTING_ON_DEFENCES = ("flat_footed", "threshold")


def advance(before: Sheet, after: Sheet, alone: Callable[[Sheet], Fight]) -> Sheet:
    """In two passes, since two figures rest on defences that may be printed themselves."""
    figures = partial(_totals, alone)
    gains = owed(before, after, figures, _unprinted)
    after = replace(
        after,
        printed=_printed(before, after, gains, *DEFENCES, "initiative"),
        use_the_force=moved(
            before.use_the_force or None, after.use_the_force or None, gains["", skills.USE_THE_FORCE]
        )
        or 0,
        skills={name: moved(before.skills.get(name), n, gains["", name]) for name, n in after.skills.items()},
        weapons=[_weapon(named(before.weapons, each.name), each, gains) for each in after.weapons],
    )
    gains = owed(before, after, figures, _with_defences_alone)
    return replace(after, printed=_printed(before, after, gains, *_RESTING_ON_DEFENCES))


def reminders(before: Sheet, after: Sheet) -> Iterator[Text]:
    if after.levels != before.levels:
        if after.base_attack == before.base_attack:
            yield _("Attacks rest on the base attack, which goes by class: check it for this level.")
        if after.hp == before.hp:
            yield _("Hit points are rolled for each level: change them too.")


def _totals(alone: Callable[[Sheet], Fight], sheet: Sheet) -> Totals:
    fight = alone(sheet)
    fighter = fight[""]
    found = {("", name): sum_of(totals.defence(fight, fighter, name)) for name in DEFENCES}
    found |= {("", name): sum_of(skills.modifiers(fight, fighter, name)) for name in SKILLS}
    found["", "threshold"] = sum_of(totals.threshold_now(fight, fighter))
    for weapon in sheet.weapons:
        with in_hand(fight, AttackInHand(fighter, None, weapon.name, details=Exchange(weapon=weapon))):
            attack = equipment.attack_bonus(sheet, weapon) + fight.modifiers(fighter, "attack")
            found[weapon.name, "attack"] = sum_of(attack)
            found[weapon.name, "damage"] = sum_of(equipment.damage_now(fight, fighter)[1])
    fighter.status.flat_footed = True
    found["", "flat_footed"] = sum_of(totals.defence(fight, fighter, "reflex"))
    return found


def _unprinted(sheet: Sheet) -> Sheet:
    """Use the Force has no formula for the untrained, and one who prints it can use it."""
    uses_the_force = skills.printed(sheet, skills.USE_THE_FORCE) is not None
    return replace(
        sheet,
        printed=Printed(),
        skills={},
        use_the_force=0,
        trained=[*sheet.trained, skills.USE_THE_FORCE] if uses_the_force else sheet.trained,
        weapons=[replace(each, printed_attack=None, printed_damage="") for each in sheet.weapons],
    )


def _with_defences_alone(sheet: Sheet) -> Sheet:
    return replace(sheet, printed=replace(sheet.printed, **dict.fromkeys(_RESTING_ON_DEFENCES)))


def _printed(before: Sheet, after: Sheet, gains: Totals, *names: str) -> Printed:
    was, now = asdict(before.printed), asdict(after.printed)
    return replace(after.printed, **{name: moved(was[name], now[name], gains["", name]) for name in names})


def _weapon(was: Weapon | None, now: Weapon, gains: Totals) -> Weapon:
    if was is None:
        return now
    formulas = {
        name: _damage(formula, was, now, gains[now.name, "damage"])
        for name in ("printed_damage", "setting_damage")
        if (formula := getattr(now, name)) and formula == getattr(was, name)
        if now.printed_damage and now.printed_damage == was.printed_damage
    }
    attack = moved(was.printed_attack, now.printed_attack, gains[now.name, "attack"])
    return replace(now, printed_attack=attack, **formulas)


def _damage(printed: str, was: Weapon, now: Weapon, gain: int) -> str:
    """Its dice follow the weapon's own, and keep those that an option adds."""
    (dice, constant), (old, _old), (new, _new) = map(read_formula, (printed, was.damage, now.damage))
    if old == new or dice.sides != old.sides or not (dice.plain and old.plain and new.plain):
        followed = new if dice == old else dice
    else:
        followed = dataclasses.replace(new, count=max(1, new.count + dice.count - old.count))
    if followed == dice and not gain:
        return printed
    return write_formula(followed, constant + gain * followed.times).replace("−", "-")
