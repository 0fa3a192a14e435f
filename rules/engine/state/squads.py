"""Who acts together, and the order that each follows."""

from typing import TypeAlias

from msgspec.structs import replace

from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, Order
from rules.engine.state.ledger import Answer

MIN_COPIES = 3
"""A pair of like enemies are two opponents, unless the GM makes a squad of them."""

SquadKey: TypeAlias = tuple[str, bool, str, str]

_USUAL = Order()


def squad_key(fighter: AnyFighter) -> SquadKey | None:
    """It goes by what players see, so that acting together tells nothing of the hidden or the masked."""
    if fighter.player or fighter.gone or fighter.alone:
        return None
    if fighter.squad:
        return fighter.side, fighter.hidden, "named", fighter.squad
    if fighter.mask:
        return fighter.side, fighter.hidden, "masked", fighter.mask
    return (fighter.side, fighter.hidden, "copies", fighter.origin) if fighter.origin else None


def squad_of(fight: AnyFight, fighter: AnyFighter) -> list[AnyFighter]:
    """Its squad, the fallen included. It is empty for someone who has none."""
    if (key := squad_key(fighter)) is None:
        return []
    members = [each for each in fight.fighters.values() if squad_key(each) == key]
    return members if fighter.squad or len(members) >= MIN_COPIES else []


def row_key(fight: AnyFight, fighter: AnyFighter, what: str) -> str:
    """Where the ledger holds what the GM did to one row of a squad's card. It lapses with the round."""
    return f"{fight.round}:row:{what}:{fighter.id}"


def given_order(fight: AnyFight, fighter: AnyFighter) -> Order | None:
    """What the GM has told it: the squad's order, with the target that its own row was given."""
    ledger = fight.record.ledger
    if ledger and isinstance(aim := ledger.get(row_key(fight, fighter, "target")), Answer):
        order = fighter.order or _USUAL
        return replace(
            order, aim="focus", focus=aim.value, stance="advance" if order.leaves else order.stance
        )
    return fighter.order


def order_of(fight: AnyFight, fighter: AnyFighter) -> Order | None:
    return given_order(fight, fighter) or (_USUAL if squad_of(fight, fighter) else None)
