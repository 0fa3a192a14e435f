"""The reactions that a player can settle in advance."""

from rules.engine.game import StandingOrder
from rules.engine.values.fields import Option
from rules.engine.values.text import _
from rules.saga import equipment
from rules.saga.sheet import TALENTS, Sheet

_TITLES = {"block": _("Block the blow?"), "deflect": _("Deflect the shot?")}


def standing_orders(sheet: Sheet) -> list[StandingOrder]:
    orders = [
        StandingOrder(talent, title, [Option(True, TALENTS[talent]), Option(False, _("Take the hit"))])
        for talent, title in _TITLES.items()
        if talent in sheet.talents
    ]
    at_hand = [Option(each.name, equipment.title(each)) for each in equipment.at_hand(sheet)]
    fates = [Option(True, _("Spend a Force Point")), Option(False, _("Accept your fate"))]
    return [
        *orders,
        StandingOrder("opportunity", _("Attack of opportunity"), [*at_hand, Option(False, _("Let it pass"))]),
        StandingOrder("force_point_rescue", _("Spend a Force Point to survive?"), fates),
    ]
