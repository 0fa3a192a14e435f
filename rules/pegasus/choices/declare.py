"""What is done in a slot: the question, its default, and how an answer reads."""

from functools import partial

from rules.engine.steps import leaving
from rules.engine.steps.prompts import Question
from rules.engine.values.text import Text, _
from rules.pegasus import equipment
from rules.pegasus.actions import (
    Aimed,
    Attack,
    Flee,
    Pass,
    PsychicAttack,
    Study,
    Turn,
    UseSkill,
    Wait,
    Yield,
    deliberate,
    run_of,
)
from rules.pegasus.choices import proposals, scripted
from rules.pegasus.choices.form import tie_form, turn_form
from rules.pegasus.choices.legality import objections
from rules.pegasus.choices.preview import preview
from rules.pegasus.state import Fight, Fighter, Slot

_PLAIN_ACTIONS = {Flee: _("Flee"), Yield: leaving.YIELD, Study: _("Study the ground"), Pass: _("Do nothing")}


def declaration(fight: Fight, slot: Slot) -> Question[Turn]:
    actor = fight[slot.who]
    return Question(
        kind="psychic_turn" if slot.psychic else "turn",
        role="intention",
        who=actor,
        title=_title(fight, slot),
        shape=Turn,
        default=[proposals.default(fight, slot)],
        form=partial(turn_form, fight, slot),
        describe=partial(_describe, fight, actor),
        objections=partial(objections, fight, slot),
        preview=partial(preview, fight, slot),
        presumed=not actor.player,
        repeatable=_is_repeatable,
        habit=partial(_is_habit, fight, actor),
        scripted=partial(scripted.turn, fight, slot),
    )


def tie_question(fight: Fight, slot: Slot) -> Question[list[Wait]]:
    """Asked before simultaneous actions are declared, since a wait hands an opponent the wager."""
    actor = fight[slot.who]
    return Question(
        kind="wait",
        role="intention",
        who=actor,
        title=_("You are level with an opponent"),
        shape=list[Wait],
        default=[],
        form=partial(tie_form, fight, slot),
        describe=lambda waits: _describe(fight, actor, [*waits]) if waits else _("Act now"),
        objections=lambda waits: objections(fight, slot, [*waits]) if waits else (),
        presumed=not actor.player,
        repeatable=lambda _waits: False,
        scripted=partial(scripted.wait, slot),
    )


def _title(fight: Fight, slot: Slot) -> Text:
    plan = fight.agenda.plans.get(slot.who)
    if plan is None or plan.actions < 2:
        return _("What do you do?")
    return _("Action {number} of {count}: what do you do?", number=slot.number + 1, count=plan.actions)


def _is_habit(fight: Fight, actor: Fighter, turn: Turn) -> bool:
    """The GM's calls were made for one roll, and do not stand for the next."""
    match turn:
        case [
            (
                Attack(modifier=0, ruling=None, terrain_penalty=0) | PsychicAttack(modifier=0, ruling=None)
            ) as attack
        ]:
            targets = equipment.targets(fight, attack)
            return bool(targets) and all(
                each.active and not each.hidden and each.side != actor.side for each in targets
            )
    return False


def _is_repeatable(turn: Turn) -> bool:
    action = deliberate(turn)
    if (run := run_of(turn)) and run.path:
        return False
    return not isinstance(action, Wait | Pass | Yield) and not (
        isinstance(action, Aimed) and action.finishing
    )


def _describe(fight: Fight, actor: Fighter, turn: Turn) -> Text:
    match deliberate(turn):
        case Attack(target=None, targets=[]):
            words = _("Attack an area")
        case Attack(wager=0) | PsychicAttack() as attack:
            words = _("Attack {targets}", targets=equipment.targets(fight, attack))
        case Attack() as attack:
            words = _(
                "Attack {targets}, wager {wager:+}",
                targets=equipment.targets(fight, attack),
                wager=attack.wager,
            )
        case UseSkill(skill=skill):
            words = _("Use {skill}", skill=equipment.skill_title(actor, skill))
        case Wait(wait_for=awaited):
            words = _("Wait for {who}", who=fight[awaited])
        case other:
            words = _PLAIN_ACTIONS[type(other)]
    return _("Run · {action}", action=words) if run_of(turn) else words
