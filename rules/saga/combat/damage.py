"""Damage: shields and reduction, the threshold, stun and ion, and the Force Point that saves a life."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.abilities.common import after_damage
from rules.engine.abilities.triggers import emit
from rules.engine.abilities.vocabulary import Event
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, sum_of, working
from rules.engine.values.dice import Dice
from rules.engine.values.text import Label, Text, _, secret
from rules.saga import equipment, tables, totals
from rules.saga.combat import condition, lasting, reactions
from rules.saga.exchange import exchange_of
from rules.saga.sheet import Sheet
from rules.saga.state import DamageKind, Fight, Fighter

_DOUBLE = 2


@dataclass(frozen=True, slots=True)
class Blow:
    amount: int
    kind: DamageKind = "normal"
    by: Fighter | None = None
    past_shields: bool = False
    past_reduction: bool = False
    shared: bool = False
    """It may have other targets, seen or not, so each figure says whose it is."""


def dealt(thrown: int, times: int = 1) -> int:
    return max(tables.LEAST_DAMAGE, thrown * times)


def absorb(amount: int, shields: int, reduction: int) -> tuple[int, int]:
    """The damage that gets through, and what is left of the shields."""
    left = max(0, shields - tables.SHIELD_LOSS) if amount > shields else shields
    return max(0, amount - shields - reduction), left


def hit_points(through: int, kind: DamageKind) -> int:
    return through if kind == "normal" else through // 2


def is_immune(sheet: Sheet, kind: DamageKind) -> bool:
    return kind == "stun" and not sheet.living


def is_stunning(sheet: Sheet, kind: DamageKind) -> bool:
    """Such damage counts in full against the threshold, costs two condition steps, and cannot kill."""
    return kind == "stun" or (kind == "ion" and (sheet.cyborg or sheet.kind in {"droid", "vehicle"}))


def throw(
    fight: Fight, actor: Fighter, dice: Dice, parts: Sequence[Modifier], times: int = 1, *remarks: Text
) -> Flow[int]:
    check = Check(
        "damage",
        actor,
        _("Damage"),
        dice,
        parts,
        total=lambda faces, bonus: dealt(sum(faces) + bonus, times),
        minor=True,
    )
    result = yield from roll(fight, check)
    if times > 1:
        multiplied = (
            _("Doubled by the natural 20") if times == _DOUBLE else _("×{n} for the natural 20", n=times)
        )
        remarks = (*remarks, multiplied)
    if remarks:
        result.remark = _("{items}", items=remarks) if remarks[1:] else remarks[0]
    return result.total


def weapon_blow(fight: Fight, actor: Fighter, *, critical: bool = False) -> Flow[Blow]:
    """The damage of the attack in hand."""
    weapon = exchange_of(fight).weapon
    assert weapon
    dice, parts, remarks = equipment.damage_now(fight, actor)
    times = max(1, _DOUBLE + totals.amount(fight, actor, "critical")) if critical else 1
    amount = yield from throw(fight, actor, dice, parts, times, *remarks)
    return Blow(amount, equipment.damage_kind(actor, weapon), actor, past_reduction=weapon.lightsaber)


def wound(
    fight: Fight, card: Card, actor: Fighter, target: Fighter, blow: Blow, *, adds_steps: bool = True
) -> Flow[int]:
    """A weapon's blow, with all that abilities make of it."""
    before, stood = target.status.hp, target.active
    lost = yield from apply_blow(fight, card, target, blow)
    if adds_steps:
        yield from emit(fight, Event("damage_dealt", actor, target))
    lasting.lapse(fight)
    if not exchange_of(fight).alone:
        yield from reactions.keep_hold(fight, target, before - target.status.hp)
    yield from after_damage(
        fight, actor, target, hurt=target.status.hp < before, fell=stood and not target.active
    )
    return lost


def apply_blow(fight: Fight, card: Card, target: Fighter, blow: Blow) -> Flow[int]:
    """Apply a blow, and return the hit points that it is worth."""
    sheet, exchange = target.sheet, exchange_of(fight)
    exchange.through, exchange.grave = 0, False
    if is_immune(sheet, blow.kind):
        card.note(_("{who} is immune to stun.", who=target), of=EVERYONE)
        return 0
    through = _protect(fight, card, target, blow)
    through = verdict(fight, "damage", target, _("Damage to {who}", who=target), through)
    lost = hit_points(through, blow.kind)
    if blow.kind != "normal":
        _show(card, target, blow, _("Stun, halved") if blow.kind == "stun" else _("Ion, halved"), lost)
    if not through:
        return 0
    numbed = is_stunning(sheet, blow.kind)
    grave = _reaches_threshold(fight, card, target, blow, through if numbed else lost)
    exchange.through, exchange.grave = through, grave
    if spared := min(lost, target.status.bonus_hp):
        target.status.bonus_hp -= spared
        _show(card, target, blow, _("Bonus hit points"), -spared)
    target.status.hp = max(0, target.status.hp - lost + spared)
    if grave and not numbed and (target.status.hp == 0 or target.status.helpless):
        yield from _mortal_blow(fight, card, target, blow)
    else:
        steps = tables.HELPLESS if target.status.hp == 0 else grave * (2 if numbed else 1)
        condition.worsen(card, target, steps, stunned=blow.kind == "stun")
    return lost


def lose(fight: Fight, card: Card, victim: Fighter, amount: int) -> Flow[None]:
    """Straight off the hit points: no protection, no threshold, and so no death."""
    lost = min(amount, victim.status.hp)
    victim.status.hp -= lost
    if lost and not victim.status.hp and not victim.status.lost:
        condition.worsen(card, victim, tables.HELPLESS)
        lasting.lapse(fight)
    yield from reactions.keep_hold(fight, victim, lost)


def _protect(fight: Fight, card: Card, target: Fighter, blow: Blow) -> int:
    shields = 0 if blow.past_shields else target.status.shield_rating
    reduction = 0 if blow.past_reduction else _reduction(fight, target, blow)
    through, left = absorb(blow.amount, shields, reduction)
    if not blow.shared:
        label = secret(_("Damage"), "rolls", blow.by) if blow.by else _("Damage")
        card.figure(label, blow.amount, of=EVERYONE)
    if shields:
        target.status.shield_rating = left
        _show(card, target, blow, _("Shields"), -shields)
    if reduction:
        _show(card, target, blow, _("Damage reduction"), -reduction)
    return through


def _reduction(fight: Fight, target: Fighter, blow: Blow) -> int:
    """Damage reductions never add up."""
    granted = (part.value for part in fight.modifiers(target, "damage_reduction"))
    best = max(target.sheet.damage_reduction, exchange_of(fight).reduction, *granted)
    return max(0, best - totals.amount(fight, blow.by, "penetration")) if best and blow.by else best


def _reaches_threshold(fight: Fight, card: Card, target: Fighter, blow: Blow, amount: int) -> bool:
    parts = totals.threshold_now(fight, target)
    threshold = sum_of(parts)
    _show(card, target, blow, _("Threshold"), threshold, working(parts))
    label = _("The damage reaches the threshold of {who}", who=target)
    return verdict(fight, "threshold", target, label, amount > 0 and amount >= threshold)


def _show(card: Card, target: Fighter, blow: Blow, label: Label, value: int, detail: Label = "") -> None:
    named = _("{who}: {what}", who=target, what=label) if blow.shared else label
    card.figure(named, value, detail, of=target)


def _mortal_blow(fight: Fight, card: Card, target: Fighter, blow: Blow) -> Flow[None]:
    if (yield from reactions.offer_rescue(fight, card, target, blow.by)):
        condition.fall(target.sheet, target.status)
    else:
        condition.die(target.sheet, target.status)
    card.note(condition.state_words(target), of=EVERYONE)
