"""A turn's standard, move and swift actions, and how they trade down."""

from collections.abc import Sequence

from rules.engine.abilities.rules import abilities_of
from rules.engine.board.measure import measured
from rules.engine.values.text import Text, _
from rules.saga import actions, equipment, totals
from rules.saga.state import Fight, Fighter, Turn
from rules.saga.weapons import COSTS

TWO_SWIFT = "two_swift"
PRICES = {**COSTS, TWO_SWIFT: _("Two swift")}

_PAID_WITH = {"swift": ("swift", "move", "standard"), "move": ("move", "standard"), "standard": ("standard",)}
_LEFT = {"standard": _("standard"), "move": _("move"), "swift": _("swift")}
FIXED_COSTS: dict[type, str] = {
    **dict.fromkeys([actions.Attack, actions.Charge, actions.AreaAttack, actions.Ready], "standard"),
    **dict.fromkeys([actions.FightDefensively, actions.TotalDefence, actions.MakeCheck], "standard"),
    **dict.fromkeys([actions.Move, actions.Withdraw, actions.Stand], "move"),
    **dict.fromkeys([actions.SecondWind, actions.Recover, actions.DropProne, actions.SwitchMode], "swift"),
    **dict.fromkeys([actions.FullAttack, actions.Heal, actions.Repair, actions.CoupDeGrace], "full_round"),
    **dict.fromkeys([actions.Run, actions.Flee, actions.Revive], "full_round"),
    **dict.fromkeys([actions.Delay, actions.Yield, actions.EndTurn], "free"),
    actions.Aim: TWO_SWIFT,
}
_LACKS = {
    "standard": _("No standard action is left, and lesser actions never trade up."),
    "move": _("No move action is left, and a swift action never trades up."),
    "swift": _("No action is left in this turn."),
    TWO_SWIFT: _("This takes two swift actions in a row."),
    "full_round": _("A full-round action takes the whole turn."),
}


def cost(fight: Fight, turn: Turn, fighter: Fighter, action: actions.Action) -> str:
    match action:
        case actions.Other() | actions.MakeCheck():
            return action.cost
        case actions.UsePower():
            activity = equipment.action_named(fight, fighter, action.power)[0].ability.action
            return activity.cost if activity and activity.cost in PRICES else "standard"
        case actions.Move() if turn.runs_on and turn.ran is not None:
            move = measured(fight, fighter, action)
            if turn.ran + move.distance + move.diagonals <= totals.speed(fight, fighter, move.mode):
                return "free"
        case actions.Attack() | actions.Charge() | actions.AreaAttack() if _takes_whole_turn(
            fight, fighter, action
        ):
            return "full_round"
    return FIXED_COSTS[type(action)]


def _takes_whole_turn(fight: Fight, fighter: Fighter, action: actions.Strike | actions.AreaAttack) -> bool:
    dear = abilities_of(fight, fighter).with_trait("whole_turn")
    using = equipment.in_hand(fight, fighter, action).using if dear else {}
    return any(each.ability.id in using for each in dear)


def is_unspent(turn: Turn) -> bool:
    return len(turn.left) == len(_PAID_WITH)


def why_unaffordable(turn: Turn, price: str) -> Text | None:
    """Why the turn cannot pay this price."""
    if price == "free":
        return None
    if turn.single and not (turn.left and price in _PAID_WITH):
        return _("A surprise round or a readied action allows one standard, move or swift action.")
    if not turn.left:
        return _LACKS["swift"]
    if price == "full_round":
        affordable = is_unspent(turn)
    elif price == TWO_SWIFT:
        affordable = len(turn.left) >= 2
    else:
        affordable = any(action in turn.left for action in _PAID_WITH[price])
    return None if affordable else _LACKS[price]


def left_after(fight: Fight, turn: Turn, fighter: Fighter, action: actions.Action) -> list[str]:
    """The smallest action that covers the price is spent, so a legal turn is legal in any order."""
    price = cost(fight, turn, fighter, action)
    if price == "free":
        return turn.left
    if turn.single or price == "full_round" or isinstance(action, actions.Charge):
        return []
    if price == TWO_SWIFT:
        return _without(_without(turn.left, "swift"), "swift")
    return _without(turn.left, price)


def _without(left: Sequence[str], price: str) -> list[str]:
    paid = next((action for action in _PAID_WITH[price] if action in left), None)
    return [action for action in left if action != paid]


def in_words(left: Sequence[str], *, single: bool) -> Text:
    if not left:
        return _("No action left")
    if single:
        return _("One action only")
    return _("Left: {actions}", actions=[_LEFT[action] for action in left])


def left_in_words(left: Sequence[str], *, single: bool) -> Text:
    """What an action that is being chosen would leave."""
    if not left:
        return _("Leaves no action")
    if single:
        return _("Leaves your one action")
    return _("Leaves: {actions}", actions=[_LEFT[action] for action in left])
