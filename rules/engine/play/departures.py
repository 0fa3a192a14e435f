"""The GM has some combatants flee or yield at once, out of turn."""

from collections.abc import Sequence

from rules.engine.game import game_of
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, Departure
from rules.engine.values.text import Refusal, _, _n


def send_off(fight: AnyFight, fighters: Sequence[AnyFighter], how: Departure) -> None:
    """Those who are down stay where they lie. The hidden get a card of their own, for the GM alone."""
    if not (standing := [each for each in fighters if each.active]):
        raise Refusal(_("None of them is still fighting."))
    for hidden in (False, True):
        if named := [each for each in standing if each.hidden == hidden]:
            if how == "fled":
                card = fight.card("flee", _n("{who} flees", "{who} flee", len(named), who=named))
            else:
                card = fight.card("flag", _n("{who} yields", "{who} yield", len(named), who=named))
            card.secret = hidden
    for fighter in standing:
        game_of(fight).depart(fight, fighter, how)
