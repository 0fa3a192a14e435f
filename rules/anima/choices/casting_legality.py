"""What the rules of magic, psychic powers and Ki hold against a declaration."""

from collections.abc import Iterator, Sequence

from rules.anima import equipment, tables
from rules.anima.actions import (
    Accumulate,
    Action,
    Cast,
    Casting,
    Concentrate,
    Prepare,
    UsePower,
    UseTechnique,
)
from rules.anima.spells import Outcome, Spell
from rules.anima.state import Fighter
from rules.anima.supernatural import pools
from rules.engine.values.entries import named
from rules.engine.values.text import Refusal, Text, _


def objections(opened: Fighter, whole: Sequence[Action], rest: Sequence[Action]) -> Iterator[Text]:
    """`opened` is a copy of the fighter as the round's opening leaves it. It pays for each spell in turn."""
    for action in rest:
        if isinstance(action, UseTechnique) and not named(opened.sheet.techniques, action.technique):
            raise Refusal(_("{who} does not know “{name}”.", who=opened, name=action.technique))
        if isinstance(action, Casting | Prepare):
            yield from _use(opened, action)
    powers = [each for each in rest if isinstance(each, UsePower)]
    if any(max(each.boost, each.focus) > tables.MAX_FREE_POINTS for each in powers):
        yield _("At most five free points go to the potential, and five to the projection.")
    if sum(each.points for each in powers) > opened.status.psychic_points:
        yield pools.TOO_FEW_POINTS
    names = [name for name in map(_name, whole) if name]
    if len(set(names)) < len(names):
        yield _("A spell, a power or a technique is used once in a round.")
    prepared = sum(isinstance(each, Prepare) for each in whole)
    if prepared + any(isinstance(each, Accumulate) for each in whole) > 1:
        yield _("Zeon is either stored or put aside for one spell.")
    if Concentrate() in whole and len(whole) > 1:
        yield _("Concentrating takes the whole round.")


def _name(action: Action) -> str:
    if isinstance(action, UseTechnique):
        return action.technique
    return action.spell if isinstance(action, Cast) else action.power if isinstance(action, UsePower) else ""


def _use(opened: Fighter, action: Casting | Prepare) -> Iterator[Text]:
    castable = equipment.castable(opened, action)
    grades: Sequence[Outcome] = castable.grades
    if isinstance(castable, Spell) and not isinstance(action, UsePower):
        grades = [grade := castable.by_grade[action.grade]]
        if grade.intelligence > opened.sheet.intelligence:
            yield pools.TOO_DULL
        at_hand = opened.status.zeon_at_hand
        if isinstance(action, Cast) and pools.pay_for_spell(opened, castable, action.grade).zeon > at_hand:
            yield pools.TOO_LITTLE_ZEON
    if isinstance(action, Prepare):
        return
    if castable.kind == "defence" and set(action.listed) - {opened.id}:
        raise Refusal(_("A shield is raised on oneself. Shielding someone else is for the GM to rule."))
    if len(action.listed) > 1 and not any(each.area for each in grades):
        yield _("Several targets take an area.")
