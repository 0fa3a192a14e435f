"""One fighter's turn: its upkeep, then one step for each action."""

from rules.engine.board.measure import distance_words, measured, walk
from rules.engine.steps import leaving
from rules.engine.steps.prompts import Flow, ask
from rules.engine.steps.rounds import begin_turn
from rules.engine.values.text import Text, _, _n, secret
from rules.saga import actions, equipment, totals
from rules.saga.choices import budget, declare
from rules.saga.choices.legality import is_legal
from rules.saga.combat import attack, lasting, recovery, traits, treatment
from rules.saga.combat.area import area_attack
from rules.saga.combat.powers import use_power
from rules.saga.initiative import delay
from rules.saga.state import Fight, Fighter, Slot, Turn
from rules.saga.weapons import Weapon


def play_turn(fight: Fight, slot: Slot) -> Flow[None]:
    fighter, turn = fight[slot.who], slot.turn
    if turn is None:
        yield from _begin(fight, slot)
    elif not fighter.active:
        end_turn(fight, slot)
    elif turn.volley and turn.line < len(equipment.volley(fighter, turn.volley)):
        yield from _continue_full_attack(fight, fighter, turn, turn.volley)
    else:
        yield from _act(fight, slot, turn)


def end_turn(fight: Fight, slot: Slot) -> None:
    slot.done = fight.agenda.fought = True
    fight[slot.who].status.moved = 0
    if fight.effects:
        lasting.end_turn(fight, fight[slot.who])


def _begin(fight: Fight, slot: Slot) -> Flow[None]:
    fighter = fight[slot.who]
    status = fighter.status
    if status.lost or status.has_left:
        slot.done = True
        return
    begin_turn(fight, fighter)
    gripped = bool(fight.effects) and totals.amount(fight, fighter, "gripped") > 0
    lasting.begin_turn(fight, fighter)
    status.surprised = status.flat_footed = status.delaying = status.withdrew = status.running = False
    status.stance, status.readied, status.reactions = "none", None, 0
    if fighter.active:
        slot.turn = Turn(single=fight.agenda.surprise)
        slot.turn.left = ["swift"] if gripped else slot.turn.left
        return
    end_turn(fight, slot)
    if status.state == "unconscious":
        status.waking_in -= 1
        if status.waking_in <= 0:
            yield from recovery.try_to_wake(fight, fighter)


def _act(fight: Fight, slot: Slot, turn: Turn) -> Flow[None]:
    fighter = fight[slot.who]
    action = yield from ask(fight, declare.declaration(fight, fighter, turn))
    if turn.delayed:
        # A delayed turn starts again when it is taken up.
        fighter.status.reactions = 0
    turn.delayed = isinstance(action, actions.Delay)
    turn.taken += 1
    turn.left = budget.left_after(fight, turn, fighter, action)
    _note_running(fight, fighter, turn, action)
    match action:
        case actions.EndTurn():
            if turn.taken == 1 and fighter.sheet.kind != "object" and not totals.is_pinned(fight, fighter):
                fight.card("wait", _("{actor} does nothing", actor=fighter), fighter)
            end_turn(fight, slot)
        case actions.Delay():
            delay(fight, slot, action.after)
        case actions.FullAttack():
            turn.volley, turn.line, turn.allowed = action, 1, not is_legal(fight, fighter, action)
            turn.volley = yield from attack.strike(fight, fighter, action, line=0)
        case _:
            yield from perform(fight, fighter, action)
    if isinstance(action, actions.Rolled):
        turn.asks |= action.then == "ask"
        if action.then == "end":
            turn.left, turn.runs_on = [], False


def _note_running(fight: Fight, fighter: Fighter, turn: Turn, action: actions.Action) -> None:
    if isinstance(action, actions.Move):
        move = measured(fight, fighter, action)
        turn.ran, turn.runs_on = None if turn.runs_on else move.distance + move.diagonals, False
    elif isinstance(action, actions.Attack | actions.AreaAttack) and turn.ran is not None:
        turn.runs_on = totals.amount(fight, fighter, "running_attack") > 0


def _continue_full_attack(
    fight: Fight, fighter: Fighter, turn: Turn, volley: actions.FullAttack
) -> Flow[None]:
    action = yield from ask(fight, declare.next_attack(fight, fighter, turn, volley))
    if isinstance(action, actions.FullAttack):
        turn.allowed = not is_legal(fight, fighter, action, turn.line) or (
            turn.allowed and action.target == volley.target
        )
        yield from attack.strike(fight, fighter, action, turn.line)
        turn.volley, turn.line = action, turn.line + 1
    else:
        turn.volley = None


def perform(fight: Fight, actor: Fighter, action: actions.Action) -> Flow[None]:
    actor.status.withdrew = isinstance(action, actions.Withdraw)
    match action:
        case actions.Strike():
            yield from attack.strike(fight, actor, action)
        case actions.AreaAttack():
            yield from area_attack(fight, actor, action)
        case actions.UsePower():
            yield from use_power(fight, actor, action)
        case actions.MakeCheck():
            yield from traits.make_check(fight, actor, action)
        case actions.Heal(amount=None):
            yield from treatment.first_aid(fight, actor, fight[action.target])
        case actions.Revive():
            yield from treatment.revive(fight, actor, fight[action.target])
        case actions.Care():
            yield from recovery.care(fight, actor, action)
        case actions.CoupDeGrace():
            attack.coup_de_grace(fight, actor, fight[action.target])
        case actions.SecondWind():
            recovery.second_wind(fight, actor)
        case actions.Recover():
            recovery.recover(fight, actor)
        case actions.Flee():
            if leaving.gets_away(fight, actor):
                actor.status.state = "fled"
        case actions.Yield():
            leaving.surrender(fight, actor)
            actor.status.state = "yielded"
        case actions.Movement():
            actor.status.running |= isinstance(action, actions.Run)
            move = measured(fight, actor, action)
            actor.status.moved += move.distance
            headline = _movement(fight, actor, move)
            fight.card("move", headline, actor, judged=bool(action.path))
            walk(fight, actor, action.path)
        case actions.Other():
            other_action(fight, actor, action.what)
        case actions.SwitchMode():
            _switch_mode(fight, actor, equipment.weapon(actor, action.weapon))
        case _:
            _take_posture(fight, actor, action)


def _movement(fight: Fight, actor: Fighter, action: actions.Movement) -> Text:
    if isinstance(action, actions.Withdraw):
        return _("{actor} withdraws", actor=actor)
    if isinstance(action, actions.Run):
        vague = _("{actor} runs", actor=actor)
        exact = _n("{actor} runs {n} square", "{actor} runs {n} squares", action.distance, actor=actor)
    else:
        vague = _("{actor} moves", actor=actor)
        exact = _n("{actor} moves {n} square", "{actor} moves {n} squares", action.distance, actor=actor)
    return distance_words(fight, actor, exact, vague) if action.distance else vague


def other_action(fight: Fight, actor: Fighter, what: str) -> None:
    headline = _("{who}: {what}", who=actor, what=what) if what else _("{actor} takes an action", actor=actor)
    fight.card("more", headline, actor)


def _switch_mode(fight: Fight, actor: Fighter, weapon: Weapon) -> None:
    name, switched = weapon.name, actor.status.set_to_stun
    if name in switched:
        switched.remove(name)
        stun = _("{actor} takes {weapon} off stun", actor=actor, weapon=name)
        ion = _("{actor} takes {weapon} off ion", actor=actor, weapon=name)
    else:
        switched.append(name)
        stun = _("{actor} sets {weapon} to stun", actor=actor, weapon=name)
        ion = _("{actor} sets {weapon} to ion", actor=actor, weapon=name)
    vague = _("{actor} adjusts a weapon", actor=actor)
    fight.card(
        "bolt", secret(stun if weapon.stun_setting else ion, "abilities", actor, otherwise=vague), actor
    )


def _take_posture(fight: Fight, actor: Fighter, action: actions.Action) -> None:
    status = actor.status
    match action:
        case actions.Aim():
            status.aiming = True
            fight.card("aim", _("{actor} takes aim", actor=actor), actor)
        case actions.FightDefensively():
            status.stance = "defensive"
            fight.card("parry", _("{actor} fights defensively", actor=actor), actor)
        case actions.TotalDefence():
            status.stance = "total_defence"
            fight.card("shield", _("{actor} goes on total defence", actor=actor), actor)
        case actions.Stand():
            status.prone = False
            # An enemy stands up by default, and the GM must be able to say otherwise.
            fight.card("up", _("{actor} stands up", actor=actor), actor, judged=not actor.player)
        case actions.DropProne():
            status.prone = True
            fight.card("dodge", _("{actor} drops prone", actor=actor), actor)
        case actions.Ready():
            status.readied = action.trigger
            card = fight.card("bell", _("{actor} readies an action", actor=actor), actor)
            if action.trigger:
                card.note(_("Trigger: {trigger}", trigger=action.trigger), of=actor)
