"""The GM's orders to a squad, and who is in it."""

from collections.abc import Sequence

from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, Order
from rules.engine.state.squads import squad_of
from rules.engine.values.text import Refusal, Text, _


def squad_name(fighter: AnyFighter) -> str:
    """For the GM alone."""
    return fighter.squad or fighter.mask or fighter.copy_of or fighter.name


def give_order(fight: AnyFight, member: AnyFighter, order: Order) -> Text:
    for each in squad_of(fight, member) or [member]:
        each.order = order
    return _("A new order for {squad}", squad=squad_name(member))


def form_squad(fight: AnyFight, members: Sequence[AnyFighter], name: str) -> Text:
    """They leave their squads for the one of that name, and take its order. With no name, each acts alone."""
    if not members:
        raise Refusal(_("Tick at least one member."), "member")
    if any(each.player or each.side != members[0].side for each in members):
        raise Refusal(_("A squad holds only the GM’s combatants, all of one side."), "member")
    joined = (each for each in fight.present if name and (each.squad, each.side) == (name, members[0].side))
    order = next(joined, members[0]).order if name else None
    for each in members:
        each.squad, each.alone, each.order = name, not name, order
    return _("{squad} is formed", squad=name) if name else _("Acting alone: {who}", who=members)
