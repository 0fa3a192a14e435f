"""One fighter's turn: the simple action, then the main one."""

from rules.engine.board.measure import walk
from rules.engine.cards import EVERYONE
from rules.engine.declaring import as_declared
from rules.engine.prompts import Flow, ask
from rules.engine.rolls import verdict
from rules.engine.rounds import begin_turn
from rules.engine.text import _
from rules.yuimen import means
from rules.yuimen.actions import Cover, Draw, Drink, Flee, Move, Strike, Yield, in_playing_order
from rules.yuimen.attack import grant, strike
from rules.yuimen.declare import declaration
from rules.yuimen.flight import flee
from rules.yuimen.state import Fight, Fighter, Slot


def play_turn(fight: Fight, slot: Slot) -> Flow[None]:
    fighter = fight[slot.who]
    slot.done = True
    begin_turn(fight, fighter)
    if not fighter.active:
        return
    slot.turn = yield from ask(fight, as_declared(declaration(fight, fighter), slot.turn))
    for action in in_playing_order(slot.turn):
        if isinstance(action, Strike):
            yield from strike(fight, fighter, action)
        elif isinstance(action, Flee):
            yield from flee(fight, fighter, action)
        elif isinstance(action, Yield):
            _yield(fight, fighter)
        elif isinstance(action, Drink):
            _drink(fight, fighter, action)
        else:
            _plain_action(fight, fighter, action)


def _yield(fight: Fight, fighter: Fighter) -> None:
    headline = _("{actor} yields", actor=fighter)
    fight.card("flag", headline, fighter, judged=True).conclude(headline, _("Yields"))
    fighter.status.state = "yielded"


def _drink(fight: Fight, fighter: Fighter, drink: Drink) -> None:
    doses = means.doses(fighter, drink)
    headline = _("{actor} drinks {potions}", actor=fighter, potions=[potion.name for potion in doses])
    fight.card("flask", headline, fighter, judged=True)
    if _goes_through(fight, fighter):
        for potion in doses:
            fighter.status.drunk[potion.name] = fighter.status.drunk.get(potion.name, 0) + 1
            grant(fight, fighter, potion)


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
        fight.scene.cards[-1].note(_("The GM rules that it fails."), of=EVERYONE)
    return succeeds
