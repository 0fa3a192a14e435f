"""An attack on one target: the roll against Reflex, Block or Deflect, then damage."""

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.triggers import emit
from rules.engine.abilities.vocabulary import Event
from rules.engine.state.in_hand import AttackInHand
from rules.engine.steps.prompts import Flow, Threat
from rules.engine.steps.rolls import Check, roll, score, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, Roll
from rules.engine.values.dice import D20
from rules.engine.values.text import Text, _, secret
from rules.saga import equipment, tables, totals
from rules.saga.actions import Charge, Cover, Strike
from rules.saga.board import aiming, situation
from rules.saga.combat import condition, damage, force
from rules.saga.state import STATES, Fight, Fighter
from rules.saga.weapons import DEFENCES, UNARMED, Weapon

NATURAL_HIT, NATURAL_MISS = 20, 1


def hits(face: int, total: int, defence: int) -> bool:
    return face == NATURAL_HIT or (face != NATURAL_MISS and total >= defence)


def strike(fight: Fight, actor: Fighter, action: Strike, line: int | None = None) -> Flow[None]:
    """With `line`, that line of the sheet's full attack."""
    target, weapon = fight[action.target], equipment.wielded(actor, action, line)
    card = _open_card(fight, actor, target, action, weapon)
    action = aiming.of_strike(fight, actor, action)
    action = yield from situation.of_strike(fight, actor, action, melee=weapon.melee)
    parts = equipment.attack_modifiers(fight, actor, weapon, action)
    if line is not None:
        parts.append(Modifier(_("Full attack"), equipment.attack_line(actor, action, line).modifier))
    parts += yield from force.boost(fight, actor, wanted=action.force_point)
    attack = yield from roll(fight, attack_check(actor, weapon, parts))
    reflex = defence(fight, target, "reflex", _cover_after_aim(card, actor, weapon, action.cover))
    if isinstance(action, Charge):
        actor.status.stance = "charge"

    if not verdict(fight, "hit", target, _("The attack hits"), hits(attack.face, attack.total, reflex.total)):
        card.conclude(_("{actor} misses {target}", actor=actor, target=target), _("Miss"), "aim")
        if attack.face == NATURAL_MISS:
            card.note(secret(_("A natural 1 always misses."), "rolls", actor), of=EVERYONE)
        return
    threat = Threat(actor, attack.caption, attack.total)
    with in_hand(fight, AttackInHand(actor, target, weapon.name, details=weapon)):
        struck = yield from emit(fight, Event("struck", target, value=attack.total, details=threat))
    if struck.settled:
        _negated(card, actor, target, weapon)
    else:
        yield from _wound(fight, card, actor, target, weapon, critical=attack.face == NATURAL_HIT)


def attack_check(actor: Fighter, weapon: Weapon, parts: list[Modifier]) -> Check:
    how = _("attacks unarmed") if weapon.name == UNARMED else _("attacks with {weapon}", weapon=weapon.name)
    caption = secret(how, "abilities", actor, otherwise=_("attacks"))
    return Check("attack", actor, _("Attack roll"), D20, parts, caption=caption)


def defence(fight: Fight, target: Fighter, name: str, cover: Cover | None, *, minor: bool = False) -> Roll:
    parts = [*totals.defence(fight, target, name), Modifier(_("Cover"), tables.COVER[cover])]
    caption = _("{defence} Defence", defence=DEFENCES[name])
    return score(fight, Check(name, target, DEFENCES[name], modifiers=parts, caption=caption, minor=minor))


def _open_card(fight: Fight, actor: Fighter, target: Fighter, action: Strike, weapon: Weapon) -> Card:
    if isinstance(action, Charge):
        headline = _("{actor} charges {target}", actor=actor, target=target)
    else:
        headline = _("{actor} attacks {target}", actor=actor, target=target)
    return fight.card("sword" if weapon.melee else "bolt", headline, actor, target, judged=True)


def _cover_after_aim(card: Card, actor: Fighter, weapon: Weapon, cover: Cover | None) -> Cover | None:
    if weapon.melee or not actor.status.aiming:
        return cover
    actor.status.aiming = False
    card.note(_("An aimed shot ignores cover."), of=EVERYONE)
    return None


def _negated(card: Card, actor: Fighter, target: Fighter, weapon: Weapon) -> None:
    if weapon.melee:
        headline, outcome = _("{target} blocks the blow of {actor}", actor=actor, target=target), _("Blocked")
    else:
        headline = _("{target} deflects the shot of {actor}", actor=actor, target=target)
        outcome = _("Deflected")
    card.conclude(headline, outcome, "parry")


def _wound(
    fight: Fight, card: Card, actor: Fighter, target: Fighter, weapon: Weapon, *, critical: bool
) -> Flow[None]:
    if critical:
        card.note(secret(_("A natural 20 always hits, and doubles the damage."), "rolls", actor), of=EVERYONE)
    blow = yield from damage.weapon_blow(fight, actor, weapon, critical=critical)
    lost = yield from damage.apply_blow(fight, card, target, blow)
    headline = _("{actor} hits {target} for {damage}", actor=actor, target=target, damage=lost)
    card.conclude(headline, _outcome(lost, critical=critical))


def _outcome(lost: int, *, critical: bool) -> Text:
    if not lost:
        return _("No damage")
    return _("Critical for {damage}", damage=lost) if critical else _("Hit for {damage}", damage=lost)


def coup_de_grace(fight: Fight, actor: Fighter, target: Fighter) -> None:
    headline = _("{actor} deals {target} a coup de grâce", actor=actor, target=target)
    card = fight.card("skull", headline, actor, target, judged=True)
    if verdict(fight, "coup_de_grace", target, _("The coup de grâce succeeds"), proposed=True):
        condition.die(target.sheet, target.status)
        card.note(condition.state_words(target), of=EVERYONE)
        card.outcome = STATES[target.status.state]
    else:
        card.outcome = _("Failure")
