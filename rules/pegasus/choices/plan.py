"""A round's plan: a psychic attack, or how many deliberate actions and at what cost."""

from collections.abc import Iterator
from functools import partial

from rules.engine.steps.prompts import Question
from rules.engine.values.fields import Json, Option, Tiles
from rules.engine.values.phrases import percent
from rules.engine.values.text import Refusal, Text, _, _n
from rules.pegasus import totals
from rules.pegasus.actions import Plan
from rules.pegasus.choices import scripted
from rules.pegasus.combat import reflex
from rules.pegasus.state import Fight, Fighter
from rules.pegasus.tables import PENALTIES

_PSYCHIC = {"actions": 0, "psychic_attack": True}


def planning(fight: Fight, fighter: Fighter) -> Question[Plan]:
    sheet, psychic = fighter.sheet, Plan(0, psychic_attack=True)
    unarmed_psychic = (
        not sheet.weapons and sheet.psychic_attack > 0 and not any(_objections(fight, fighter, psychic))
    )
    return Question(
        kind="plan",
        role="intention",
        who=fighter,
        title=_("What is your plan for this round?"),
        shape=Plan,
        default=_PSYCHIC if unarmed_psychic else {"actions": 1},
        form=partial(_form, fight, fighter),
        describe=describe,
        objections=partial(_objections, fight, fighter),
        habit=lambda _plan: True,
        scripted=scripted.plan,
    )


def describe(plan: Plan) -> Text:
    if plan.psychic_attack:
        return _("Psychic attack")
    if plan.convert_reflex:
        return _("{n} actions, no dodge", n=plan.actions)
    return _n("{n} action", "{n} actions", plan.actions)


def _objections(fight: Fight, fighter: Fighter, plan: Plan) -> Iterator[Text]:
    if plan.psychic_attack and (plan.actions or plan.convert_reflex):
        raise Refusal(_("A psychic attack takes the whole round."))
    if not plan.psychic_attack and (plan.actions, plan.convert_reflex) not in PENALTIES:
        raise Refusal(
            _("A plan has one to three deliberate actions, and two or more if it converts the reflex.")
        )
    if plan.psychic_attack and not fighter.status.endurance:
        yield _("A psychic attack needs endurance.")
    if plan.psychic_attack and not plan.as_written and not _psychic_chance(fight, fighter):
        yield _("A psychic attack by {who} has no chance.", who=fighter)
    if (plan.convert_reflex or plan.psychic_attack) and fighter.status.reflex == "spent":
        yield _("{who} has spent the reflex action.", who=fighter)


def _psychic_chance(fight: Fight, fighter: Fighter) -> int:
    return totals.chance(fight, totals.stat(fight, fighter, "psychic_attack"))


def _form(fight: Fight, fighter: Fighter) -> Tiles:
    rows = [_row(fight, fighter, Plan(actions, converted)) for actions, converted in PENALTIES]
    psychic = Option(
        _PSYCHIC,
        _("Psychic attack"),
        icon="mind",
        cost=percent(_psychic_chance(fight, fighter)),
        hint=_("Comes first. No dodge, and nothing else"),
        barred=next(_objections(fight, fighter, Plan(0, psychic_attack=True)), None),
    )
    return Tiles("", _("Plan"), [*rows, psychic])


def _row(fight: Fight, fighter: Fighter, plan: Plan) -> Option:
    value: Json = {"actions": plan.actions} | ({"convert_reflex": True} if plan.convert_reflex else {})
    speeds = [fighter.sheet.speed - fighter.status.initiative_penalty + each for each in plan.penalties]
    return Option(
        value,
        describe(plan),
        icon="bolt" if plan.convert_reflex else "dodge",
        cost=_("Penalties {points:spaced}", points=list(plan.penalties))
        if plan.actions > 1
        else _("No penalty"),
        hint=_hint(fighter, plan, speeds),
        barred=next(_objections(fight, fighter, plan), None),
    )


def _hint(fighter: Fighter, plan: Plan, speeds: list[int]) -> Text:
    if plan.convert_reflex:
        return _("At Speed {speeds}. Converts your reflex action", speeds=speeds)
    if reflex.cannot_dodge(fighter):
        return _("At Speed {speeds}", speeds=speeds)
    return _("At Speed {speeds}. Keeps your dodge", speeds=speeds)
