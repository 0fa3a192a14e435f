"""One fighter's turn, a step for each action and for each attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.anima import equipment, totals
from rules.anima.actions import (
    Attack,
    Casting,
    Disengage,
    Flee,
    MakeCheck,
    Move,
    Other,
    Standing,
    TotalDefence,
    Turn,
    Yield,
)
from rules.anima.board import areas, measure
from rules.anima.choices.declare import commit, declaration
from rules.anima.choices.legality import fallen, objections, out_of_reach
from rules.anima.combat import casting, counter
from rules.anima.combat.attack import exchange
from rules.anima.combat.blow import Blow
from rules.anima.combat.manoeuvres import disengage
from rules.anima.combat.traits import make_check
from rules.anima.state import Fight, Fighter, Slot, in_play
from rules.anima.supernatural import lasting, upkeep
from rules.engine.board.measure import distance_words, measured, walk
from rules.engine.state.ledger import Answer
from rules.engine.steps import leaving
from rules.engine.steps.declaring import as_declared
from rules.engine.steps.prompts import Flow, Question, ask
from rules.engine.steps.rounds import begin_turn
from rules.engine.values.cards import EVERYONE, sum_of
from rules.engine.values.phrases import out_of_sight
from rules.engine.values.text import Refusal, Text, _, secret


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
        if not _lapses(fight, blow, allowed=[out_of_sight(blow.target)]):
            yield from exchange(fight, blow)
    elif fighter.status.lost_action:
        finish(fight, slot)
        if slot.turn is None or any(not isinstance(each, Standing | TotalDefence) for each in slot.turn):
            fight.card("close", _("{who} was forced on the defensive, and cannot act", who=fighter), fighter)
    else:
        slot.turn = turn = yield from _confirm(fight, fighter, slot)
        _pass_standing(slot, turn)
        if slot.played < len(turn):
            yield from _play_action(fight, fighter, slot, turn)
        _pass_standing(slot, turn)
        if slot.played >= len(turn):
            finish(fight, slot)


def _pass_standing(slot: Slot, turn: Turn) -> None:
    while slot.played < len(turn) and isinstance(turn[slot.played], Standing):
        _next_action(slot)


def finish(fight: Fight, slot: Slot) -> None:
    slot.done = True
    fight[slot.who].status.turn = "over"


def _confirm(fight: Fight, fighter: Fighter, slot: Slot) -> Flow[Turn]:
    """The rest of the turn stands as declared, unless the GM changes it or has taken away what it needs."""
    played = (slot.turn or [])[: slot.played]
    rest = None if slot.turn is None else slot.turn[slot.played :]
    question = declaration(fight, fighter, played)
    if rest and _is_pointless_move(question, rest, fight.agenda.allowed.get(fighter.id)):
        fight.card("move", _("{actor} has to think again: things have changed", actor=fighter), fighter)
        rest = None
    question = as_declared(question, rest)
    if question.presumed:
        # It may be only the end of a turn, which is nothing to repeat.
        question.repeatable = lambda _turn: False
    answer = yield from ask(fight, question)
    given = fight.record.entry(question.key, Answer)
    stands = question.presumed and answer == rest and (given is None or given.late)
    if stands:
        return played + answer
    turn = played + commit(fight, fighter, answer, played)
    upkeep.open_round(fight, {fighter.id: turn})
    return turn


def _is_pointless_move(question: Question[Turn], rest: Turn, allowed: Sequence[Text] | None) -> bool:
    """A walk on the map is not made for the sake of an attack that would lapse at its end."""
    if allowed is None or not any(isinstance(action, Move) and action.path for action in rest):
        return False
    try:
        return any(reason not in allowed for reason in question.objections(rest))
    except Refusal:
        return True


def _play_action(fight: Fight, fighter: Fighter, slot: Slot, turn: Turn) -> Flow[None]:
    action, earlier = turn[slot.played], equipment.actions_in(fighter.sheet, turn[: slot.played])
    if isinstance(action, Attack):
        yield from _attack(fight, slot, turn, action, earlier)
        return
    _next_action(slot)
    if isinstance(action, Casting):
        if not (yield from _cast(fight, fighter, action, earlier)):
            slot.played = len(turn)
    elif isinstance(action, Disengage):
        yield from disengage(fight, fighter, action, earlier)
    elif isinstance(action, MakeCheck):
        yield from make_check(fight, fighter, action, earlier)
    elif isinstance(action, Flee | Yield):
        _leave(fight, fighter, action)
    elif isinstance(action, Other):
        _other(fight, fighter, action, earlier)
    elif isinstance(action, Move):
        _move(fight, fighter, measured(fight, fighter, action))
    else:
        fight.card("shield", _("{actor} stays in total defence", actor=fighter), fighter)


def _cast(fight: Fight, caster: Fighter, action: Casting, earlier: int) -> Flow[bool]:
    """It is judged again as it comes, and dropped unpaid if it can no longer be made."""
    castable, allowed = equipment.castable(caster, action), fight.agenda.allowed.get(caster.id, [])
    targets = [
        each
        for each in casting.living_targets(fight, caster, action)
        if (each.active or action.finish or not castable.hostile or fallen(each) in allowed)
        and all(reason in allowed for reason in out_of_reach(fight, caster, action, each))
    ]
    if (caught := areas.in_the_area(fight, caster, action, areas.radius(caster, action))) is not None:
        targets = caught
    reasons = (casting.unpaid(caster, action), equipment.cannot_attack(caster) if castable.hostile else None)
    reason = next((each for each in reasons if each and each not in allowed), None)
    if targets and not reason:
        return (yield from casting.cast(fight, caster, action, targets, earlier))
    headline = _("{actor} gives up {what}", actor=caster, what=casting.name_of(caster, castable))
    card = fight.card("close", headline, caster, judged=True)
    card.note(reason or _("No target is left."), of=caster)
    return True


def _leave(fight: Fight, fighter: Fighter, action: Flee | Yield) -> None:
    if isinstance(action, Yield):
        leaving.surrender(fight, fighter)
        fighter.status.state = "yielded"
    elif leaving.gets_away(fight, fighter):
        fighter.status.state = "fled"
    lasting.collapse(fight, fighter)


def _move(fight: Fight, fighter: Fighter, move: Move) -> None:
    headline = _("{actor} moves", actor=fighter)
    if move.distance:
        headline = distance_words(
            fight, fighter, _("{actor} moves {n} m", actor=fighter, n=move.distance), headline
        )
    fight.card("move", headline, fighter, judged=bool(move.path))
    walk(fight, fighter, move.path)


def _next_action(slot: Slot) -> None:
    slot.played, slot.blows, slot.paid = slot.played + 1, 0, False


def _attack(fight: Fight, slot: Slot, turn: Turn, action: Attack, earlier: int) -> Flow[None]:
    fighter, targets = fight[slot.who], action.targets
    target, weapon = fight[targets[slot.blows % len(targets)]], equipment.weapon(fighter, action.weapon)
    aimed = measure.aimed(fight, fighter, action, target)
    blow = Blow(fighter, target, weapon, aimed, earlier, first=slot.blows < len(targets), pays=not slot.paid)
    slot.blows += 1
    if _lapses(fight, blow, fight.agenda.allowed.get(fighter.id)):
        if len(targets) == 1:
            slot.blows = action.attacks
    elif (yield from exchange(fight, blow)):
        # These two belong to the first attack alone.
        turn[slot.played], slot.paid = replace(action, fatigue=0, outflank=False), True
    else:
        slot.played = len(turn)
    if slot.blows >= action.attacks * len(targets):
        _next_action(slot)


def _lapses(fight: Fight, blow: Blow, allowed: Sequence[Text] | None) -> bool:
    """Each blow is judged again as it comes. What the GM has `allowed` is not held against it."""
    actor, target, reason = blow.attacker, blow.target, None
    if (headline := obstacle(fight, blow)) is None:
        if allowed is None:
            return False
        alone = replace(blow.action, target=target.id, volley=[], fatigue=0)
        reason = next((each for each in objections(fight, actor, (), [alone]) if each not in allowed), None)
        if reason is None:
            return False
        if reason == measure.PAST_RANGE:
            headline = _falls_short(blow)
        elif not target.active and not target.status.has_left:
            headline, reason = (
                _("{actor}’s attack lapses: {target} is down", actor=actor, target=target),
                None,
            )
        else:
            headline = _("{actor}’s attack on {target} lapses", actor=actor, target=target)
    card = fight.card("close", headline, actor, judged=True)
    card.conclude(headline, _("No attack"))
    if reason:
        card.note(reason, of=actor)
    return True


def obstacle(fight: Fight, blow: Blow) -> Text | None:
    actor, target = blow.attacker, blow.target
    if not in_play(target):
        return _("{actor}’s attack lapses: {target} is no longer there", actor=actor, target=target)
    if blow.weapon.name in actor.status.lost_weapons:
        return _("{actor}’s attack lapses: the weapon is lost", actor=actor)
    if blow.counter is None and equipment.is_harmless(fight.options.edition, blow.weapon, blow.action):
        return _falls_short(blow)
    return None


def _falls_short(blow: Blow) -> Text:
    return _("{actor}’s shot falls harmlessly short of {target}", actor=blow.attacker, target=blow.target)


def _other(fight: Fight, fighter: Fighter, action: Other, earlier: int) -> None:
    named = _("{actor} acts: {action}", actor=fighter, action=action.name)
    headline = secret(named, "abilities", fighter, otherwise=_("{actor} acts", actor=fighter))
    card = fight.card("more", headline, fighter, judged=True)
    if action.passive:
        card.note(_("A passive action."), of=EVERYONE)
        return
    parts = [totals.later_action(earlier), *totals.condition(fight, fighter)]
    if penalty := sum_of(parts):
        card.figure(_("To any roll for it"), penalty)
