"""One fighter's turn, a step for each action and for each attack."""

from msgspec.structs import replace

from rules.anima import counter, ground, means, totals
from rules.anima.actions import Attack, Disengage, Move, Other, TotalDefence, Turn
from rules.anima.attack import exchange
from rules.anima.blow import Blow
from rules.anima.declare import commit, declaration
from rules.anima.manoeuvres import disengage
from rules.anima.state import Fight, Fighter, Slot
from rules.engine.board.measure import measured, walk
from rules.engine.cards import EVERYONE, sum_of
from rules.engine.declaring import as_declared
from rules.engine.prompts import Flow, ask
from rules.engine.rounds import begin_turn
from rules.engine.text import Text, _


def play_turn(fight: Fight, slot: Slot) -> Flow[None]:
    fighter = fight[slot.who]
    if fighter.status.turn == "coming" or slot.counter:
        begin_turn(fight, fighter)
    fighter.status.turn = "begun"
    if not fighter.active:
        finish(fight, slot)
    elif slot.counter:
        finish(fight, slot)
        blow = counter.as_blow(fight, fighter, slot.counter)
        if not _lapses(fight, blow):
            yield from exchange(fight, blow)
    elif fighter.status.lost_action:
        finish(fight, slot)
        if slot.turn not in ([], [TotalDefence()]):
            fight.card("close", _("{who} was forced on the defensive, and cannot act", who=fighter), fighter)
    else:
        slot.turn = turn = yield from _confirm(fight, fighter, slot)
        if slot.played < len(turn):
            yield from _play_action(fight, fighter, slot, turn)
        if slot.played >= len(turn):
            finish(fight, slot)


def finish(fight: Fight, slot: Slot) -> None:
    slot.done = True
    fight[slot.who].status.turn = "over"


def _confirm(fight: Fight, fighter: Fighter, slot: Slot) -> Flow[Turn]:
    """The rest of the turn stands as declared, unless the GM changes it or has taken away what it needs."""
    played = (slot.turn or [])[: slot.played]
    rest = None if slot.turn is None else slot.turn[slot.played :]
    question = as_declared(declaration(fight, fighter, played), rest)
    if question.presumed:
        # It may be only the end of a turn, which is nothing to repeat.
        question.repeatable = lambda _turn: False
    answer = yield from ask(fight, question)
    return played + (answer if question.presumed and answer == rest else commit(fighter, answer))


def _play_action(fight: Fight, fighter: Fighter, slot: Slot, turn: Turn) -> Flow[None]:
    action, earlier = turn[slot.played], means.actions_in(fighter.sheet, turn[: slot.played])
    if isinstance(action, Attack):
        yield from _attack(fight, slot, turn, action, earlier)
        return
    _next_action(slot)
    if isinstance(action, Disengage):
        yield from disengage(fight, fighter, action, earlier)
    elif isinstance(action, Other):
        _other(fight, fighter, action, earlier)
    elif isinstance(action, Move):
        _move(fight, fighter, measured(fight, fighter, action))
    else:
        fight.card("shield", _("{actor} stays in total defence", actor=fighter), fighter)


def _move(fight: Fight, fighter: Fighter, move: Move) -> None:
    headline = _("{actor} moves {n} m", actor=fighter, n=move.distance)
    headline = headline if move.distance else _("{actor} moves", actor=fighter)
    fight.card("move", headline, fighter, judged=bool(move.path))
    walk(fight, fighter, move.path)


def _next_action(slot: Slot) -> None:
    slot.played, slot.blows = slot.played + 1, 0


def _attack(fight: Fight, slot: Slot, turn: Turn, action: Attack, earlier: int) -> Flow[None]:
    fighter, targets = fight[slot.who], action.targets
    target, weapon = fight[targets[slot.blows % len(targets)]], means.weapon(fighter, action.weapon)
    aimed = ground.aimed(fight, fighter, action, target)
    blow = Blow(fighter, target, weapon, aimed, earlier, first=slot.blows < len(targets))
    slot.blows += 1
    if _lapses(fight, blow):
        if len(targets) == 1:
            slot.blows = action.attacks
    elif (yield from exchange(fight, blow)):
        # These two belong to the first attack alone.
        turn[slot.played] = replace(action, fatigue=0, outflank=False)
    else:
        slot.played = len(turn)
    if slot.blows >= action.attacks * len(targets):
        _next_action(slot)


def _lapses(fight: Fight, blow: Blow) -> bool:
    if headline := obstacle(fight, blow):
        fight.card("close", headline, blow.attacker, judged=True).conclude(headline, _("No attack"))
    return headline is not None


def obstacle(fight: Fight, blow: Blow) -> Text | None:
    actor, target = blow.attacker, blow.target
    if target.gone or target.status.state == "dead":
        return _("{actor}’s attack lapses: {target} is no longer there", actor=actor, target=target)
    if blow.weapon.name in actor.status.lost_weapons:
        return _("{actor}’s attack lapses: the weapon is lost", actor=actor)
    if blow.counter is None and (
        means.is_harmless(fight.options.edition, blow.weapon, blow.action)
        or ground.is_out_of_range(fight, actor, blow.weapon, blow.action, target)
    ):
        return _("{actor}’s shot falls harmlessly short of {target}", actor=actor, target=target)
    return None


def _other(fight: Fight, fighter: Fighter, action: Other, earlier: int) -> None:
    headline = _("{actor} acts: {action}", actor=fighter, action=action.name)
    card = fight.card("more", headline, fighter, judged=True)
    if action.passive:
        card.note(_("A passive action."), of=EVERYONE)
        return
    parts = [totals.later_action(earlier), *totals.condition(fight, fighter)]
    if penalty := sum_of(parts):
        card.figure(_("To any roll for it"), penalty)
