"""Skill modifiers, and the rerolls that abilities give."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.engine.abilities.rules import abilities_of
from rules.engine.abilities.triggers import emit
from rules.engine.abilities.vocabulary import Event
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll
from rules.engine.values.cards import Modifier, Roll
from rules.engine.values.text import _
from rules.saga import names, tables, totals
from rules.saga.sheet import SKILLS, Sheet
from rules.saga.state import Fight, Fighter

USE_THE_FORCE = "use_the_force"
REROLLED = _("Rerolled: the other roll stands")


def printed(sheet: Sheet, skill: str) -> int | None:
    if skill == "initiative" and sheet.printed.initiative is not None:
        return sheet.printed.initiative
    if skill == USE_THE_FORCE and sheet.use_the_force:
        return sheet.use_the_force
    return sheet.skills.get(skill)  # type: ignore[call-overload, no-any-return]


def is_trained(fight: Fight, fighter: Fighter, skill: str) -> bool:
    taught = abilities_of(fight, fighter).named("skill_training")
    return skill in fighter.sheet.trained or any(names.choice_id(each.choice) == skill for each in taught)


def has_formula(fight: Fight, fighter: Fighter, skill: str) -> bool:
    usable = skill != USE_THE_FORCE or is_trained(fight, fighter, skill)
    return usable and printed(fighter.sheet, skill) is None


def modifiers(fight: Fight, fighter: Fighter, skill: str, *stats: str) -> list[Modifier]:
    sheet = fighter.sheet
    if has_formula(fight, fighter, skill):
        score = tables.SKILL_SCORES[skill]
        own = [
            Modifier(_("Half level"), sheet.levels // 2),
            Modifier(totals.SCORES[score], tables.ability_modifier(getattr(sheet, score))),
            Modifier(_("Trained"), tables.TRAINED * is_trained(fight, fighter, skill)),
        ]
    else:
        own = [
            Modifier(SKILLS[skill] if skill == USE_THE_FORCE else _("Printed"), printed(sheet, skill) or 0)
        ]
    return own + totals.circumstances(fight, fighter, "checks", "skills", skill, *stats)


def grapple(fight: Fight, fighter: Fighter, *, strength_only: bool = False) -> list[Modifier]:
    sheet = fighter.sheet
    score = "strength" if strength_only or sheet.strength >= sheet.dexterity else "dexterity"
    return [
        Modifier(_("Base attack"), sheet.base_attack),
        Modifier(totals.SCORES[score], tables.ability_modifier(getattr(sheet, score))),
        Modifier(_("Grapple size"), tables.GRAPPLE_SIZE * tables.sizes_above_medium(sheet.size)),
        *totals.circumstances(fight, fighter, "checks"),
    ]


def offer_reroll(fight: Fight, check: Check, first: Roll, events: Sequence[str]) -> Flow[Roll | None]:
    """The roll that stands, if one of `events` has led to a reroll. There is one at most."""
    for name in events:
        event = yield from emit(fight, Event(name, check.who, value=first.face))
        if event.settled:
            ability, keeps = event.details
            second = yield from roll(fight, replace(check, ability=ability))
            kept, lost = (
                (first, second) if keeps == "better" and first.face > second.face else (second, first)
            )
            lost.minor, lost.remark = True, REROLLED
            return kept
    return None


def roll_skill(fight: Fight, check: Check, succeeds: Callable[[Roll], bool], *events: str) -> Flow[Roll]:
    """A skill check, with its reroll if it fails. `events` are offered before any skill's."""
    first = yield from roll(fight, check)
    if succeeds(first):
        return first
    return (yield from offer_reroll(fight, check, first, (*events, "check_failed"))) or first
