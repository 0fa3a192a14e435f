"""What is done out of turn: an effort in defence, emergency care, and getting back on one's feet."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.anima import equipment, tables
from rules.anima.combat import wounds
from rules.anima.sheet import weapon_title
from rules.anima.state import CalledCheck, Fight, Fighter
from rules.anima.terms import RESISTANCES, SITUATIONS, Situation
from rules.engine.game import Intervention
from rules.engine.steps.prompts import Question, choice
from rules.engine.values.fields import Chips, Field, Group, Option, Stepper, Tiles
from rules.engine.values.text import _, secret

_USUAL_DIFFICULTY = 100


def offered(fight: Fight, fighter: Fighter, *, for_gm: bool) -> Iterator[Intervention[Any]]:
    status = fighter.status
    if wounds.needs_care(fighter):
        options = [Option(value=True, label=_("Stabilise"), icon="heart")]
        question = choice("care", "ruling", fighter, _("Emergency care"), options, default=True)
        yield Intervention("heart", question, lambda _answer: _stabilise(fight, fighter))
    if not fighter.active:
        return
    if equipment.spare_fatigue(fighter) and not (fighter.sheet.damage_resistance or fighter.sheet.is_mass):
        yield Intervention("bolt", _effort(fighter), partial(_set_effort, fight, fighter))
    if not for_gm:
        return
    if dropped := [name for name in status.dropped if name in status.lost_weapons]:
        options = [Option(name, weapon_title(name)) for name in dict.fromkeys(dropped)]
        question = choice("pick_up", "ruling", fighter, _("Pick up a weapon"), options, dropped[0])
        yield Intervention("sword", question, partial(_pick_up, fight, fighter))
    yield Intervention("eye", _situations(fighter), partial(_set_situations, fight, fighter))
    yield Intervention("dice", _check(fighter), partial(_call_check, fight, fighter))


def _check(fighter: Fighter) -> Question[CalledCheck]:
    def form() -> Field:
        options = [Option(each, title) for each, title in RESISTANCES.items()]
        difficulty = Stepper("difficulty", _("Difficulty"), 0, initial=_USUAL_DIFFICULTY, step=10)
        return Group("", "", [Tiles("resistance", _("Resistance"), options, compact=True), difficulty])

    return Question(
        kind="check",
        role="ruling",
        who=fighter,
        title=_("Resistance check"),
        shape=CalledCheck,
        default={"resistance": "physical", "difficulty": _USUAL_DIFFICULTY},
        form=form,
        describe=lambda check: _(
            "{action} ({detail})", action=RESISTANCES[check.resistance], detail=check.difficulty
        ),
    )


def _call_check(fight: Fight, fighter: Fighter, check: CalledCheck) -> None:
    fight.card("dice", _("The GM calls for a check by {who}", who=fighter), fighter).secret = True
    fight.agenda.checks.append(CalledCheck(check.resistance, check.difficulty, fighter.id))


def _stabilise(fight: Fight, fighter: Fighter) -> None:
    fight.card("heart", _("{who} receives emergency care, and is out of danger", who=fighter), fighter)
    fighter.status.stabilised, fighter.status.dying = True, None


def _effort(fighter: Fighter) -> Question[int]:
    options = [
        Option(
            points,
            _("{value:+}", value=points * tables.FATIGUE_BONUS),
            icon="bolt",
            cost=_("Fatigue {n}", n=-points),
        )
        for points in range(1, equipment.spare_fatigue(fighter) + 1)
    ]
    if fighter.status.effort:
        options.append(Option(0, _("None")))
    return choice("effort", "reaction", fighter, _("Fatigue for the next defence"), options, 1)


def _set_effort(fight: Fight, fighter: Fighter, points: int) -> None:
    headline = _("{who} braces to defend", who=fighter) if points else _("{who} eases off", who=fighter)
    fight.card("bolt", headline, fighter)
    fighter.status.effort = points


def _pick_up(fight: Fight, fighter: Fighter, name: str) -> None:
    named = _("{who} picks up a weapon: {weapon}", who=fighter, weapon=weapon_title(name))
    unnamed = _("{who} picks up a weapon", who=fighter)
    fight.card("sword", secret(named, "abilities", fighter, otherwise=unnamed), fighter)
    equipment.recover(fighter, name)


def _situations(fighter: Fighter) -> Question[list[Situation]]:
    return Question(
        kind="situations",
        role="ruling",
        who=fighter,
        title=_("Situations"),
        shape=list[Situation],
        default=equipment.situations(fighter),
        form=lambda: Chips("", _("Situations"), [Option(each, title) for each, title in SITUATIONS.items()]),
        describe=lambda chosen: _("{names}", names=[SITUATIONS[each] for each in chosen] or [_("None")]),
    )


def _set_situations(fight: Fight, fighter: Fighter, chosen: list[Situation]) -> None:
    status, names = fighter.status, [SITUATIONS[each] for each in chosen]
    headline = _("{who}: {situations}", who=fighter, situations=names or [_("no particular situation")])
    fight.card("eye", headline, fighter)
    brief = (*tables.ONE_ROUND, *status.passing)
    status.situations = [each for each in chosen if each not in brief or each in status.situations]
    status.passing = [each for each in chosen if each in brief]
