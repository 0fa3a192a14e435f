"""Default actions and preselected targets. Each is checked by `legality`, so that it is always legal."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from rules.engine.board.approach import nearest_enemies
from rules.engine.board.measure import is_placed, map_objections
from rules.engine.board.orders import advance, as_ordered, ordered_target, retreats
from rules.engine.state.fight import Board
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal
from rules.yuimen import equipment, totals
from rules.yuimen.actions import Action, Attack, Move, Strike, Turn
from rules.yuimen.choices.legality import objections
from rules.yuimen.sheet import BARE_HANDS
from rules.yuimen.state import Fight, Fighter

FALL_BACK_CELLS = 4
"""The rules give a move no length."""


def proposal(fight: Fight, fighter: Fighter) -> Json:
    """One attack that reaches, after a move if it takes one, or else nothing."""
    if fighter.status.fallen:
        return []
    if fight.board and is_placed(fight, fighter):
        legal = (
            turn for turn in map(list, _plans(fight, fight.board, fighter)) if _is_legal(fight, fighter, turn)
        )
        return msgspec.to_builtins(next(legal, []))
    target = ordered_target(fight, fighter)
    return [msgspec.to_builtins(Attack(target=target.id, weapon=fallback(fighter)))] if target else []


def fallback(fighter: Fighter) -> str | None:
    """The weapon to name, if the first has run out of ammunition."""
    if not equipment.is_spent(fighter):
        return None
    return next((each.name for each in equipment.loaded(fighter)), BARE_HANDS)


def targets_in_reach(fight: Fight, fighter: Fighter, strike: Strike, kind: str) -> list[Fighter]:
    """Those whom the form may preselect for an action."""
    targets = nearest_enemies(fight, fighter) if kind == "enemy" else list(fight.allies(fighter))
    return [
        each for each in targets if not any(map_objections(fight, fighter, replace(strike, target=each.id)))
    ]


def is_habit(fight: Fight, turn: Turn) -> bool:
    match turn:
        case [Attack(target=str(target), modifier=0)]:
            return not fight[target].hidden
    return False


def _is_legal(fight: Fight, fighter: Fighter, turn: Turn) -> bool:
    try:
        return not any(objections(fight, fighter, turn))
    except Refusal:
        return False


def _plans(fight: Fight, board: Board, fighter: Fighter) -> Iterator[Sequence[Action]]:
    enemies = as_ordered(fight, fighter, nearest_enemies(fight, fighter))
    for back in retreats(board, fighter, FALL_BACK_CELLS):
        yield from ((Move(back[-1:]), Attack(target=enemy.id)) for enemy in enemies)
        yield (Move(back[-1:]),)
    spare = totals.intact(fighter.sheet.weapons, fighter.status.broken)[1:]
    first = fallback(fighter)
    for weapon in (first, *(each.name for each in spare if each.mastery == "ranged")):
        yield from ((Attack(target=enemy.id, weapon=weapon),) for enemy in enemies)
    if way := advance(board, fighter, enemies):
        target, route = way
        # An archer stops where the line is first clear.
        stands = route[-1:] if equipment.is_close(fighter, Attack(weapon=first)) else route[1:]
        yield from ((Move([cell]), Attack(target=target.id, weapon=first)) for cell in stands)
