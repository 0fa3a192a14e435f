"""A round: plans, pure psychic combat, then the slots. A hazard interrupts any of them."""

from rules.engine.abilities.common import start_round
from rules.engine.steps.prompts import Flow, ask_all
from rules.engine.steps.rounds import announce, begin_round, end_round
from rules.engine.values.cards import EVERYONE
from rules.engine.values.text import _
from rules.pegasus import equipment, initiative
from rules.pegasus.actions import Plan
from rules.pegasus.choices import plan
from rules.pegasus.combat import damage, reflex
from rules.pegasus.state import Aftermath, Fight
from rules.pegasus.turn import play_slots


def step(fight: Fight) -> Flow[None]:
    agenda = fight.agenda
    after: Aftermath = []
    was_contested = agenda.phase == "open" and fight.contested
    if agenda.hazards:
        who, hazard = agenda.hazards.pop(0)
        if equipment.is_target(fight[who]):
            yield from reflex.face_hazard(fight, fight[who], hazard, after)
    elif agenda.phase == "open":
        _open(fight)
        yield from start_round(fight)
    elif agenda.phase == "plan":
        yield from _plan(fight)
    elif level := initiative.under_way(agenda.slots):
        yield from play_slots(fight, level, after)
    else:
        _close(fight)
    yield from damage.land_all(after)
    agenda.fought |= was_contested or fight.contested or any(slot.done for slot in agenda.slots)


def _open(fight: Fight) -> None:
    begin_round(fight)
    agenda = fight.agenda
    agenda.phase, agenda.slots, agenda.plans, agenda.sorted_out = "plan", [], {}, 0


def _close(fight: Fight) -> None:
    for fighter in fight.present:
        status = fighter.status
        status.surprised, status.locked_out, status.reflex = False, False, "ready"
    fight.agenda.phase = "open"
    end_round(fight)


def _plan(fight: Fight) -> Flow[None]:
    fighters = fight.active
    plans = yield from ask_all(fight, [plan.planning(fight, fighter) for fighter in fighters], sealed=True)
    card = fight.card("dice", _("The plans are revealed"))
    for fighter, planned in zip(fighters, plans, strict=True):
        fight.agenda.plans[fighter.id] = planned
        fighter.status.locked_out |= planned.psychic_attack
        if planned.convert_reflex:
            fighter.status.reflex = "converted"
        if planned != Plan():
            card.note(_("{who}: {name}.", who=fighter, name=plan.describe(planned)), of=EVERYONE)
    fight.agenda.slots = initiative.order_slots(fight)
    fight.agenda.phase = "act"
    sequence = [fight[slot.who] for slot in fight.agenda.slots]
    announce(fight, sequence)
    if sequence:
        card.note(_("Order: {order}", order=sequence), of=EVERYONE)
