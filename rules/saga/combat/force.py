"""Force Points spent on a roll, and the Use the Force check."""

from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll
from rules.engine.values.cards import Modifier
from rules.engine.values.dice import Dice
from rules.engine.values.text import Text, _
from rules.saga import tables, totals
from rules.saga.state import Fight, Fighter


def lacks_point(fight: Fight, fighter: Fighter) -> Text | None:
    if not fighter.status.force_points:
        return _("No Force Point is left.")
    if fighter.status.force_point_in == fight.round > 0:
        return _("Only one Force Point a round can add to a roll.")
    return None


def boost(fight: Fight, fighter: Fighter, *, wanted: bool) -> Flow[list[Modifier]]:
    if not wanted:
        return []
    status = fighter.status
    status.force_points, status.force_point_in = max(0, status.force_points - 1), fight.round
    dice = Dice(tables.force_point_dice(fighter.sheet.levels), 6)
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


def skill(fight: Fight, fighter: Fighter) -> list[Modifier]:
    own = Modifier(_("Use the Force"), fighter.sheet.use_the_force)
    return [own, *totals.circumstances(fight, fighter, "checks")]
