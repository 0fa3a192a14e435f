"""Grenades and autofire: one attack roll and one damage roll for everyone in the area."""

from dataclasses import replace
from typing import Literal

import msgspec

from rules.engine.abilities.modifiers import in_hand
from rules.engine.state import ammunition
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import roll, verdict
from rules.engine.values.cards import EVERYONE, Card, sum_of
from rules.engine.values.text import _, secret
from rules.saga import equipment, tables, totals
from rules.saga.actions import AreaAttack, Cover
from rules.saga.board import aiming, situation
from rules.saga.combat import attack, damage, force, lasting, options
from rules.saga.exchange import exchange_of
from rules.saga.state import Fight, Fighter

Share = Literal["full", "half", "none"]


def hits(face: int, total: int, reflex: int) -> bool:
    return attack.hits(face, total, max(reflex, tables.LEAST_AREA_ATTACK))


def share(total: int, *, hit: bool, covered: bool) -> Share:
    if hit:
        return "full"
    return "none" if covered or total < tables.LEAST_AREA_ATTACK else "half"


def area_attack(fight: Fight, actor: Fighter, action: AreaAttack, *, only: str = "") -> Flow[None]:
    """With `only`, it is played for that one of its targets, as the odds are."""
    named = [who for who in action.targets if not fight[who].hidden]
    action = yield from aiming.of_area(fight, actor, action)
    if only:
        action = msgspec.structs.replace(action, targets=[only])
    targets, weapon = [fight[who] for who in action.targets], equipment.wielded(actor, action)
    if action.autofire or weapon.autofire:
        headline = _("{actor} sprays an area ({weapon})", actor=actor, weapon=equipment.title(weapon))
    else:
        headline = _("{actor} attacks an area ({weapon})", actor=actor, weapon=equipment.title(weapon))
    headline = secret(headline, "abilities", actor, otherwise=_("{actor} attacks an area", actor=actor))
    card = fight.card("burst", headline, actor, *targets, judged=True)
    cover = yield from situation.of_area(fight, actor, action, targets)
    action = yield from options.as_ruled(fight, actor, action)
    held = equipment.in_hand(fight, actor, action)
    held.details.alone = bool(only)
    with in_hand(fight, held):
        yield from _blast(fight, card, action, cover, blind=bool(action.at or not named))


def _blast(
    fight: Fight, card: Card, action: AreaAttack, cover: dict[str, Cover], *, blind: bool
) -> Flow[None]:
    """A `blind` one may catch the unseen, and whether damage is thrown must not tell that it has."""
    held = fight.record.attack
    assert held
    actor, weapon, targets = held.attacker, held.details.weapon, [fight[who] for who in action.targets]
    # Whom it catches may be secret, and so must not change the roll.
    lone = held.target = None if blind or len(targets) != 1 else targets[0]
    yield from options.begin(fight, actor)
    parts = equipment.attack_modifiers(fight, actor, weapon, action)
    parts += yield from force.boost(fight, actor, wanted=action.force_point)
    shot = yield from roll(fight, attack.attack_check(actor, weapon, parts))
    ammunition.spend(card, actor, weapon, equipment.shots(fight, weapon, action))

    struck: list[tuple[Fighter, bool, Share]] = []
    for target in targets:
        held.target = target
        reflex = attack.defence(fight, target, "reflex", cover.get(target.id), minor=True)
        proposed = hits(shot.face, shot.total, reflex.total)
        hit = verdict(fight, "hit", target, _("{who} is hit", who=target), proposed)
        due = share(shot.total, hit=hit, covered=target.id in cover)
        struck.append((target, hit, evaded(fight, target, due)))
    held.target = lone
    blind &= shot.total >= tables.LEAST_AREA_ATTACK or shot.face == attack.NATURAL_HIT
    if blind or any(due != "none" for _target, _hit, due in struck):
        yield from _deal(fight, card, struck)
    else:
        card.conclude(card.headline, _("Miss"), "aim")
        card.note(
            secret(_("A total below 10, or a miss against cover, deals nothing."), "rolls", actor),
            of=EVERYONE,
        )
    lasting.spend_on_attack(fight, actor, None)


def evaded(fight: Fight, target: Fighter, due: Share) -> Share:
    if not totals.amount(fight, target, "evasion"):
        return due
    return "half" if due == "full" else "none"


def _deal(fight: Fight, card: Card, struck: list[tuple[Fighter, bool, Share]]) -> Flow[None]:
    held = fight.record.attack
    assert held
    actor = held.attacker
    blow = yield from damage.weapon_blow(fight, actor)
    card.outcome = secret(_("Blast of {damage}", damage=blow.amount), "rolls", actor, otherwise=_("Blast"))
    counted = sum_of(fight.modifiers(actor, "damage"))
    for target, hit, due in struck:
        held.target, held.details.hit = target, hit
        # A bonus may not hold against this one, as Power Attack's against a vehicle.
        amount = damage.dealt(blow.amount + sum_of(fight.modifiers(actor, "damage")) - counted)
        yield from take_share(fight, card, target, replace(blow, amount=amount, shared=True), due, hit=hit)


def take_share(
    fight: Fight, card: Card, target: Fighter, blow: damage.Blow, due: Share, *, hit: bool
) -> Flow[None]:
    """With a line that says so above what follows from it."""
    if due == "none":
        card.note(_("{who} escapes unharmed.", who=target), of=EVERYONE)
        return
    place, blow = len(card.notes), blow if due == "full" else replace(blow, amount=blow.amount // 2)
    if blow.by and exchange_of(fight).weapon:
        lost = yield from damage.wound(fight, card, blow.by, target, blow)
    else:
        lost = yield from damage.apply_blow(fight, card, target, blow)
    if hit:
        card.note(_("{who} is hit for {damage}.", who=target, damage=lost), of=EVERYONE)
    else:
        card.note(_("{who} is missed, and takes half: {damage}.", who=target, damage=lost), of=EVERYONE)
    card.notes.insert(place, card.notes.pop())
