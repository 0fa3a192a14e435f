"""What Zeon and Ki a round brings, and what a spell or a technique takes of them."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rules.anima import equipment, tables
from rules.anima.actions import Accumulate, AccumulateKi, Action, Cast, Move, Prepare, Release, UseTechnique
from rules.anima.sheet import Sheet
from rules.anima.spells import Ki, Spell, Technique
from rules.anima.state import Fighter, Prepared
from rules.anima.terms import Grade
from rules.engine.values.text import Text, _

TOO_LITTLE_ZEON = _("Not enough Zeon is at hand.")
TOO_LITTLE_KI = _("Not enough Ki is at hand.")
TOO_FEW_POINTS = _("Not enough free psychic points are left.")
TOO_DULL = _("That grade needs more Intelligence.")

_UNIFIED = "all"


def innate_magic(sheet: Sheet) -> int:
    if sheet.innate_magic is not None:
        return sheet.innate_magic
    return 10 * bisect_right(tables.INNATE_MAGIC, sheet.magic_accumulation)


def _is_distracted(sheet: Sheet, turn: Sequence[Action], *allowed: type) -> bool:
    return any(
        equipment.is_active_action(sheet, each) if isinstance(each, Move) else not isinstance(each, allowed)
        for each in turn
    )


def zeon_gain(sheet: Sheet, turn: Sequence[Action], penalty: int) -> int:
    gain = max(0, sheet.magic_accumulation - penalty // 10 * 5)
    if _is_distracted(sheet, turn, Cast, Accumulate, Prepare, Release):
        gain = -(-gain // 10) * 5
    return gain + tables.FATIGUE_BONUS * gathering_fatigue(turn)


def gathering_fatigue(turn: Sequence[Action]) -> int:
    return sum(each.fatigue for each in turn if isinstance(each, Accumulate | Prepare))


def _shares(sheet: Sheet, figures: dict[str, int]) -> dict[str, int]:
    return {_UNIFIED: sum(figures.values())} if sheet.unified_ki else figures


def ki_gain(sheet: Sheet, turn: Sequence[Action], penalty: int) -> dict[str, int]:
    full = {name: max(0, n - penalty // 20) for name, n in structs.asdict(sheet.ki_accumulation).items()}
    halved = _is_distracted(sheet, turn, UseTechnique, AccumulateKi, Release)
    return {name: -(-n // 2) if halved else n for name, n in _shares(sheet, full).items() if n}


def ki_cost(sheet: Sheet, cost: Ki) -> dict[str, int]:
    return _shares(sheet, structs.asdict(cost))


def can_start(fighter: Fighter, technique: Technique) -> bool:
    status, cost = fighter.status, ki_cost(fighter.sheet, technique.cost)
    return technique.cost.total <= status.ki and all(
        n <= status.ki_at_hand.get(k, 0) for k, n in cost.items()
    )


def pay_ki(fighter: Fighter, technique: Technique) -> None:
    status, cost = fighter.status, ki_cost(fighter.sheet, technique.cost)
    status.ki = max(0, status.ki - technique.cost.total)
    status.ki_at_hand, status.ki_stored = (
        {name: n - cost.get(name, 0) for name, n in held.items() if n > cost.get(name, 0)}
        for held in (status.ki_at_hand, status.ki_stored)
    )


class Price(NamedTuple):
    zeon: int
    innate: bool = False
    prepared: Prepared | None = None


def put_aside(fighter: Fighter, spell: str, grade: Grade) -> Prepared | None:
    return next(
        (each for each in fighter.status.prepared if (each.spell, each.grade) == (spell, grade)), None
    )


def price(fighter: Fighter, spell: Spell, grade: Grade) -> Price:
    status, cost = fighter.status, spell.by_grade[grade].cost
    if prepared := put_aside(fighter, spell.name, grade):
        return Price(max(0, cost - prepared.zeon), prepared=prepared)
    spent = status.innate_cast or any(each.innate and each.kept for each in status.in_force)
    return Price(0, innate=True) if not spent and cost <= innate_magic(fighter.sheet) else Price(cost)


def against_spell(fighter: Fighter, spell: Spell, grade: Grade) -> Text | None:
    """Why it cannot be cast as things stand."""
    if spell.by_grade[grade].intelligence > fighter.sheet.intelligence:
        return TOO_DULL
    return TOO_LITTLE_ZEON if price(fighter, spell, grade).zeon > fighter.status.zeon_at_hand else None


def pay_for_spell(fighter: Fighter, spell: Spell, grade: Grade) -> Price:
    status, paid = fighter.status, price(fighter, spell, grade)
    status.prepared = [each for each in status.prepared if each is not paid.prepared]
    status.innate_cast |= paid.innate
    pay_zeon(fighter, paid.zeon)
    return paid


def pay_zeon(fighter: Fighter, amount: int) -> None:
    status = fighter.status
    status.zeon, status.zeon_at_hand, status.zeon_stored = (
        max(0, each - amount) for each in (status.zeon, status.zeon_at_hand, status.zeon_stored)
    )


def ready_spells(fighter: Fighter) -> list[str]:
    """Those that are fully paid for."""
    return [each.spell for each in fighter.status.prepared if each.zeon >= each.cost]


def break_concentration(fighter: Fighter) -> None:
    status = fighter.status
    status.concentration, status.disturbed = 0, status.opened
