"""Damage: the dice, less every protection against their type."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.abilities.common import after_damage
from rules.engine.abilities.modifiers import in_hand
from rules.engine.state.in_hand import AttackInHand
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, sum_of
from rules.engine.values.dice import read_formula
from rules.engine.values.text import _, secret
from rules.pegasus import equipment, totals
from rules.pegasus.state import Aftermath, Fight, Fighter


def throw(fight: Fight, who: Fighter, formula: str, bonuses: Sequence[Modifier] = ()) -> Flow[int]:
    dice, constant = read_formula(formula)
    parts = [part for part in (Modifier(_("Bonus"), constant), *bonuses) if part.value]
    thrown = yield from roll(fight, Check("damage", who, _("Damage"), dice, parts, minor=True))
    fight.record.cards[-1].figure(secret(_("Damage"), "rolls", who), thrown.total, of=EVERYONE)
    return thrown.total


def past_protection(fight: Fight, target: Fighter, thrown: int, kind: str) -> int:
    card, worn = fight.record.cards[-1], totals.protections(target.sheet, kind)
    if worn:
        names = [part.label for part in worn]
        card.figure(_("Protection of {who}", who=target), -sum_of(worn), _("{names}", names=names), of=target)
    with equipment.facing(fight, target):
        effects = fight.modifiers(target, "protection")
    for effect in effects:
        card.figure(effect.label, -effect.value, of=effect.of)
    return thrown - max(0, sum_of(worn + effects))


def wound(fight: Fight, target: Fighter, proposed: int, after: Aftermath) -> int:
    """Settle how much is lost. It comes off in the aftermath."""
    card = fight.record.cards[-1]
    damage = verdict(fight, "damage", target, _("Damage to {who}", who=target), max(0, proposed))

    attack, hurt = fight.record.attack, damage > 0 and target.status.hp > 0

    def land() -> Flow[None] | None:
        stood = target.active
        lose(fight, card, target, damage)
        fight.record.settle(fight, target.id, card)
        fell = stood and not target.active
        return _triggers(fight, attack, target, hurt=hurt, fell=fell) if attack else None

    after.append(land)
    return damage


def lose(_fight: Fight, card: Card, fighter: Fighter, amount: int) -> None:
    status = fighter.status
    status.hp = max(0, status.hp - amount)
    if status.hp == 0 and status.state != "out":
        status.state = "out"
        card.note(_("{who} is out.", who=fighter), of=EVERYONE)


def _triggers(fight: Fight, attack: AttackInHand, target: Fighter, *, hurt: bool, fell: bool) -> Flow[None]:
    with in_hand(fight, replace(attack, target=target)):
        yield from after_damage(fight, attack.attacker, target, hurt=hurt, fell=fell)


def land_all(after: Aftermath) -> Flow[None]:
    for triggers in [change() for change in after]:
        yield from triggers or ()
