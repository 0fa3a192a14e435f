"""The reactions that a player can settle in advance."""

from rules.engine.game import StandingOrder
from rules.engine.values.fields import Option
from rules.engine.values.text import _

_TAKE_IT = Option(False, _("Take the hit"))

STANDING_ORDERS = (
    StandingOrder("defence", _("Do you dodge?"), [Option(True, _("Dodge")), _TAKE_IT]),
    StandingOrder(
        "psychic_defence", _("Do you defend your mind?"), [Option(True, _("Active defence")), _TAKE_IT]
    ),
    StandingOrder("hazard", _("Hazard"), [Option(True, _("Avoid it")), _TAKE_IT]),
)
