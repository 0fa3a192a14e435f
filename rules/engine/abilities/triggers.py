"""Events, and the triggers and operations that they set off."""

from collections.abc import Iterable

from rules.engine.abilities.definitions import Operation
from rules.engine.abilities.rules import abilities_of, context_of, rules_of
from rules.engine.abilities.uses import has_use, spend_use
from rules.engine.abilities.vocabulary import Context, Event
from rules.engine.state.fight import AnyFight
from rules.engine.steps.prompts import Flow

MAX_DEPTH = 6
"""How many triggers may be under way, each set off by the one before."""


def emit(fight: AnyFight, event: Event) -> Flow[Event]:
    """Fire its owner's triggers, in the order of its abilities."""
    rules, record = rules_of(fight), fight.record
    for held, trigger in abilities_of(fight, event.owner).triggers.get(event.name, ()):
        if event.settled or record.depth >= MAX_DEPTH:
            break
        context = context_of(fight, event.owner, held, event)
        # An option's use was spent by the attack that chose it.
        paid = held.ability.option
        if not (context.applies and context.all_hold(trigger.when) and (paid or has_use(context))):
            continue
        if not rules.can_pay(context):
            continue
        if trigger.ask:
            context.answer = yield from rules.consent(context, trigger)
            if not context.answer:
                continue
        if not paid:
            spend_use(context)
            rules.pay(context)
        record.depth += 1
        yield from run(context, trigger.do)
        record.depth -= 1
    return event


def run(context: Context, operations: Iterable[Operation]) -> Flow[None]:
    known = context.vocabulary.operations
    for operation in operations:
        word = next((known[name] for name in operation if name in known), None)
        if word and context.all_hold(operation.get("when", ())):
            yield from word.function(context, operation) or ()
