"""Default actions and preselected targets. Each is checked by `legality`, so that it is always legal."""

from collections.abc import Iterator, Sequence

import msgspec

from rules.anima import equipment, tables
from rules.anima.actions import Action, Attack, Move, Turn
from rules.anima.board import measure
from rules.anima.choices import casting_proposals
from rules.anima.choices.legality import objections
from rules.anima.sheet import FISTS, Weapon
from rules.anima.state import Fight, Fighter
from rules.engine.board.approach import nearest_enemies
from rules.engine.board.measure import is_placed
from rules.engine.board.orders import advance, as_ordered, ordered_target, retreats
from rules.engine.state.fight import Board
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal


def proposal(fight: Fight, fighter: Fighter) -> Json:
    if equipment.cannot_attack(fighter):
        return []
    if not fighter.sheet.gifted:
        return msgspec.to_builtins(_with_a_weapon(fight, fighter))
    if (turn := casting(fight, fighter)) is None:
        turn = _with_a_weapon(fight, fighter)
        turn = next(
            (e for e in casting_proposals.with_ki(fighter, turn) if _can_land(fight, fighter, e)), turn
        )
    return msgspec.to_builtins(turn)


def casting(fight: Fight, fighter: Fighter, target: Fighter | None = None) -> Turn | None:
    """A casting, or a round of accumulation, if that is better than the weapon in hand."""
    placed = is_placed(fight, fighter)
    likely = [target] if target else _enemies(fight, fighter) if placed else [ordered_target(fight, fighter)]
    turns = (turn for each in likely if each for turn in casting_proposals.plans(fight, fighter, each))
    turn = next((turn for turn in turns if _can_land(fight, fighter, turn)), None)
    return turn and measure.as_measured(fight, fighter, turn)[0]


def _with_a_weapon(fight: Fight, fighter: Fighter) -> Turn:
    """One attack that can land, after a move if it takes one. Or else a move closer, or nothing."""
    if not (weapons := _usable(fighter)):
        return []
    if fight.board and is_placed(fight, fighter):
        plans = (
            turn
            for turn in map(list, _plans(fight, fight.board, fighter, weapons))
            if _can_land(fight, fighter, turn)
        )
        return _with_range(fight, fighter, next(plans, []))
    target = ordered_target(fight, fighter)
    return [plain_attack(target, weapons[0])] if target else []


def plain_attack(target: Fighter, weapon: Weapon) -> Attack:
    return Attack(target.id, weapon.name, distance=equipment.usual_distance(weapon))


def targets_in_reach(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Those whom the form may preselect: the weapon that it starts on can strike them from here."""
    enemies, weapon = nearest_enemies(fight, fighter), equipment.in_hand(fighter)
    if not is_placed(fight, fighter):
        return enemies
    return [each for each in enemies if _can_land(fight, fighter, [plain_attack(each, weapon)])]


def is_habit(fight: Fight, fighter: Fighter, turn: Turn) -> bool:
    if not fighter.player and fighter.sheet.gifted:
        # Its pools change from round to round, and with them what is best.
        return False
    match turn:
        case [Attack(fatigue=0, manoeuvre=None, modifier=0, shooting=[], finish=False) as attack]:
            return not any(fight[each].hidden for each in attack.targets) and _can_land(fight, fighter, turn)
    return False


def _enemies(fight: Fight, fighter: Fighter) -> list[Fighter]:
    return as_ordered(fight, fighter, nearest_enemies(fight, fighter))


def _usable(fighter: Fighter) -> list[Weapon]:
    return equipment.at_hand(fighter) or ([] if FISTS.name in fighter.status.lost_weapons else [FISTS])


def _with_range(fight: Fight, fighter: Fighter, turn: Turn) -> Turn:
    """Only a shot has anything left to measure, and finding a route is slow in a crowd."""
    shoots = any(
        isinstance(each, Attack) and not equipment.weapon(fighter, each.weapon).melee for each in turn
    )
    return measure.as_measured(fight, fighter, turn)[0] if shoots else turn


def _can_land(fight: Fight, fighter: Fighter, turn: Turn) -> bool:
    try:
        return not any(objections(fight, fighter, (), turn)) and not any(
            equipment.is_harmless(fight.options.edition, equipment.weapon(fighter, action.weapon), action)
            for action in _with_range(fight, fighter, turn)
            if isinstance(action, Attack)
        )
    except Refusal:
        return False


def _plans(fight: Fight, board: Board, fighter: Fighter, weapons: list[Weapon]) -> Iterator[Sequence[Action]]:
    """Best first: no move, a free one, a change of weapon, a move that costs an action, a move alone."""
    (in_hand, *others), enemies = weapons, _enemies(fight, fighter)
    for way in retreats(board, fighter, tables.full_move(fighter.sheet.agility) / board.layout.in_metres(1)):
        back = Move(board.layout.in_metres(fight.game.measure.walked(way)), way[-1:])
        yield from ((plain_attack(enemy, in_hand), back) for enemy in enemies)
        yield (back,)
    yield from ((plain_attack(enemy, in_hand),) for enemy in enemies)
    target, route = advance(board, fighter, enemies) or (fighter, [])
    measure, agility = fight.game.measure, fighter.sheet.agility
    moves = [
        Move(metres, [cell])
        for steps, cell in enumerate(route[1:], 2)
        if (metres := board.layout.in_metres(measure.walked(route[:steps]))) <= tables.full_move(agility)
    ]
    # A blow is struck only from the end of the route, and a shot from wherever it first carries.
    stands = moves[len(route) - 2 :] if in_hand.melee else moves
    attack = plain_attack(target, in_hand)
    yield from ((move, attack) for move in stands if move.distance <= tables.free_move(agility))
    yield from ((plain_attack(enemy, weapon),) for weapon in others for enemy in enemies)
    yield from ((move, attack) for move in stands)
    yield from ((move, plain_attack(target, weapon)) for move in moves[-1:] for weapon in others)
    yield from ((move,) for move in reversed(moves))
