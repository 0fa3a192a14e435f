"""Spells with a daily upkeep, which stay in force from one fight to the next."""

from rules.anima.sheet import DailySpell, Sheet
from rules.anima.state import Fight, Fighter, InForce
from rules.anima.supernatural import lasting
from rules.engine.values.entries import named


def carried(fighter: Fighter) -> list[DailySpell]:
    return [
        DailySpell(held.name, held.grade, held.shield or None, held.on_self, held.innate)
        for held in fighter.status.in_force
        if lasting.is_daily(fighter, held)
    ]


def in_force(sheet: Sheet, spells: list[DailySpell]) -> list[InForce]:
    """Without those that the sheet has since lost."""
    return [
        InForce(
            each.name,
            "magic",
            grade=each.grade,
            innate=each.innate,
            on_self=each.on_self,
            shield=(each.shield or grade.shield) if spell.kind == "defence" else None,
        )
        for each in {each.name: each for each in spells}.values()
        if (spell := named(sheet.spells, each.name)) and (grade := spell.by_grade.get(each.grade))
    ]


def resume(fight: Fight, fighter: Fighter) -> None:
    """A newcomer takes the bonuses and the states of the spells that it keeps on itself."""
    for held in fighter.status.in_force:
        spell = named(fighter.sheet.spells, held.name)
        if held.on_self and spell and (grade := spell.by_grade.get(held.grade)):
            lasting.affect(fight, fighter, held, fighter, grade.bonus, grade.state)
