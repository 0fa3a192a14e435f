"""The game's one roll: points become a percentage, and a d100 at or under it succeeds."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.steps.declaring import gm_modifier
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll_all, verdict
from rules.engine.values.cards import EVERYONE, GM_ONLY, Modifier, Roll
from rules.engine.values.dice import D100
from rules.engine.values.phrases import percent
from rules.engine.values.text import Text, _, _n, secret
from rules.pegasus.actions import Rolled
from rules.pegasus.options import Options
from rules.pegasus.state import Aftermath, Fight, Fighter
from rules.pegasus.tables import percentage


def attempt(fight: Fight, check: Check, action: Rolled, after: Aftermath) -> Flow[bool]:
    """The roll of a deliberate action, which takes the GM's modifier or gives way to the GM's ruling."""
    if action.ruling:
        ruled = _("The GM rules a success.") if action.ruling == "success" else _("The GM rules a failure.")
        fight.record.cards[-1].note(ruled, of=EVERYONE)
        return _verdict(fight, check, proposed=action.ruling == "success")
    modifiers = [*check.modifiers, gm_modifier(action.modifier)]
    return bool((yield from succeed(fight, [replace(check, modifiers=modifiers)], after)))


def succeed(fight: Fight, checks: Sequence[Check], after: Aftermath) -> Flow[list[Fighter]]:
    """Throw a d100 for each check, and return those who make it. A roll's total is its margin."""
    table = fight.options.success_table

    def margin(faces: Sequence[int], points: int) -> int:
        return percentage(table, points) - faces[0]

    rolls = yield from roll_all(fight, [replace(check, dice=D100, total=margin) for check in checks])
    return [check.who for check, roll in zip(checks, rolls, strict=True) if _judge(fight, check, roll, after)]


def percentage_source(options: Options, points: int) -> Text:
    """Where a percentage comes from. The stand-in always says that it is ours."""
    if options.stand_in:
        return _n("{n} point, by our stand-in table", "{n} points, by our stand-in table", points)
    return _n("{n} point, by the GM’s table", "{n} points, by the GM’s table", points)


def _judge(fight: Fight, check: Check, roll: Roll, after: Aftermath) -> bool:
    roll.under = roll.total + roll.face
    if not check.minor:
        knower = GM_ONLY if any(modifier.of == GM_ONLY for modifier in roll.modifiers) else check.who
        fight.record.cards[-1].figure(
            check.label, percent(roll.under), percentage_source(fight.options, roll.bonus), of=knower
        )
    check.who.status.qualities = []
    succeeds = _verdict(fight, check, proposed=roll.total >= 0)
    if succeeds == (roll.total >= 0):
        _rate(fight, check.who, roll.total, after)
    return succeeds


def _verdict(fight: Fight, check: Check, *, proposed: bool) -> bool:
    label = _("{roll} of {who} succeeds", roll=check.label, who=check.who)
    return verdict(fight, check.purpose, check.who, label, proposed)


def _rate(fight: Fight, roller: Fighter, margin: int, after: Aftermath) -> None:
    if not (band := fight.options.band(margin)):
        return
    if band.next_roll:
        note = _(
            "{who}: {name}, {points:+} to the next roll.", who=roller, name=band.name, points=band.next_roll
        )
        after.append(lambda: roller.status.qualities.append(Modifier(band.name, band.next_roll)))
    else:
        note = _("{who}: {name}.", who=roller, name=band.name)
    fight.record.cards[-1].note(secret(note, "rolls", roller), of=EVERYONE)
