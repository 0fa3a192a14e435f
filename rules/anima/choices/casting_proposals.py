"""What a wizard, a psychic or a Ki user does by default. `proposals` keeps only what is legal."""

from collections.abc import Iterator

from rules.anima import equipment, tables, totals
from rules.anima.actions import (
    Accumulate,
    AccumulateKi,
    Action,
    Attack,
    Cast,
    Casting,
    Turn,
    UsePower,
    UseTechnique,
)
from rules.anima.combat import checks
from rules.anima.spells import Castable, Outcome, source_of
from rules.anima.state import Fight, Fighter
from rules.anima.supernatural import lasting, pools, upkeep
from rules.engine.values.cards import sum_of
from rules.engine.values.entries import named

_WORTH_OF_A_STATE = 30
"""As damage."""
_LONGEST_WAIT = 3
"""Rounds of accumulation, when a weapon would do instead."""


def _worth(fight: Fight, caster: Fighter, castable: Castable, grade: Outcome) -> int:
    """Its projection and its damage together, or 0 if the rules would play nothing of it."""
    fresh = not lasting.effects_of(fight, caster, castable.name)
    hinders = fresh and (grade.state or min(grade.bonus.attack, grade.bonus.defence) < 0)
    harm = (grade.damage if castable.kind == "attack" else 0) or (_WORTH_OF_A_STATE if hinders else 0)
    return caster.sheet.score(f"{source_of(castable)}_projection") + harm if harm and castable.hostile else 0


def plans(fight: Fight, fighter: Fighter, target: Fighter) -> Iterator[Turn]:
    """The best casting that beats the weapon in hand, or else a round of accumulation towards one."""
    sheet, weapon = fighter.sheet, equipment.in_hand(fighter)
    floor = max(0, sum_of(totals.attack(sheet, weapon)) + sum_of(totals.damage(sheet, weapon)))
    opened = upkeep.forecast(fight, fighter, [])[1]
    gain = pools.zeon_gain(sheet, [], totals.penalty(fight, fighter))
    within_reach = min(opened.status.zeon, opened.status.zeon_at_hand + _LONGEST_WAIT * gain)
    ready: list[tuple[int, int, Casting]] = []
    worth_waiting = False
    for spell in sheet.spells:
        for name, grade in spell.by_grade.items():
            if (
                worth := _worth(fight, fighter, spell, grade)
            ) > floor and grade.intelligence <= sheet.intelligence:
                cost = pools.price(opened, spell, name).zeon
                worth_waiting |= cost <= within_reach
                if cost <= opened.status.zeon_at_hand:
                    ready.append(
                        (
                            worth,
                            -cost,
                            Cast(target.id, distance=tables.USUAL_SHOT, spell=spell.name, grade=name),
                        )
                    )
    for power in sheet.powers:
        likely = checks.likely_grade(fight, fighter, power) if power.hostile else None
        if likely and (worth := _worth(fight, fighter, power, likely)) > floor:
            ready.append((worth, 0, UsePower(target.id, distance=tables.USUAL_SHOT, power=power.name)))
    if ready:
        yield [max(ready, key=lambda each: each[:2])[2]]
    elif worth_waiting:
        yield [Accumulate()]


def with_ki(fighter: Fighter, turn: Turn) -> Iterator[Turn]:
    """The same attack with a technique, the dearest first, or else while storing Ki for one."""
    sheet, status = fighter.sheet, fighter.status
    if fighter.player:
        return
    if not any(
        isinstance(each, Attack) and not equipment.weapon(fighter, each.weapon).projected for each in turn
    ):
        return
    useful = [
        each
        for each in sheet.techniques
        if max(each.bonus.attack, each.bonus.damage) > 0 and each.cost.total <= status.ki
        if not named(status.in_force, each.name)
    ]
    extras: list[Action] = [
        UseTechnique(e.name) for e in sorted(useful, key=lambda each: -each.cost.total)[:5]
    ]
    yield from ([*turn, extra] for extra in (*extras, *([AccumulateKi()] if useful else ())))
