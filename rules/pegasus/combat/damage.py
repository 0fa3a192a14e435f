"""Damage: the dice, less every protection against their type."""

from collections.abc import Sequence

from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Modifier, sum_of
from rules.engine.values.dice import read_formula
from rules.engine.values.text import _, secret
from rules.pegasus import totals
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
    effects = fight.modifiers(target, "protection")
    for effect in effects:
        card.figure(effect.label, -effect.value, of=effect.of)
    return thrown - max(0, sum_of(worn + effects))


def wound(fight: Fight, target: Fighter, proposed: int, after: Aftermath) -> int:
    """Settle how much is lost. It comes off in the aftermath."""
    card = fight.record.cards[-1]
    damage = verdict(fight, "damage", target, _("Damage to {who}", who=target), max(0, proposed))

    def land() -> None:
        status = target.status
        status.hp = max(0, status.hp - damage)
        if status.hp == 0 and status.state != "out":
            status.state = "out"
            card.note(_("{who} is out.", who=target), of=EVERYONE)
        fight.record.settle(fight, target.id, card)

    after.append(land)
    return damage
