"""The reactions that a player can settle in advance."""

from rules.anima.combat import shields
from rules.anima.sheet import Sheet
from rules.engine.game import StandingOrder
from rules.engine.values.fields import Option
from rules.engine.values.text import _


def standing_orders(sheet: Sheet) -> list[StandingOrder]:
    shield = [Option("supernatural_shield", _("Supernatural shield"))] if sheet.supernatural_shield else []
    defences = [
        Option("parry", _("Parry")),
        Option("dodge", _("Dodge")),
        *shield,
        *(Option(each.name, each.name) for each in shields.known_by(sheet)),
        Option("none", _("No defence")),
    ]
    counters = [Option(True, _("Counter-attack")), Option(False, _("Keep the action"))]
    return [
        StandingOrder("defence", _("Defence"), defences),
        StandingOrder("counter", _("Counter-attack?"), counters),
    ]
