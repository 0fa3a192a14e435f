"""An attack with a weapon: one roll, a dodge for each target, then one throw of damage."""

from rules.engine.cards import EVERYONE, Card, sum_of
from rules.engine.prompts import Flow, Threat
from rules.engine.rolls import Check
from rules.engine.text import Label, Text, _
from rules.pegasus import damage, means, reflex, success, totals
from rules.pegasus.actions import Attack
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Aftermath, Fight, Fighter, Slot


def strike(fight: Fight, slot: Slot, action: Attack, targets: list[Fighter], after: Aftermath) -> Flow[None]:
    actor = fight[slot.who]
    weapon = means.weapon(actor, action)
    headline = _("{actor} attacks {targets}", actor=actor, targets=targets)
    card = fight.card("burst" if weapon.area else "aim", headline, actor, *targets, judged=True)
    caption = _caption(weapon, action.wager)
    points = totals.attack(fight, slot, weapon, action.wager)
    check = Check("attack", actor, _("Attack"), modifiers=points, caption=caption)
    if not (yield from success.attempt(fight, check, action, after)):
        card.conclude(_("{actor} misses {targets}", actor=actor, targets=targets), _("Miss"))
        return

    passed_on = totals.passed_on(weapon, action)
    threat = Threat(actor, caption, hint=_handicap(sum_of(passed_on)))
    dodgers = yield from reflex.dodge(fight, targets, threat, passed_on, after)
    if not (struck := [target for target in targets if target not in dodgers]):
        card.conclude(
            _("{actor}’s attack is dodged by {targets}", actor=actor, targets=targets), _("Dodged"), "dodge"
        )
        return

    thrown = yield from damage.throw(fight, actor, weapon.damage, fight.modifiers(actor, "damage"))
    losses = {
        target.id: damage.wound(
            fight, target, damage.past_protection(fight, target, thrown, weapon.type), after
        )
        for target in struck
    }
    if len(targets) == 1:
        conclude_hit(card, actor, struck[0], losses[struck[0].id])
    else:
        card.conclude(_("{actor} hits {targets}", actor=actor, targets=struck), _("Hit"))
        for target in targets:
            card.note(_fate(target, losses.get(target.id)), of=EVERYONE)


def conclude_hit(card: Card, actor: Fighter, target: Fighter, lost: int) -> None:
    if lost:
        headline = _("{actor} hits {target} for {damage}", actor=actor, target=target, damage=lost)
        card.conclude(headline, _("Hit for {damage}", damage=lost))
    else:
        headline = _("{actor} hits {target}, but does no damage", actor=actor, target=target)
        card.conclude(headline, _("No damage"), "shield")


def _caption(weapon: Weapon, wager: int) -> Text:
    if wager:
        return _("{weapon} · wager {wager:+}", weapon=weapon.name, wager=wager)
    return _("attacks with {weapon}", weapon=weapon.name)


def _handicap(points: int) -> Label:
    return _("{points:+} to your dodge", points=points) if points else ""


def _fate(target: Fighter, lost: int | None) -> Text:
    if lost is None:
        return _("{who} dodges.", who=target)
    return (
        _("{who} takes {damage}.", who=target, damage=lost)
        if lost
        else _("{who} takes no damage.", who=target)
    )
