"""What every game's declaration has: a target, the GM's modifier, and a second asking when its turn comes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import msgspec

from rules.engine.steps.prompts import Question
from rules.engine.values.cards import Modifier
from rules.engine.values.fields import Stepper, Targets
from rules.engine.values.text import Label, Mentionable, Text, _

T = TypeVar("T")

GM_MODIFIER = _("GM’s modifier")


def target_field(fighters: Sequence[Mentionable], proposed: Sequence[Mentionable] | None = None) -> Targets:
    """Fills in an action's `target`."""
    return Targets("target", _("Target"), fighters, proposed=proposed)


def modifier_field(step: int = 1) -> Stepper:
    """Fills in an action's `modifier`."""
    return Stepper("modifier", GM_MODIFIER, step=step, gm=True, folded=True)


def gm_modifier(value: int) -> Modifier:
    return Modifier(GM_MODIFIER, value)


def as_declared(question: Question[T], declared: T | None) -> Question[T]:
    """An intention, as its turn comes. What was declared is presumed, and the GM can still reopen it.

    It is asked afresh if nothing was declared, or if the GM has since taken away what it needs.
    """
    if declared is None or not question.accepts(answer := msgspec.to_builtins(declared), overruled=True):
        return question
    return replace(question, default=answer, presumed=True, habit=None, scripted=None, afresh=question)


def in_sequence(actions: Sequence[Label]) -> Label:
    """A turn in words, such as "Move · Attack the rat"."""
    whole = actions[0] if actions else _("Do nothing")
    for action in actions[1:]:
        whole = _("{first} · {then}", first=whole, then=action)
    return whole


def last_action(turn: Label) -> Label:
    """Of what `in_sequence` has put together."""
    last = turn.values.get("then") if isinstance(turn, Text) else None
    return last if isinstance(last, Text | str) else turn
