"""The figures that the text, or its lost chapters, leave to the GM."""

import re

from rules.engine.steps.prompts import Question
from rules.engine.values.fields import Stepper, Targets, Words
from rules.engine.values.schema import Count, Number
from rules.engine.values.text import Refusal, Text, _, _n
from rules.pegasus import equipment
from rules.pegasus.state import Fight, Fighter
from rules.pegasus.tables import PSYCHIC_COST, STUDY_BONUS


def caught(fight: Fight, thrower: Fighter) -> Question[list[str]]:
    title, anyone = _("In the area"), [each for each in fight.present if equipment.is_target(each)]

    def objections(chosen: list[str]) -> tuple[()]:
        if not set(chosen) <= {each.id for each in anyone}:
            raise Refusal(equipment.NO_TARGET)
        return ()

    return Question(
        kind="caught",
        role="ruling",
        who=thrower,
        title=title,
        shape=list[str],
        default=[],
        form=lambda: Targets("", title, anyone, many=True, optional=True),
        describe=lambda chosen: _("{names}", names=[fight[who] for who in chosen]) if chosen else _("Nobody"),
        objections=objections,
    )


def psychic_cost(who: Fighter) -> Question[int]:
    return _amount("psychic_cost", who, _("Endurance spent by {who}", who=who), PSYCHIC_COST, signed=False)


def study_bonus(who: Fighter) -> Question[int]:
    return _amount("study_bonus", who, _("Dodge bonus of {who}", who=who), STUDY_BONUS, signed=True)


def _amount(kind: str, who: Fighter, title: Text, default: int, *, signed: bool) -> Question[int]:
    return Question(
        kind=kind,
        role="ruling",
        who=who,
        title=title,
        shape=Number if signed else Count,
        default=default,
        form=lambda: Stepper("", title, low=-9999 if signed else 0, initial=default),
        describe=str,
    )


def psychic_effect(target: Fighter) -> Question[str | int | None]:
    title = _("Effect on {who}", who=target)

    def describe(effect: str | int | None) -> Text:
        lost = fixed_loss(effect)
        return _("The power’s dice") if lost is None else _n("{n} hit point", "{n} hit points", lost)

    def objections(effect: str | int | None) -> tuple[()]:
        fixed_loss(effect)
        return ()

    return Question(
        kind="psychic_effect",
        role="ruling",
        who=target,
        title=title,
        shape=str | Count | None,
        default=None,
        form=lambda: Words("", _("Hit points lost"), hint=_("Empty: the power’s dice")),
        describe=describe,
        objections=objections,
    )


def fixed_loss(effect: str | int | None) -> int | None:
    """The hit points that the GM named or typed, or `None` for the power's dice."""
    if effect is None or effect == "dice":
        return None
    if not re.fullmatch(r"[0-9]{1,7}", str(effect)):
        raise Refusal(_("Give a number of hit points, or nothing for the power’s dice."))
    return int(effect)
