"""The area of a spell or a power, placed on the map."""

from rules.anima import equipment
from rules.anima.actions import Cast, Casting
from rules.anima.spells import Spell
from rules.anima.state import Fight, Fighter
from rules.engine.board import areas
from rules.engine.state.fight import Board
from rules.engine.values.geometry import Cell, Space


def radius(caster: Fighter, action: Casting) -> float:
    """In metres. A power's depends on its roll, so this is the widest that it can be."""
    castable = equipment.castable(caster, action)
    if isinstance(castable, Spell) and isinstance(action, Cast):
        return castable.by_grade[action.grade].area
    return max(each.area for each in castable.grades)


def cells(board: Board, start: Space, action: Casting, metres: float) -> list[Cell]:
    return areas.circle(board, start, action.at[-1], metres / board.layout.metres)


def caught(board: Board, caster: Fighter, action: Casting, area: list[Cell]) -> list[Fighter]:
    """An attack spares its caster, and the fallen unless it is meant for them."""
    hostile = equipment.castable(caster, action).hostile
    return [
        each
        for each in areas.standing_in(board, area)
        if each.status.state not in ("dead", "fled")
        if not hostile or (each.id != caster.id and (each.active or action.finish))
    ]


def in_the_area(fight: Fight, caster: Fighter, action: Casting, metres: float) -> list[Fighter] | None:
    """Everyone whom a placed area catches, seen or not, and those named who are off the map."""
    if not (action.at and metres and (board := fight.board) and (start := board.space(caster))):
        return None
    elsewhere = [fight[who] for who in action.listed if not (board.space(fight[who]) or fight[who].gone)]
    return caught(board, caster, action, cells(board, start, action, metres)) + elsewhere
