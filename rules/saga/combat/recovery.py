"""Getting better: second wind, Recover, first aid and repair, and waking up."""

from rules.engine.steps.prompts import Flow, Question, ask
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Modifier
from rules.engine.values.dice import D20
from rules.engine.values.fields import Stepper
from rules.engine.values.schema import Count
from rules.engine.values.text import Text, _, secret
from rules.saga import tables, totals
from rules.saga.actions import Care
from rules.saga.combat import condition
from rules.saga.sheet import Sheet
from rules.saga.state import STATES, Fight, Fighter


def lacks_second_wind(fight: Fight, fighter: Fighter) -> Text | None:
    sheet, status = fighter.sheet, fighter.status
    feats = max(sheet.extra_second_winds, totals.amount(fight, fighter, "second_wind_feats"))
    if sheet.beast or sheet.kind in {"vehicle", "object"}:
        return _("Beasts, vehicles and objects have no second wind.")
    if sheet.kind == "droid" and not fight.options.published:
        return _("In this edition, droids have no second wind.")
    if not sheet.level and not (sheet.living and feats):
        return _("Only heroic characters have a second wind, or living ones with the feat.")
    if status.winded:
        return _("Nobody gets two second winds in one encounter.")
    if status.second_winds_used >= bool(sheet.level) + feats + totals.amount(fight, fighter, "second_winds"):
        return _("No second wind is left today.")
    if status.hp * 2 > sheet.hp:
        return _("A second wind needs half the hit points or fewer.")
    return None


def second_wind_amount(sheet: Sheet) -> int:
    return max(sheet.hp // 4, sheet.constitution if sheet.living else 0)


def second_wind(fight: Fight, actor: Fighter) -> None:
    card = fight.card("heart", _("{actor} catches a second wind", actor=actor), actor, judged=True)
    card.outcome = _("Second wind")
    card.figure(_("A quarter of the hit points"), actor.sheet.hp // 4, of=actor)
    if actor.sheet.living:
        card.figure(_("Constitution"), actor.sheet.constitution, _("the greater counts"), of=actor)
    actor.status.winded = True
    actor.status.second_winds_used += 1
    condition.mend(
        card, actor, verdict(fight, "healing", actor, _("Healing"), second_wind_amount(actor.sheet))
    )


def lacks_recovery(fighter: Fighter) -> Text | None:
    if not fighter.status.condition:
        return _("There is no condition to recover from.")
    return _("Nobody recovers while a condition is persistent.") if fighter.status.persistent else None


def recoveries(fight: Fight, fighter: Fighter) -> int:
    """The swift actions that count so far: a round without one starts the count again."""
    return fighter.status.recoveries if fighter.status.recovered_in >= fight.round - 1 else 0


def swifts_to_recover(fight: Fight, fighter: Fighter) -> int:
    return max(1, tables.SWIFTS_TO_RECOVER + totals.amount(fight, fighter, "recover_swifts"))


def recover(fight: Fight, actor: Fighter) -> None:
    status, count, needed = actor.status, recoveries(fight, actor) + 1, swifts_to_recover(fight, actor)
    status.recoveries, status.recovered_in = count if count < needed else 0, fight.round
    if status.recoveries:
        exact = _("{actor} recovers ({count} of {needed})", actor=actor, count=count, needed=needed)
        fight.card("up", secret(exact, "numbers", actor, otherwise=_("{actor} recovers", actor=actor)), actor)
        return
    card = fight.card("up", _("{actor} recovers, and goes a step up the track", actor=actor), actor)
    status.condition = max(0, status.condition - 1)
    card.note(condition.condition_words(actor), of=actor)


def care(fight: Fight, actor: Fighter, action: Care) -> Flow[None]:
    target = fight[action.target]
    if target.sheet.living:
        headline, outcome = _("{actor} treats {target}", actor=actor, target=target), _("First aid")
    else:
        headline, outcome = _("{actor} repairs {target}", actor=actor, target=target), _("Repair")
    card = fight.card("heart", headline, actor, target, judged=True)
    card.outcome = outcome
    amount = action.amount
    if amount is None:
        amount = yield from ask(fight, care_amount(target, "care", _("Hit points regained")))
    condition.mend(card, target, verdict(fight, "healing", target, _("Healing"), amount))


def care_amount(target: Fighter, kind: str, title: Text) -> Question[int]:
    proposed = max(1, target.sheet.levels)
    return Question(
        kind=kind,
        role="ruling",
        who=target,
        title=title,
        shape=Count,
        default=proposed,
        form=lambda: Stepper("", _("Hit points regained"), low=0, initial=proposed),
        describe=lambda _amount: _("As the GM rules"),
    )


def try_to_wake(fight: Fight, fighter: Fighter) -> Flow[None]:
    sheet, status = fighter.sheet, fighter.status
    card = fight.card("heart", _("{who} fights to wake up", who=fighter), fighter, judged=True)
    parts = [Modifier(totals.CONSTITUTION, tables.ability_modifier(sheet.constitution))]
    parts += fight.modifiers(fighter, "checks")
    check = yield from roll(fight, Check("constitution", fighter, _("Constitution check"), D20, parts))
    card.figure(_("Difficulty"), tables.WAKING_DIFFICULTY, of=EVERYONE)
    margin, fumbled = check.total - tables.WAKING_DIFFICULTY, check.face == 1
    fatal = (fumbled or margin <= -tables.FATAL_FAILURE) and not status.stunned

    if verdict(fight, "wakes", fighter, _("The check succeeds"), margin >= 0 and not fumbled):
        card.conclude(_("{who} wakes up", who=fighter), _("Awake"))
        condition.mend(card, fighter, verdict(fight, "healing", fighter, _("Healing"), max(1, sheet.levels)))
    elif verdict(fight, "dies", fighter, _("The failure is fatal"), fatal):
        card.conclude(_("{who} never wakes", who=fighter), STATES["dead"], "skull")
        condition.die(sheet, status)
    else:
        card.conclude(_("{who} stays unconscious", who=fighter), _("Failure"))
        card.note(_("The condition is now persistent. The next check is in an hour."), of=EVERYONE)
        status.persistent, status.waking_in = True, tables.ROUNDS_IN_AN_HOUR
