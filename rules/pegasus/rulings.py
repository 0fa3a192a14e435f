"""The figures that the text, or its lost chapters, leave to the GM."""

from typing import Literal

from rules.engine.fields import Option, Stepper, Tiles
from rules.engine.prompts import Question
from rules.engine.schema import Count, Number
from rules.engine.text import Text, _, _n
from rules.pegasus.state import Fighter
from rules.pegasus.tables import PSYCHIC_COST, STUDY_BONUS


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


def psychic_effect(target: Fighter) -> Question[str | int]:
    title, dice = _("Effect on {who}", who=target), _("The power’s dice")

    def describe(effect: str | int) -> Text:
        return _n("{n} hit point", "{n} hit points", effect) if isinstance(effect, int) else dice

    def form() -> Tiles:
        # Any other amount is an override of the damage.
        amounts = [Option(amount, str(amount)) for amount in range(21)]
        return Tiles("", title, [Option("dice", dice), *amounts], compact=True)

    return Question(
        kind="psychic_effect",
        role="ruling",
        who=target,
        title=title,
        shape=Literal["dice"] | Count,
        default="dice",
        form=form,
        describe=describe,
    )
