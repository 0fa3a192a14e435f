"""What a squad's member does when nobody answers for it."""

from typing import Any

from rules.engine.state.fight import AnyFight
from rules.engine.state.ledger import Override
from rules.engine.state.squads import given_order, row_key, squad_of
from rules.engine.steps.prompts import Question
from rules.engine.values.fields import Json
from rules.engine.values.text import mentions


def ordered_answer(fight: AnyFight, question: Question[Any]) -> Json:
    """The intention that its order calls for, or `None` where that is only its usual one."""
    who, fresh = question.who, question.afresh or question
    if question.role != "intention" or who.player or fresh.scripted is None:
        return None
    is_in_turn = question.afresh is not None
    if fight.record.entry(row_key(fight, who, "skip"), Override):
        return fresh.scripted([])
    order = given_order(fight, who)
    if is_in_turn and not fight.record.entry(row_key(fight, who, "rethink"), Override):
        return fresh.default if fresh.default and _has_lost_its_target(fight, question) else None
    if order and order.leaves:
        action = {"do": order.stance}
        # A game's intention is one action, or a list of them.
        return next((each for each in (action, [action]) if question.accepts(each)), fresh.default)
    return fresh.default if (order or is_in_turn) and not question.continues else None


def _has_lost_its_target(fight: AnyFight, question: Question[Any]) -> bool:
    if fight.contested and squad_of(fight, question.who):
        named = (fight[who] for who in mentions(question.describe(question.read(question.default))))
        fallen = any(each.side != question.who.side and not each.active for each in named)
        return fallen and not question.accepts(question.default)
    return False
