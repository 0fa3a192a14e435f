"""An attack on one target: the roll against Reflex, the target's reactions, then damage and what follows."""

from msgspec.structs import replace

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.triggers import emit
from rules.engine.abilities.vocabulary import Event
from rules.engine.state import ammunition
from rules.engine.steps.prompts import Flow, Threat
from rules.engine.steps.rolls import Check, roll, score, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, Roll
from rules.engine.values.dice import D20
from rules.engine.values.text import Text, _, secret
from rules.saga import equipment, skills, tables, totals
from rules.saga.actions import Charge, Cover, Strike
from rules.saga.board import aiming, situation
from rules.saga.board.situation import StrikeT
from rules.saga.combat import condition, damage, force, lasting, manoeuvres, options
from rules.saga.exchange import Exchange, Occasion, exchange_of
from rules.saga.state import STATES, Fight, Fighter
from rules.saga.weapons import DEFENCES, UNARMED, Weapon

NATURAL_HIT, NATURAL_MISS = 20, 1


def hits(face: int, total: int, defence: int) -> bool:
    return face == NATURAL_HIT or (face != NATURAL_MISS and total >= defence)


def strike(
    fight: Fight,
    actor: Fighter,
    action: StrikeT,
    line: int | None = None,
    *,
    occasion: Occasion = "declared",
    weapon: Weapon | None = None,
    alone: bool = False,
) -> Flow[StrikeT]:
    """With `line`, that line of a full attack. `weapon` is for one that is not on the sheet.

    Returns the action, with the options that the GM left it.
    """
    weapon, declared = weapon or equipment.wielded(actor, action, line), action
    while True:
        card = _open_card(fight, actor, fight[action.target], action, weapon)
        played = aiming.of_strike(fight, actor, action) if occasion != "redirect" else action
        played = yield from situation.of_strike(fight, actor, played, melee=weapon.melee)
        if occasion == "declared" and not line:
            played = yield from options.as_ruled(fight, actor, played, line)
            declared = replace(action, using=played.using, amounts=played.amounts, manoeuvre=played.manoeuvre)
        held = equipment.in_hand(fight, actor, played, line, occasion=occasion, weapon=weapon)
        held.details.alone = alone
        with in_hand(fight, held):
            following = yield from _resolve(fight, card, actor, played, weapon)
        if following is None or ammunition.lacks(actor, weapon):
            return declared
        fight.record.settle(fight, action.target, card)
        action, occasion = replace(declared, target=following.id, force_point=False), "cleave"


def _resolve(
    fight: Fight, card: Card, actor: Fighter, action: Strike, weapon: Weapon
) -> Flow[Fighter | None]:
    """Returns whom the attack goes on to, if anyone."""
    target, exchange = fight[action.target], exchange_of(fight)
    yield from options.begin(fight, actor)
    cover = _cover_after_aim(card, actor, exchange, action.cover)
    if isinstance(action, Charge):
        actor.status.stance = "charge"
    if manoeuvres.aids_unrolled(fight, card, actor, target):
        return None
    parts = equipment.attack_modifiers(fight, actor, weapon, action)
    if exchange.line is not None:
        parts.append(Modifier(_("Full attack"), equipment.attack_line(actor, action, exchange.line).modifier))
    parts += yield from force.boost(fight, actor, wanted=action.force_point)
    check = attack_check(actor, weapon, parts)
    attack = yield from roll(fight, check)
    if exchange.occasion != "redirect":
        ammunition.spend(card, actor, weapon, equipment.shots(fight, weapon, action))

    following = None
    if manoeuvres.chosen(fight) == "aid_another":
        yield from manoeuvres.aid(fight, card, check, attack, target)
    else:
        following = yield from _against_reflex(fight, card, check, attack, target, cover)
    _spend_bonuses(fight, actor, target)
    return following


def _spend_bonuses(fight: Fight, actor: Fighter, target: Fighter) -> None:
    if exchange_of(fight).occasion != "redirect":
        lasting.spend_on_attack(fight, actor, target)


def _against_reflex(
    fight: Fight, card: Card, check: Check, attack: Roll, target: Fighter, cover: Cover | None
) -> Flow[Fighter | None]:
    actor, exchange = check.who, exchange_of(fight)
    reflex = defence(fight, target, "reflex", cover)
    if not hits(attack.face, attack.total, reflex.total):
        attack = (yield from skills.offer_reroll(fight, check, attack, ["missed"])) or attack
    if not verdict(fight, "hit", target, _("The attack hits"), hits(attack.face, attack.total, reflex.total)):
        card.conclude(_("{actor} misses {target}", actor=actor, target=target), _("Miss"), "aim")
        if attack.face == NATURAL_MISS:
            card.note(secret(_("A natural 1 always misses."), "rolls", actor), of=EVERYONE)
        manoeuvres.missed(fight, card, actor, target)
        return None
    threat = Threat(actor, attack.caption, attack.total)
    if (yield from emit(fight, Event("struck", target, value=attack.total, details=threat))).settled:
        _parried(card, actor, target, exchange)
        _spend_bonuses(fight, actor, target)
        if not exchange.alone:
            yield from emit(fight, Event("parried", target))
        return None
    exchange.hit = True
    if manoeuvres.chosen(fight):
        yield from manoeuvres.land(fight, card, actor, target)
        return None
    return (yield from _wound(fight, card, actor, target, attack))


def attack_check(actor: Fighter, weapon: Weapon, parts: list[Modifier]) -> Check:
    how = _("attacks unarmed") if weapon.name == UNARMED else _("attacks with {weapon}", weapon=weapon.name)
    caption = secret(how, "abilities", actor, otherwise=_("attacks"))
    return Check("attack", actor, _("Attack roll"), D20, parts, caption=caption)


def defence(
    fight: Fight, target: Fighter, name: str, cover: Cover | None, *more: Modifier, minor: bool = False
) -> Roll:
    parts = [*totals.defence(fight, target, name), Modifier(_("Cover"), tables.COVER[cover]), *more]
    caption = _("{defence} Defence", defence=DEFENCES[name])
    return score(fight, Check(name, target, DEFENCES[name], modifiers=parts, caption=caption, minor=minor))


def _open_card(fight: Fight, actor: Fighter, target: Fighter, action: Strike, weapon: Weapon) -> Card:
    if isinstance(action, Charge):
        headline = _("{actor} charges {target}", actor=actor, target=target)
    else:
        headline = _("{actor} attacks {target}", actor=actor, target=target)
    return fight.card("sword" if weapon.melee else "bolt", headline, actor, target, judged=True)


def _cover_after_aim(card: Card, actor: Fighter, exchange: Exchange, cover: Cover | None) -> Cover | None:
    if not exchange.aimed:
        return cover
    actor.status.aiming = False
    card.note(_("An aimed shot ignores cover."), of=EVERYONE)
    return None


def _parried(card: Card, actor: Fighter, target: Fighter, exchange: Exchange) -> None:
    if exchange.weapon and exchange.weapon.melee:
        headline, outcome = _("{target} blocks the blow of {actor}", actor=actor, target=target), _("Blocked")
    else:
        headline = _("{target} deflects the shot of {actor}", actor=actor, target=target)
        outcome = _("Deflected")
    card.conclude(headline, outcome, "parry")


def _wound(fight: Fight, card: Card, actor: Fighter, target: Fighter, attack: Roll) -> Flow[Fighter | None]:
    exchange, critical = exchange_of(fight), attack.face == NATURAL_HIT
    if critical:
        card.note(secret(_("A natural 20 always hits, and is a critical."), "rolls", actor), of=EVERYONE)
    yield from emit(fight, Event("hit_lands", actor))
    yield from emit(fight, Event("hit_stands", target, details=Threat(actor, attack.caption, attack.total)))
    blow = yield from damage.weapon_blow(fight, actor, critical=critical)
    threat = Threat(actor, attack.caption, blow.amount)
    if (yield from emit(fight, Event("damage_thrown", target, value=blow.amount, details=threat))).settled:
        headline = _("{target} absorbs the attack of {actor}", actor=actor, target=target)
        card.conclude(headline, _("Negated"), "parry")
        return None
    had_hp = target.status.hp > 0
    lost = yield from damage.wound(fight, card, actor, target, blow)
    headline = _("{actor} hits {target} for {damage}", actor=actor, target=target, damage=lost)
    card.conclude(headline, _outcome(lost, critical=critical))
    if not had_hp or target.status.hp or exchange.alone:
        return None
    following: Fighter | None = (yield from emit(fight, Event("downs", actor))).details
    return following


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
