"""Default actions and preselected targets. Each is checked by `legality`, so that it is always legal."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import msgspec

from rules.engine.abilities.rules import abilities_of
from rules.engine.board.measure import is_placed, measured
from rules.engine.board.orders import as_ordered, ordered_target, retreats, stance_of
from rules.engine.state import ammunition
from rules.engine.values.dice import read_formula
from rules.engine.values.fields import Json
from rules.engine.values.geometry import Space
from rules.saga import equipment, tables, totals
from rules.saga.actions import END_TURN, Action, AreaAttack, Attack, Move, UsePower
from rules.saga.board import approach, tactics
from rules.saga.choices import budget, instincts
from rules.saga.choices.legality import against_range, is_legal
from rules.saga.combat import damage
from rules.saga.state import Fight, Fighter, Turn
from rules.saga.weapons import Weapon

MAX_TARGETS_TRIED = 6


def default(fight: Fight, fighter: Fighter, turn: Turn) -> Json:
    inert = fighter.sheet.kind == "object" and not fighter.sheet.weapons
    if inert or totals.is_pinned(fight, fighter):
        return END_TURN
    if "standard" not in turn.left:
        return _fall_back(fight, fighter, turn) or END_TURN
    if fighter.status.dropped and not fighter.player and _can_pick_up(fight, fighter, turn):
        return msgspec.to_builtins(UsePower(power="Pick Up"))
    action = best_attack(fight, fighter)
    if abilities_of(fight, fighter).with_trait("proposed"):
        target = (
            fight[action.target]
            if isinstance(action, Attack)
            else next(iter(_in_sight(fight, fighter)), None)
        )
        if power := instincts.ability(fight, fighter, turn, action, target):
            return msgspec.to_builtins(power)
    move = None if action else _move_closer(fight, fighter)
    needs_feet = equipment.wielded(fighter, action).melee if action else bool(move)
    if needs_feet and fighter.status.prone and "move" in turn.left and not turn.single:
        return {"do": "stand"}
    if action and _is_affordable(fight, fighter, turn, action):
        return msgspec.to_builtins(
            instincts.with_options(fight, fighter, turn, action) if isinstance(action, Attack) else action
        )
    if move and not budget.why_unaffordable(turn, "move"):
        return move
    return _fall_back(fight, fighter, turn) or END_TURN


def _fall_back(fight: Fight, fighter: Fighter, turn: Turn) -> Json:
    """A squad that falls back attacks first, and then gives ground."""
    if not (fight.board and fighter.order) or fighter.status.prone or budget.why_unaffordable(turn, "move"):
        return None
    for route in retreats(fight.board, fighter, totals.speed(fight, fighter)):
        move = {"do": "move", "path": [list(route[-1])], "distance": int(fight.game.measure.walked(route))}
        if is_legal(fight, fighter, msgspec.convert(move, Move)):
            return move
    return None


def _can_pick_up(fight: Fight, fighter: Fighter, turn: Turn) -> bool:
    is_known = any(each.ability.action for each in abilities_of(fight, fighter).named("pick_up"))
    return is_known and "move" in turn.left and not turn.single


def _is_affordable(fight: Fight, fighter: Fighter, turn: Turn, action: Action) -> bool:
    """A weapon's printed figures may include an option that takes the whole turn."""
    return not budget.why_unaffordable(turn, budget.cost(fight, turn, fighter, action))


def best_attack(fight: Fight, fighter: Fighter, *, single: bool = False) -> Attack | AreaAttack | None:
    """With `single`, never an area attack."""
    for target in _in_sight(fight, fighter):
        for weapon in _weapons(fighter, target):
            for action in () if single and weapon.spreads else _uses(fight, fighter, weapon, target):
                # Off the map, nothing stands between a fighter and an enemy whom it sees.
                if (fight.board is None and not weapon.includes) or is_legal(fight, fighter, action):
                    return action
    return None


def proposed(
    fight: Fight,
    fighter: Fighter,
    aimed: Callable[[str], Action],
    among: Iterable[Fighter] | None = None,
    *,
    line: int = 0,
) -> list[Fighter]:
    """Whom a form may preselect for an action: an enemy who is standing, unless `among` names others."""
    seen = (each for each in (_in_sight(fight, fighter) if among is None else among) if not each.hidden)
    return list(islice((each for each in seen if is_legal(fight, fighter, aimed(each.id), line)), 1))


def _in_sight(fight: Fight, fighter: Fighter) -> Iterable[Fighter]:
    if (board := fight.board) is None or (start := board.space(fighter)) is None:
        return filter(None, [ordered_target(fight, fighter)])
    clear = (each for each in _nearest(fight, fighter) if not board.obstacle(fighter, start, each))
    off_the_map = (each for each in fight.sides().facing(fighter.side) if not board.space(each))
    return [*islice(clear, MAX_TARGETS_TRIED), *islice(off_the_map, 1)]


def _nearest(fight: Fight, fighter: Fighter) -> list[Fighter]:
    nearest = fight.board.by_distance(fighter, fight.sides().facing(fighter.side)) if fight.board else []
    return as_ordered(fight, fighter, nearest)


def _weapons(fighter: Fighter, target: Fighter) -> list[Weapon]:
    """Best first. Stat blocks list bare hands first, so the best is the one that hurts most."""

    def merit(weapon: Weapon) -> tuple[bool, bool, float]:
        dice, constant = read_formula(weapon.printed_damage or weapon.damage)
        return weapon in fighter.sheet.weapons, not (weapon.spreads or weapon.includes), dice.mean + constant

    def works(weapon: Weapon) -> bool:
        needed = tables.AUTOFIRE_SHOTS if weapon.autofire else 1
        return can_hurt(fighter, target, weapon) and not ammunition.lacks(fighter, weapon, needed)

    return sorted(filter(works, equipment.held_weapons(fighter)), key=merit, reverse=True)


def can_hurt(fighter: Fighter, target: Fighter, weapon: Weapon) -> bool:
    return not damage.is_immune(target.sheet, equipment.damage_kind(fighter, weapon))


def _uses(fight: Fight, fighter: Fighter, weapon: Weapon, target: Fighter) -> Iterator[Attack | AreaAttack]:
    if not weapon.spreads:
        yield Attack(target=target.id, weapon=weapon.name)
        return
    blast = AreaAttack(targets=[target.id], weapon=weapon.name, autofire=weapon.autofire)
    if not (fight.board and is_placed(fight, fighter) and (space := fight.board.known(fighter, target))):
        yield blast
        return
    for corner in [(space.x + dx, space.y + dy) for dx in (0, space.span) for dy in (0, space.span)]:
        aimed = measured(fight, fighter, msgspec.structs.replace(blast, at=[corner]))
        caught = [fight[who] for who in aimed.targets]
        if target in caught and all(each.side != fighter.side and each.active for each in caught):
            yield aimed


def _move_closer(fight: Fight, fighter: Fighter) -> Json:
    if (board := fight.board) is None or stance_of(fight, fighter) != "advance":
        return None

    def can_attack_from(place: Space, target: Fighter) -> bool:
        space = board.known(fighter, target)
        return space is not None and any(
            not tactics.obstacle(board, fighter, place, target, melee=weapon.melee)
            and not any(against_range(fighter, weapon, sum(place.gap(space))))
            for weapon in _weapons(fighter, target)
            if not weapon.spreads
        )

    return approach.move_closer(board, fighter, _nearest(fight, fighter)[:MAX_TARGETS_TRIED], can_attack_from)
