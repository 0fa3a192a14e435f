"""Plays a step straight through, for whoever has every reply at hand: a script, the odds, the simulator."""

from collections.abc import Callable
from typing import Any, TypeAlias

from rules.engine.state.ledger import Faces
from rules.engine.steps.prompts import Flow, Prompt, Question, Throw
from rules.engine.values.dice import Roller

Reply: TypeAlias = Callable[[Prompt], Any]


def drive(flow: Flow[Any], reply: Reply) -> None:
    try:
        ask = next(flow)
        while True:
            ask = flow.send([reply(prompt) for prompt in ask.prompts])
    except StopIteration:
        return


def by_default(question: Question[Any]) -> Any:
    return question.read(question.default)


def at_random(roller: Roller, answer: Callable[[Question[Any]], Any] = by_default) -> Reply:
    def reply(prompt: Prompt) -> Any:
        return Faces(prompt.dice.throw(roller)) if isinstance(prompt, Throw) else answer(prompt)

    return reply
