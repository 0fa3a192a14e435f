"""One slot, or several that are simultaneous: runs and waits first, then each action, then what they cost."""

from functools import partial

from rules.engine.state.fighter import Departure, Effect
from rules.engine.steps import leaving
from rules.engine.steps.prompts import Flow, ask, ask_all
from rules.engine.steps.rolls import Check
from rules.engine.steps.rounds import begin_turn, renew_effect
from rules.engine.values.cards import EVERYONE
from rules.engine.values.text import _, secret
from rules.pegasus import equipment, initiative, totals
from rules.pegasus.actions import (
    Attack,
    Deliberate,
    Flee,
    PsychicAttack,
    Study,
    UseSkill,
    Wait,
    Yield,
    deliberate,
    run_of,
)
from rules.pegasus.choices.declare import declaration, tie_question
from rules.pegasus.combat import reflex, rulings, success
from rules.pegasus.combat.attack import strike, throw_blind
from rules.pegasus.combat.psychic import psychic_attack
from rules.pegasus.state import Aftermath, Fight, Fighter, Slot

STUDIED = _("Ground studied")


def can_act(fight: Fight, slot: Slot) -> bool:
    actor = fight[slot.who]
    return actor.active and (slot.psychic or not actor.status.locked_out)


def play_slots(fight: Fight, level: list[Slot], after: Aftermath) -> Flow[None]:
    slots = [slot for slot in level if can_act(fight, slot)]
    if len(slots) > 1 and (tied := _may_leave_tie(fight, slots)):
        yield from _ask_about_tie(fight, tied)
        return
    for slot in level:
        if slot.number == 0:
            begin_turn(fight, fight[slot.who])
    # Being asked to declare unseen would tell a player that someone hidden is level with them.
    sealed = sum(not fight[slot.who].hidden for slot in slots) > 1
    turns = yield from ask_all(fight, [declaration(fight, slot) for slot in slots], sealed=sealed)
    actions = [(slot, deliberate(turn)) for slot, turn in zip(slots, turns, strict=True)]
    for slot, turn in zip(slots, turns, strict=True):
        if run := run_of(turn):
            reflex.run(fight, fight[slot.who], run.path)
    waiters = _wait(fight, actions)
    for slot in level:
        slot.done = slot.who not in waiters
    for slot, action in actions:
        if slot.done:
            yield from _act(fight, slot, action, after)


def _may_leave_tie(fight: Fight, slots: list[Slot]) -> list[Slot]:
    """Those who are level with an opponent in sight, and have someone in sight to wait for."""
    if slots[0].psychic or fight.agenda.sorted_out == slots[0].beat:
        return []
    sides = {fight[slot.who].side for slot in slots if not fight[slot.who].hidden}
    return [
        slot
        for slot in slots
        if sides - {fight[slot.who].side}
        and any(not each.hidden for each in initiative.can_wait_for(fight, slot))
    ]


def _ask_about_tie(fight: Fight, slots: list[Slot]) -> Flow[None]:
    fight.agenda.sorted_out = slots[0].beat
    questions = [tie_question(fight, slot) for slot in slots]
    sealed = len(questions) > 1 and not all(question.presumed for question in questions)
    answers = yield from ask_all(fight, questions, sealed=sealed)
    _wait(fight, [(slot, wait) for slot, waits in zip(slots, answers, strict=True) for wait in waits])


def _wait(fight: Fight, actions: list[tuple[Slot, Deliberate]]) -> set[str]:
    waits = [(slot, fight[action.wait_for]) for slot, action in actions if isinstance(action, Wait)]
    for slot, awaited in waits:
        waiter = fight[slot.who]
        fight.card("wait", _("{actor} waits for {who}", actor=waiter, who=awaited), waiter)
        initiative.wait(fight.agenda.slots, slot, awaited.id)
    return {slot.who for slot, _awaited in waits}


def _act(fight: Fight, slot: Slot, action: Deliberate, after: Aftermath) -> Flow[None]:
    actor = fight[slot.who]
    if isinstance(action, Attack) and not equipment.targets(fight, action):
        yield from throw_blind(fight, slot, action, after)
    elif isinstance(action, Attack | PsychicAttack):
        if not (targets := list(filter(equipment.is_target, equipment.targets(fight, action)))):
            fight.card("close", _("{actor} loses the action: no target is left", actor=actor), actor)
        elif isinstance(action, Attack):
            yield from strike(fight, slot, action, targets, after)
        else:
            yield from psychic_attack(fight, actor, action, targets[0], after)
    elif isinstance(action, UseSkill):
        yield from _use_skill(fight, slot, action, after)
    elif isinstance(action, Flee):
        yield from _flee(fight, slot, action, after)
    elif isinstance(action, Yield):
        leaving.surrender(fight, actor)
        after.append(partial(_leave, actor, "yielded"))
    elif isinstance(action, Study):
        yield from _study(fight, actor, after)
    else:
        # An enemy's pass is presumed, so the GM must get the chance to choose something else.
        fight.card("wait", _("{actor} does nothing", actor=actor), actor, judged=not actor.player)


def _use_skill(fight: Fight, slot: Slot, action: UseSkill, after: Aftermath) -> Flow[None]:
    actor = fight[slot.who]
    skill = equipment.skill_title(actor, action.skill)
    card = fight.card("dice", _("{actor} uses {skill}", actor=actor, skill=skill), actor, judged=True)
    check = Check(
        "skill", actor, _("Skill"), modifiers=totals.skill(fight, slot, action.skill), caption=skill
    )
    if (yield from success.attempt(fight, check, action, after)):
        card.conclude(_("{actor} succeeds at {skill}", actor=actor, skill=skill), _("Success"))
    else:
        card.conclude(_("{actor} fails at {skill}", actor=actor, skill=skill), _("Failure"))


def _flee(fight: Fight, slot: Slot, action: Flee, after: Aftermath) -> Flow[None]:
    actor = fight[slot.who]
    if not (action.under_cover or action.ruling):
        if leaving.gets_away(fight, actor):
            after.append(partial(_leave, actor, "fled"))
        return
    card = fight.card("flee", _("{actor} tries to flee", actor=actor), actor, judged=True)
    check = Check(
        "flee", actor, _("Flight"), modifiers=totals.flight(fight, slot), caption=_("flees under cover")
    )
    if (yield from success.attempt(fight, check, action, after)):
        card.conclude(_("{actor} gets away", actor=actor), _("Gets away"))
        after.append(partial(_leave, actor, "fled"))
    else:
        card.conclude(_("{actor} fails to get away", actor=actor), _("Failure"))


def _leave(actor: Fighter, how: Departure) -> None:
    """A simultaneous blow may have put it out first."""
    if actor.active:
        actor.status.state = how


def _study(fight: Fight, actor: Fighter, after: Aftermath) -> Flow[None]:
    headline = _("{actor} studies the ground", actor=actor)
    card = fight.card("eye", headline, actor, judged=True)
    bonus = yield from ask(fight, rulings.study_bonus(actor))
    card.conclude(headline, secret(_("Dodge {points:+}", points=bonus), "numbers", actor, otherwise=STUDIED))
    card.note(_("It lasts until the end of the next round."), of=EVERYONE)

    studied = Effect(actor.id, STUDIED, {"dodge": bonus}, last_round=fight.round + 1)
    after.append(lambda: renew_effect(fight, studied))
