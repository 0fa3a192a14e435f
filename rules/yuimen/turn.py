"""One fighter's turn: the simple action, then the main one."""

from rules.engine.board.measure import walk
from rules.engine.state.ledger import Answer
from rules.engine.steps import leaving
from rules.engine.steps.declaring import as_declared, gm_modifier
from rules.engine.steps.prompts import Flow, ask
from rules.engine.steps.rolls import verdict
from rules.engine.steps.rounds import begin_turn
from rules.engine.values.cards import EVERYONE
from rules.engine.values.text import Refusal, Text, _
from rules.yuimen import equipment
from rules.yuimen.actions import (
    Action,
    Cover,
    Draw,
    Drink,
    Flee,
    MakeCheck,
    Move,
    Strike,
    Turn,
    Yield,
    in_playing_order,
)
from rules.yuimen.choices.declare import declaration
from rules.yuimen.choices.legality import objections
from rules.yuimen.combat.attack import grant, strike
from rules.yuimen.combat.flight import flee
from rules.yuimen.combat.traits import CHECKS
from rules.yuimen.state import Fight, Fighter, Slot


def play_turn(fight: Fight, slot: Slot) -> Flow[None]:
    fighter = fight[slot.who]
    slot.done = True
    begin_turn(fight, fighter)
    if not fighter.active:
        return
    for action in in_playing_order((yield from _confirm(fight, fighter, slot))):
        if _lapses(fight, slot, action):
            continue
        if isinstance(action, Strike):
            yield from strike(fight, fighter, action)
        elif isinstance(action, MakeCheck):
            yield from CHECKS.attempt(
                fight, fighter, action.skill, action.against, [gm_modifier(action.modifier)]
            )
        elif isinstance(action, Flee):
            yield from flee(fight, fighter, action)
        elif isinstance(action, Yield):
            _yield(fight, fighter)
        elif isinstance(action, Drink):
            _drink(fight, fighter, action)
        else:
            _plain_action(fight, fighter, action)


def commit(fight: Fight, slot: Slot, turn: Turn) -> None:
    """An answer that breaks a rule gets this far only if the GM has allowed it."""
    slot.turn, slot.allowed = turn, list(objections(fight, fight[slot.who], turn))


def _confirm(fight: Fight, fighter: Fighter, slot: Slot) -> Flow[Turn]:
    declared = slot.turn
    if declared and _is_pointless_move(fight, slot, declared):
        fight.card("move", _("{actor} has to think again: things have changed", actor=fighter), fighter)
        declared = None
    question = as_declared(declaration(fight, fighter), declared)
    turn = yield from ask(fight, question)
    given = fight.record.entry(question.key, Answer)
    if not question.presumed or turn != declared or (given and not given.late):
        commit(fight, slot, turn)
    return turn


def _new_objection(fight: Fight, slot: Slot, turn: Turn) -> Text | None:
    if slot.allowed is None:
        return None
    try:
        return next(
            (each for each in objections(fight, fight[slot.who], turn) if each not in slot.allowed), None
        )
    except Refusal as refusal:
        return refusal.reason


def _is_pointless_move(fight: Fight, slot: Slot, turn: Turn) -> bool:
    """A walk on the map is not made for the sake of an attack that would lapse at its end."""
    walks = any(isinstance(action, Move) and action.path for action in turn)
    return walks and _new_objection(fight, slot, turn) is not None


def _lapses(fight: Fight, slot: Slot, action: Action) -> bool:
    """Each action is judged again as it comes. One on somebody who has left has words of its own."""
    actor = fight[slot.who]
    if isinstance(action, Strike) and not equipment.target(fight, actor, action).active:
        return False
    if reason := _new_objection(fight, slot, [action]):
        headline = _("{actor} loses the action: it is no longer possible", actor=actor)
        card = fight.card("close", headline, actor, judged=True)
        card.conclude(headline, _("Lost"))
        card.note(reason, of=actor)
    return reason is not None


def _yield(fight: Fight, fighter: Fighter) -> None:
    leaving.surrender(fight, fighter)
    fighter.status.state = "yielded"


def _drink(fight: Fight, fighter: Fighter, drink: Drink) -> None:
    doses = equipment.doses(fighter, drink)
    named = _("{actor} drinks {potions}", actor=fighter, potions=[potion.name for potion in doses])
    headline = equipment.ability_words(fighter, named, _("{actor} drinks", actor=fighter))
    fight.card("flask", headline, fighter, judged=True)
    if _goes_through(fight, fighter):
        for potion in doses:
            fighter.status.drunk[potion.name] = fighter.status.drunk.get(potion.name, 0) + 1
            grant(fight, fighter, fighter, potion)


def _plain_action(fight: Fight, fighter: Fighter, action: Cover | Move | Draw) -> None:
    icon, headline = {
        Cover: ("shield", _("{actor} takes cover", actor=fighter)),
        Move: ("move", _("{actor} moves", actor=fighter)),
        Draw: ("sword", _("{actor} draws a weapon", actor=fighter)),
    }[type(action)]
    fight.card(icon, headline, fighter, judged=True)
    if _goes_through(fight, fighter) and isinstance(action, Move):
        walk(fight, fighter, action.path)


def _goes_through(fight: Fight, fighter: Fighter) -> bool:
    """A simple action succeeds unless the GM rules otherwise."""
    succeeds = verdict(fight, "simple", fighter, _("The simple action succeeds"), proposed=True)
    if not succeeds:
        fight.record.cards[-1].note(_("The GM rules that it fails."), of=EVERYONE)
    return succeeds
