"""Opposed rolls: leaving a melee, outflanking, and the contests of a takedown, a disarm or a trap."""

from collections.abc import Sequence

from rules.anima import equipment, tables, totals
from rules.anima.actions import Disengage
from rules.anima.combat import counter
from rules.anima.combat.blow import Blow
from rules.anima.combat.dice import OPEN
from rules.anima.state import Fight, Fighter
from rules.anima.terms import MANOEUVRES, SITUATIONS, Situation
from rules.engine.steps.prompts import Flow, ask, choice
from rules.engine.steps.rolls import Check, roll_all, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier
from rules.engine.values.dice import D10
from rules.engine.values.fields import Option
from rules.engine.values.text import Text, _, secret

_SIDES = [Option(value=False, label=_("The flank")), Option(value=True, label=_("The back"))]


def disengage(fight: Fight, actor: Fighter, action: Disengage, earlier_actions: int) -> Flow[None]:
    target = fight[action.target]
    headline = _("{actor} tries to break away from {target}", actor=actor, target=target)
    card = fight.card("flee", headline, actor, target, judged=True)
    proposed = True
    if target.active:
        leaving = disengage_parts(fight, actor, action, earlier_actions)
        barring = _acrobatics(fight, target, "attack")
        lead = yield from _oppose(
            fight,
            Check("acrobatics", actor, _("Acrobatics"), OPEN, leaving, caption=_("breaks away")),
            Check("acrobatics", target, _("Acrobatics"), OPEN, barring, caption=_("bars the way")),
        )
        equipment.spend_fatigue(actor, equipment.affordable(actor, action.fatigue))
        margin = secret(_("Margin"), "rolls", actor, target)
        card.figure(margin, lead, _("needs {n} or more", n=tables.DISENGAGE_MARGIN), of=EVERYONE)
        proposed = lead >= tables.DISENGAGE_MARGIN
    free = verdict(fight, "disengage", actor, _("Leaves the melee"), proposed)
    actor.status.disengaged.append(free)
    if free:
        card.conclude(_("{actor} breaks away from {target}", actor=actor, target=target), _("Breaks away"))
    else:
        card.conclude(_("{target} keeps {actor} in the melee", actor=actor, target=target), _("Intercepted"))


def disengage_parts(fight: Fight, actor: Fighter, action: Disengage, earlier_actions: int) -> list[Modifier]:
    effort = totals.effort(equipment.affordable(actor, action.fatigue))
    return [*_acrobatics(fight, actor), totals.later_action(earlier_actions), effort]


def outflank(fight: Fight, attacker: Fighter, target: Fighter) -> Flow[None]:
    card = fight.record.cards[-1]
    lead = yield from _oppose(fight, *outflank_checks(fight, attacker, target))
    if not verdict(fight, "outflank", attacker, _("The outflanking succeeds"), outflanks(lead)):
        card.note(_("{actor} fails to outflank {target}.", actor=attacker, target=target), of=EVERYONE)
        return
    back = yield from ask(
        fight, choice("back", "ruling", target, _("Position gained"), _SIDES, default=False)
    )
    situation: Situation = "from_behind" if back else "flanked"
    expose(target, situation)
    card.note(_("{who}, this round: {situation}.", who=target, situation=SITUATIONS[situation]), of=EVERYONE)


def outflank_checks(fight: Fight, attacker: Fighter, target: Fighter) -> list[Check]:
    return [
        Check("acrobatics", each, _("Acrobatics"), OPEN, _acrobatics(fight, each), minor=True)
        for each in (attacker, target)
    ]


def outflanks(lead: int) -> bool:
    return lead > 0


def expose(target: Fighter, situation: Situation) -> None:
    if not {situation, "from_behind"} & set(equipment.situations(target)):
        target.status.passing.append(situation)


def _acrobatics(fight: Fight, fighter: Fighter, *instead: str) -> list[Modifier]:
    return [
        totals.best(fighter.sheet, "acrobatics", *instead),
        *totals.encumbrance(fighter.sheet),
        *totals.condition(fight, fighter, "acrobatics"),
    ]


def _oppose(fight: Fight, active: Check, passive: Check) -> Flow[int]:
    first, second = yield from roll_all(fight, [active, passive])
    for each in (first, second):
        if each.sides == each.face == 10:
            each.remark = _("A 10 counts as 12.")
    return first.total - second.total


def resolve(fight: Fight, card: Card, blow: Blow, margin: int) -> Flow[None]:
    """A manoeuvre that has landed: it meets no armour, and deals no damage."""
    actor, target, manoeuvre = blow.attacker, blow.target, blow.action.manoeuvre
    assert manoeuvre is not None
    percent = tables.damage_percent(fight.options.edition, margin, 0)
    card.figure(
        blow.revealing_totals(MANOEUVRES[manoeuvre]),
        _("{n}%", n=percent),
        _("a contest from 10%"),
        of=EVERYONE,
    )
    lead = (yield from _contest(fight, blow, percent)) if percent >= 10 else 0
    if not verdict(fight, "manoeuvre", target, _("The manoeuvre succeeds"), lead > 0):
        card.conclude(_("{target} resists {actor}’s manoeuvre", actor=actor, target=target), _("Resisted"))
    elif manoeuvre == "takedown":
        target.status.situations = list(dict.fromkeys([*target.status.situations, "prone"]))
        card.conclude(_("{actor} takes {target} down", actor=actor, target=target), SITUATIONS["prone"])
    elif manoeuvre == "disarm":
        yield from _disarm(fight, card, target)
        card.conclude(_("{actor} disarms {target}", actor=actor, target=target), _("Disarmed"))
    else:
        card.conclude(_("{actor} traps {target}", actor=actor, target=target), _paralyse(target, lead))


def _contest(fight: Fight, blow: Blow, percent: int) -> Flow[int]:
    actor, target = blow.attacker, blow.target
    force = totals.best(actor.sheet, "strength", "dexterity")
    hold = totals.best(
        target.sheet, "strength", "dexterity" if blow.action.manoeuvre == "disarm" else "agility"
    )
    result = Modifier(_("Result of the attack"), -3 if percent < 100 else 3 if percent > 200 else 0)
    return (
        yield from _oppose(
            fight,
            _contest_check(actor, [force, _gap(force, hold, target), result]),
            _contest_check(target, [hold, _gap(hold, force, actor)]),
        )
    )


def _gap(own: Modifier, other: Modifier, rival: Fighter) -> Modifier:
    return Modifier(_("Gap beyond 4"), max(0, own.value - other.value - 4), rival.id)


def _contest_check(fighter: Fighter, parts: list[Modifier]) -> Check:
    return Check("contest", fighter, _("Contest"), D10, parts, total=contest_total, minor=True)


def contest_total(faces: Sequence[int], bonus: int) -> int:
    return (12 if faces[0] == 10 else faces[0]) + bonus


def _disarm(fight: Fight, card: Card, target: Fighter) -> Flow[None]:
    if weapons := equipment.at_hand(target, loaded=False):
        weapon = yield from counter.wielded(fight, target, weapons)
        target.status.lost_weapons.append(weapon.name)
        target.status.dropped.append(weapon.name)
        card.note(_("Knocked away: {weapon}.", weapon=equipment.name_of(target, weapon.name)), of=EVERYONE)


def _paralyse(target: Fighter, lead: int) -> Text:
    """Degrees of paralysis do not add up: the worst holds."""
    status = target.status
    degrees = [each for each in status.situations if each in tables.PARALYSES]
    worst = max([*degrees, tables.paralysis(lead)], key=tables.PARALYSES.index)
    status.situations = [*(each for each in status.situations if each not in degrees), worst]
    return SITUATIONS[worst]
