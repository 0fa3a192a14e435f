"""Force Points, and what follows any use of a Force power."""

from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll
from rules.engine.values.cards import Card, Modifier, Roll
from rules.engine.values.dice import D20, Dice
from rules.engine.values.text import Text, _
from rules.saga import tables, totals
from rules.saga.combat import condition, lasting
from rules.saga.state import Fight, Fighter

_DIE = 6


def lacks_point(fight: Fight, fighter: Fighter) -> Text | None:
    if not fighter.status.force_points:
        return _("No Force Point is left.")
    if fighter.status.force_point_in == fight.round > 0:
        return _("Only one Force Point a round can add to a roll.")
    if totals.amount(fight, fighter, "severed"):
        return _("Whoever is cut off from the Force spends no Force Point.")
    return None


def spend_point(fight: Fight, fighter: Fighter) -> None:
    status = fighter.status
    status.force_points, status.force_point_in = max(0, status.force_points - 1), fight.round


def boost(fight: Fight, fighter: Fighter, *, wanted: bool) -> Flow[list[Modifier]]:
    """A Force Point added to a roll."""
    if not wanted:
        return []
    spend_point(fight, fighter)
    count = tables.force_point_dice(fighter.sheet.levels) + totals.amount(fight, fighter, "force_point_dice")
    sides = _DIE + totals.amount(fight, fighter, "force_point_sides")
    dice = Dice(max(1, min(count, tables.MAX_EXTRA_DICE)), max(1, sides))
    check = Check(
        "force_point",
        fighter,
        _("Force Point"),
        dice,
        total=lambda faces, bonus: max(faces) + bonus,
        minor=True,
    )
    best = yield from roll(fight, check)
    if dice.count > 1:
        best.remark = _("The best die counts")
    return [Modifier(_("Force Point"), best.total)]


def after_power(fight: Fight, card: Card, user: Fighter, check: Roll) -> None:
    if check.face == D20.sides:
        lasting.return_suite_later(fight, user)
        card.note(_("A natural 20: the whole suite returns as this turn ends."), of=user)
    if (steps := totals.amount(fight, user, "backlash")) > 0 and not user.status.lost:
        condition.worsen(card, user, steps)
        lasting.lapse(fight)
