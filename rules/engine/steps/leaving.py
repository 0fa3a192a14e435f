"""Leaving a fight on one's feet, by fleeing or by yielding."""

from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.steps.rolls import verdict
from rules.engine.values.text import _

DEPARTURES = {"fled": _("Fled"), "yielded": _("Yielded")}
"""For a game's `states`."""

FLEE, YIELD = _("Flee"), _("Yield")


def gets_away(fight: AnyFight, fugitive: AnyFighter) -> bool:
    """The card of a flight with no roll, which succeeds unless the GM rules otherwise."""
    card = fight.card("flee", _("{actor} tries to flee", actor=fugitive), fugitive, judged=True)
    if escapes := verdict(fight, "flight", fugitive, _("The flight succeeds"), proposed=True):
        card.conclude(_("{actor} gets away", actor=fugitive), _("Gets away"))
    else:
        card.conclude(_("{actor} fails to get away", actor=fugitive), _("Caught"))
    return escapes


def surrender(fight: AnyFight, fighter: AnyFighter) -> None:
    """The card of someone who yields."""
    headline = _("{actor} yields", actor=fighter)
    fight.card("flag", headline, fighter, judged=True).conclude(headline, _("Yields"))
