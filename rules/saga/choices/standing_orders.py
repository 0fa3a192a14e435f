"""The reactions that a player can settle in advance."""

from rules.engine.abilities.loadout import Loadout
from rules.engine.game import StandingOrder
from rules.engine.values.fields import Option
from rules.engine.values.text import _
from rules.saga import equipment
from rules.saga.combat import reactions
from rules.saga.sheet import Sheet


def standing_orders(sheet: Sheet, loadout: Loadout) -> list[StandingOrder]:
    """To a question that names a target, "always" is no answer, and so takes the one proposed."""
    asked = {
        trigger.kind or held.ability.id: (held.ability, trigger)
        for held in loadout
        for trigger in held.ability.triggers
        if trigger.ask
    }
    orders = [
        StandingOrder(
            kind,
            reactions.heading(trigger),
            [
                Option(True, ability.name),
                Option(False, _("Take the hit") if trigger.answers in reactions.CHECKS else _("Let it pass")),
            ],
        )
        for kind, (ability, trigger) in asked.items()
    ]
    at_hand = [Option(each.name, equipment.title(each)) for each in equipment.at_hand(sheet)]
    fates = [Option(True, _("Spend a Force Point")), Option(False, _("Accept your fate"))]
    return [
        *orders,
        StandingOrder("opportunity", _("Attack of opportunity"), [*at_hand, Option(False, _("Let it pass"))]),
        StandingOrder("force_point_rescue", _("Spend a Force Point to survive?"), fates),
    ]
