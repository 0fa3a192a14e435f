"""Attacks that deal no damage of their own: Aid Another, Disarm, Pin and Trip."""

from rules.engine.abilities.rules import abilities_of, context_of
from rules.engine.abilities.vocabulary import Context
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll_all, verdict
from rules.engine.values.bonuses import Bonus
from rules.engine.values.cards import EVERYONE, Card, Roll
from rules.engine.values.dice import D20
from rules.engine.values.text import _, secret
from rules.saga import equipment, skills, tables, totals
from rules.saga.combat import condition, damage, lasting
from rules.saga.state import Fight, Fighter

MANOEUVRES = ("aid_another", "disarm", "pin", "trip")


def chosen(fight: Fight) -> str:
    attack = fight.record.attack
    return next((name for name in MANOEUVRES if attack and name in attack.using), "")


def _context(fight: Fight, actor: Fighter) -> Context:
    return context_of(fight, actor, abilities_of(fight, actor).named(chosen(fight))[0])


def aids_unrolled(fight: Fight, card: Card, actor: Fighter, target: Fighter) -> bool:
    is_sure = chosen(fight) == "aid_another" and totals.amount(fight, actor, "sure_aid") > 0
    if is_sure:
        _give_aid(fight, card, actor, target)
    return is_sure


def aid(fight: Fight, card: Card, check: Check, attack: Roll, target: Fighter) -> Flow[None]:
    card.figure(_("Difficulty"), tables.AID_DIFFICULTY, of=check.who)
    if attack.total < tables.AID_DIFFICULTY:
        attack = (yield from skills.offer_reroll(fight, check, attack, ["missed"])) or attack
    if verdict(fight, "aids", target, _("The check succeeds"), attack.total >= tables.AID_DIFFICULTY):
        _give_aid(fight, card, check.who, target)
    else:
        card.conclude(_("{actor} fails to distract {target}", actor=check.who, target=target), _("Failure"))


def _give_aid(fight: Fight, card: Card, actor: Fighter, target: Fighter) -> None:
    context = _context(fight, actor)
    ally = equipment.ally_named(fight, context.chosen.choice)
    bonus = Bonus("attack", tables.AID + totals.amount(fight, actor, "aid"), ["single", "against_marked"])
    lasting.grant(context, ally, [bonus], "next_turn", target.id)
    headline = _("{actor} helps {ally} against {target}", actor=actor, ally=ally, target=target)
    card.conclude(headline, _("Success"))


def missed(fight: Fight, card: Card, actor: Fighter, target: Fighter) -> None:
    if chosen(fight) == "disarm" and not totals.amount(fight, actor, "safe_disarm"):
        card.note(_("The GM may grant {who} an attack.", who=target))


def disarm(card: Card, target: Fighter, choice: str) -> None:
    if weapon := equipment.to_disarm(target, choice):
        target.status.dropped = [*target.status.dropped, weapon.name]
        named = _("{who} drops {weapon}.", who=target, weapon=weapon.name)
        unnamed = _("{who} drops a weapon.", who=target)
        card.note(secret(named, "abilities", target, otherwise=unnamed), of=EVERYONE)


def land(fight: Fight, card: Card, actor: Fighter, target: Fighter) -> Flow[None]:
    """The attack has hit, and stands."""
    context = _context(fight, actor)
    if context.ability.id == "disarm":
        card.conclude(_("{actor} disarms {target}", actor=actor, target=target), _("Disarmed"))
        disarm(card, target, context.chosen.choice)
        return
    checks = [
        Check("check", each, _("Grapple"), D20, skills.grapple(fight, each), minor=True)
        for each in (actor, target)
    ]
    own, theirs = yield from roll_all(fight, checks)
    if not verdict(fight, "grapple", target, _("The grapple is won"), own.total >= theirs.total):
        card.conclude(_("{target} breaks free of {actor}", actor=actor, target=target), _("Failure"))
    elif context.ability.id == "trip":
        card.conclude(_("{actor} throws {target} down", actor=actor, target=target), _("Prone"))
        condition.knock_prone(card, target)
    else:
        card.conclude(_("{actor} holds {target} fast", actor=actor, target=target), _("Pinned"))
        if totals.amount(fight, actor, "crush"):
            blow = yield from damage.weapon_blow(fight, actor)
            lost = yield from damage.wound(fight, card, actor, target, blow, adds_steps=False)
            card.note(_("{who} is hit for {damage}.", who=target, damage=lost), of=EVERYONE)
        lasting.grant(context, target, [Bonus("pinned", 1)], "pin")
