"""A round: who is unaware, initiative for those who lack it, then each turn."""

from rules.engine.abilities.common import start_round
from rules.engine.state.fighter import PARTY
from rules.engine.steps.prompts import Flow, ask
from rules.engine.steps.rounds import announce, begin_round, end_round, next_slot
from rules.engine.values.cards import EVERYONE
from rules.engine.values.text import Label, _
from rules.saga import initiative
from rules.saga.board import situation
from rules.saga.combat import awareness, lasting
from rules.saga.interruptions import interrupt
from rules.saga.state import Fight, Fighter, Slot, in_play
from rules.saga.turn import end_turn, play_turn

_HEROES, _FOES = "every hero", "every foe"
_HEROES_ROLL, _FOES_ROLL = "heroes who fail", "foes who fail"


def step(fight: Fight) -> Flow[None]:
    agenda = fight.agenda
    if agenda.interruptions:
        yield from interrupt(fight, agenda.interruptions.pop(0))
    elif agenda.phase == "opening":
        _open(fight)
        yield from start_round(fight)
    elif agenda.phase == "awareness":
        yield from _ask_awareness(fight)
    elif agenda.phase == "initiative":
        yield from initiative.roll_initiative(fight)
        _start_turns(fight)
    elif agenda.joined:
        yield from initiative.roll_initiative(fight)
    elif slot := next_slot(agenda.slots):
        yield from play_turn(fight, slot)
    else:
        agenda.phase, agenda.surprise = "opening", False
        lasting.end_round(fight)
        end_round(fight)
    lasting.lapse(fight)


def skip(fight: Fight) -> None:
    agenda = fight.agenda
    if agenda.interruptions:
        del agenda.interruptions[0]
    elif agenda.phase == "awareness":
        agenda.phase = "initiative"
    elif agenda.phase == "initiative" or (agenda.phase == "turns" and agenda.joined):
        # They go last in this round, and roll in the next.
        listed = {slot.who for slot in agenda.slots}
        agenda.slots += [Slot(each.id) for each in initiative.unplaced(fight) if each.id not in listed]
        agenda.phase, agenda.joined = "turns", False
    elif agenda.phase == "turns" and (slot := next_slot(agenda.slots)):
        end_turn(fight, slot)


def is_over(fight: Fight) -> bool:
    """A fight ends after a turn, never in the middle of one."""
    agenda = fight.agenda
    if fight.contested or agenda.interruptions:
        return False
    acting = next_slot(agenda.slots)
    if acting and acting.turn and acting.turn.taken:
        return False
    return agenda.fought


def _open(fight: Fight) -> None:
    begin_round(fight)
    fight.agenda.fought |= fight.contested
    for slot in fight.agenda.slots:
        slot.done, slot.turn = False, None
    fight.agenda.phase = "awareness" if fight.round == 1 else "initiative"


def _start_turns(fight: Fight) -> None:
    for slot in fight.agenda.slots:
        slot.done = not initiative.has_turn(fight, fight[slot.who])
    announce(fight, [fight[slot.who] for slot in fight.agenda.slots if not slot.done])
    fight.agenda.phase = "turns"


def _ask_awareness(fight: Fight) -> Flow[None]:
    fighters = list(filter(in_play, fight.present))
    fight.agenda.phase = "initiative"
    if not fighters:
        return
    card = fight.card("eye", _("The fight begins"), judged=True)
    labels: dict[str, Label] = {
        _HEROES: _("Every hero"),
        _FOES: _("Every foe"),
        _HEROES_ROLL: _("Heroes who fail Perception"),
        _FOES_ROLL: _("Foes who fail Perception"),
        **situation.names(fighters),
    }
    marked = [fighter.id for fighter in fighters if fighter.status.surprised]
    question = situation.chips("unaware", fighters[0], _("Unaware of the enemy"), lambda: labels, marked)
    chosen = set((yield from ask(fight, question)))
    unaware = [each for each in fighters if {each.id, _HEROES if each.side == PARTY else _FOES} & chosen]
    heroes = [each for each in fighters if each.active and each.side == PARTY]
    foes = [each for each in fighters if each.active and each.side != PARTY]
    for word, side, sneaks in ((_HEROES_ROLL, heroes, foes), (_FOES_ROLL, foes, heroes)):
        if word in chosen:
            watchers = [each for each in side if each not in unaware]
            unaware += yield from awareness.fail_to_notice(fight, watchers, sneaks)

    _catch_unaware(fight, fighters, unaware)
    if not unaware:
        card.outcome = _("No surprise")
        return
    card.conclude(_("The fight begins with a surprise round"), _("Surprise"))
    card.note(_("The aware take one action each. The others are flat-footed until their turn."), of=EVERYONE)
    if seen := [fighter for fighter in unaware if not fighter.hidden]:
        card.note(_("Unaware: {fighters}", fighters=seen), of=EVERYONE)


def _catch_unaware(fight: Fight, fighters: list[Fighter], unaware: list[Fighter]) -> None:
    fight.agenda.surprise = bool(unaware)
    for fighter in fighters:
        status = fighter.status
        ruled = status.flat_footed and not status.surprised
        status.surprised = fighter in unaware
        status.flat_footed = ruled or status.surprised or (bool(unaware) and fight.options.published)
