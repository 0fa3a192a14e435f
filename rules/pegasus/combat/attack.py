"""An attack with a weapon: one roll, a dodge for each target, then one throw of damage."""

from contextlib import AbstractContextManager

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.options import spend_options
from rules.engine.state import ammunition
from rules.engine.steps.prompts import Flow, Threat, ask
from rules.engine.steps.rolls import Check
from rules.engine.values.cards import EVERYONE, Card, sum_of
from rules.engine.values.text import Label, Text, _, secret
from rules.pegasus import equipment, totals
from rules.pegasus.actions import Attack, PsychicAttack
from rules.pegasus.combat import damage, reflex, rulings, success
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Aftermath, Fight, Fighter, Slot


def strike(fight: Fight, slot: Slot, action: Attack, targets: list[Fighter], after: Aftermath) -> Flow[None]:
    actor = fight[slot.who]
    weapon = equipment.weapon(actor, action)
    headline = _("{actor} attacks {targets}", actor=actor, targets=targets)
    fight.card("burst" if weapon.area else "aim", headline, actor, *targets, judged=True)
    with attacking(fight, actor, action, targets):
        yield from _resolve(fight, slot, action, targets, after)


def attacking(
    fight: Fight, actor: Fighter, action: Attack | PsychicAttack, targets: list[Fighter]
) -> AbstractContextManager[None]:
    """Pays for an attack's options, and takes it in hand."""
    attack = equipment.attack_of(actor, action, targets)
    spend_options(fight, attack)
    return in_hand(fight, attack)


def _resolve(
    fight: Fight, slot: Slot, action: Attack, targets: list[Fighter], after: Aftermath
) -> Flow[None]:
    actor, card = fight[slot.who], fight.record.cards[-1]
    if not (yield from _hits(fight, slot, action, after)):
        card.conclude(_("{actor} misses {targets}", actor=actor, targets=targets), _("Miss"))
        return

    if not (struck := (yield from _undodged(fight, actor, action, targets, after))):
        card.conclude(
            _("{actor}’s attack is dodged by {targets}", actor=actor, targets=targets), _("Dodged"), "dodge"
        )
        return

    losses = yield from _wound(fight, actor, equipment.weapon(actor, action), struck, after)
    if len(targets) == 1:
        conclude_hit(card, actor, struck[0], losses[struck[0].id])
    else:
        card.conclude(_("{actor} hits {targets}", actor=actor, targets=struck), _("Hit"))
        for target in targets:
            card.note(_outcome_words(target, losses.get(target.id)), of=EVERYONE)


def throw_blind(fight: Fight, slot: Slot, action: Attack, after: Aftermath) -> Flow[None]:
    """A blast with no named target. Players read the same of it, whether or not it catches the hidden."""
    actor = fight[slot.who]
    targets = [fight[who] for who in dict.fromkeys((yield from ask(fight, rulings.caught(fight, actor))))]
    card = fight.card("burst", _("{actor} attacks an area", actor=actor), actor, *targets, judged=True)
    with attacking(fight, actor, action, []):
        if not (yield from _hits(fight, slot, action, after)):
            card.outcome = _("Miss")
            return
        struck = yield from _undodged(fight, actor, action, targets, after)
        losses = yield from _wound(fight, actor, equipment.weapon(actor, action), struck, after)
    card.outcome = _("Blast")
    for target in targets:
        card.note(_outcome_words(target, losses.get(target.id)), of=EVERYONE)


def _hits(fight: Fight, slot: Slot, action: Attack, after: Aftermath) -> Flow[bool]:
    actor = fight[slot.who]
    ammunition.spend(fight.record.cards[-1], actor, equipment.weapon(actor, action))
    points = totals.attack(fight, slot, equipment.weapon(actor, action), action.wager)
    check = Check("attack", actor, _("Attack"), modifiers=points, caption=_caption(actor, action))
    return success.attempt(fight, check, action, after)


def _undodged(
    fight: Fight, actor: Fighter, action: Attack, targets: list[Fighter], after: Aftermath
) -> Flow[list[Fighter]]:
    passed_on = totals.dodge_modifiers(equipment.weapon(actor, action), action)
    threat = Threat(actor, _caption(actor, action), hint=_dodge_penalty_words(sum_of(passed_on)))
    dodgers = yield from reflex.dodge(fight, targets, threat, passed_on, after)
    return [target for target in targets if target not in dodgers]


def _wound(
    fight: Fight, actor: Fighter, weapon: Weapon, struck: list[Fighter], after: Aftermath
) -> Flow[dict[str, int]]:
    thrown = yield from damage.throw(fight, actor, weapon.damage, fight.modifiers(actor, "damage"))
    return {
        each.id: damage.wound(fight, each, damage.past_protection(fight, each, thrown, weapon.type), after)
        for each in struck
    }


def conclude_hit(card: Card, actor: Fighter, target: Fighter, lost: int) -> None:
    if lost:
        headline = _("{actor} hits {target} for {damage}", actor=actor, target=target, damage=lost)
        card.conclude(headline, _("Hit for {damage}", damage=lost))
    else:
        headline = _("{actor} hits {target}, but does no damage", actor=actor, target=target)
        card.conclude(headline, _("No damage"), "shield")


def _caption(actor: Fighter, action: Attack) -> Text:
    weapon, wager = equipment.weapon(actor, action).name, action.wager
    if wager:
        words = _("{weapon} · wager {wager:+}", weapon=weapon, wager=wager)
    else:
        words = _("attacks with {weapon}", weapon=weapon)
    return secret(words, "abilities", actor, otherwise=_("attacks"))


def _dodge_penalty_words(points: int) -> Label:
    return _("{points:+} to your dodge", points=points) if points else ""


def _outcome_words(target: Fighter, lost: int | None) -> Text:
    if lost is None:
        return _("{who} dodges.", who=target)
    return (
        _("{who} takes {damage}.", who=target, damage=lost)
        if lost
        else _("{who} takes no damage.", who=target)
    )
