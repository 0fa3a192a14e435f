"""What is done out of turn: running, re-entering after a wait, and the GM's hazards."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.engine.game import Intervention, button
from rules.engine.steps.declaring import GM_MODIFIER
from rules.engine.steps.prompts import Question
from rules.engine.values.fields import Group, Stepper, Words
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import _
from rules.pegasus import equipment, initiative
from rules.pegasus.combat import reflex
from rules.pegasus.state import Fight, Fighter, Hazard, Slot
from rules.pegasus.turn import can_act


def offered(fight: Fight, fighter: Fighter, *, for_gm: bool) -> Iterator[Intervention[Any]]:
    slot = initiative.upcoming(fight, fighter)
    if slot and can_act(fight, slot) and initiative.can_step_in(fight.agenda.slots, slot):
        hint = _("Your slot comes right after the one under way")
        step_in = partial(_step_in, fight, slot)
        yield button("step_in", "intention", fighter, "up", _("Stop waiting"), step_in, hint=hint)
    if fight.agenda.phase == "act" and fighter.active and not reflex.lacks_reflex(fighter):
        hint = _("Spends your reflex action for this round")
        run = partial(reflex.run, fight, fighter)
        yield button("run", "intention", fighter, "move", _("Run"), run, hint=hint)
    if for_gm and equipment.is_target(fighter):
        yield Intervention("bolt", _hazard(fighter), partial(_call_hazard, fight, fighter))


def _step_in(fight: Fight, slot: Slot) -> None:
    waiter = fight[slot.who]
    fight.card("up", _("{actor} stops waiting", actor=waiter), waiter)
    initiative.step_in(fight.agenda.slots, slot)


def _hazard(victim: Fighter) -> Question[Hazard]:
    fields = [
        Words("name", _("Hazard"), longest=MAX_NAME_LENGTH, hint=_("Such as “a fall”")),
        Stepper("modifier", GM_MODIFIER, hint=_("Points on the reflex roll")),
        Words("damage", _("Damage"), longest=MAX_NAME_LENGTH, hint=_("Such as 2d6. Empty: none")),
        Words("type", _("Damage type"), longest=MAX_NAME_LENGTH, hint=_("Empty: physical"), folded=True),
    ]
    return Question(
        kind="call_hazard",
        role="ruling",
        who=victim,
        title=_("Call a hazard"),
        shape=Hazard,
        default={},
        form=lambda: Group("", "", fields),
        describe=lambda hazard: hazard.name or _("a hazard"),
    )


def _call_hazard(fight: Fight, victim: Fighter, hazard: Hazard) -> None:
    fight.card("bolt", _("The GM calls a hazard for {who}", who=victim), victim).secret = True
    fight.agenda.hazards.append((victim.id, hazard))
