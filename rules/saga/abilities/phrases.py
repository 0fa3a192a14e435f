"""Short ways to write what many rows of the catalogue say."""

import msgspec

from rules.engine.abilities.definitions import Operation
from rules.engine.values.bonuses import Amount, Bonus, Condition
from rules.engine.values.fields import Json

WITH_IT = "chosen_weapon"
REMIND: Operation = {"remind": True}


def in_formula(stat: str, amount: Amount, *when: Condition, kind: str = "", times: int = 1) -> Bonus:
    """It changes a formula, and never the printed figure that replaces it."""
    return Bonus(stat, amount, [*when, "formula"], kind, times)


def weapon_dice(count: int, *when: Condition) -> Bonus:
    return Bonus("weapon_dice", count, list(when), "weapon_die")


def grant(until: str, *bonuses: Bonus, **settings: Json) -> Operation:
    return {"grant": msgspec.to_builtins(list(bonuses)), "until": until, **settings}


def lower_ranks(name: str, rank: int) -> list[str]:
    return [f"{name}_{'i' * lower}" for lower in range(1, rank)]
