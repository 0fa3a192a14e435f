"""Grenades and autofire: one attack roll and one damage roll for everyone in the area."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import msgspec

from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import roll, verdict
from rules.engine.values.cards import EVERYONE, Card
from rules.engine.values.text import _, secret
from rules.saga import equipment, tables
from rules.saga.actions import AreaAttack
from rules.saga.board import aiming, situation
from rules.saga.combat import attack, damage, force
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
    parts = equipment.attack_modifiers(fight, actor, weapon, action)
    parts += yield from force.boost(fight, actor, wanted=action.force_point)
    shot = yield from roll(fight, attack.attack_check(actor, weapon, parts))

    shares: list[Share] = []
    for target in targets:
        reflex = attack.defence(fight, target, "reflex", cover.get(target.id), minor=True)
        proposed = hits(shot.face, shot.total, reflex.total)
        hit = verdict(fight, "hit", target, _("{who} is hit", who=target), proposed)
        shares.append(share(shot.total, hit=hit, covered=target.id in cover))
    # Where it may catch the unseen, whether damage is thrown must not tell that it has.
    blind = (action.at or not named) and (
        shot.total >= tables.LEAST_AREA_ATTACK or shot.face == attack.NATURAL_HIT
    )
    if not blind and set(shares) <= {"none"}:
        card.conclude(headline, _("Miss"), "aim")
        card.note(
            secret(_("A total below 10, or a miss against cover, deals nothing."), "rolls", actor),
            of=EVERYONE,
        )
        return
    blow = yield from damage.weapon_blow(fight, actor, weapon)
    card.outcome = secret(_("Blast of {damage}", damage=blow.amount), "rolls", actor, otherwise=_("Blast"))
    yield from spread(fight, card, replace(blow, shared=True), list(zip(targets, shares, strict=True)))


def spread(
    fight: Fight, card: Card, blow: damage.Blow, shares: Sequence[tuple[Fighter, Share]]
) -> Flow[None]:
    """Deal each target its share, with a line that says so above what follows from it."""
    for target, due in shares:
        if due == "none":
            card.note(_("{who} escapes unharmed.", who=target), of=EVERYONE)
            continue
        place = len(card.notes)
        amount = blow.amount if due == "full" else blow.amount // 2
        lost = yield from damage.apply_blow(fight, card, target, replace(blow, amount=amount))
        if due == "full":
            card.note(_("{who} is hit for {damage}.", who=target, damage=lost), of=EVERYONE)
        else:
            card.note(_("{who} is missed, and takes half: {damage}.", who=target, damage=lost), of=EVERYONE)
        card.notes.insert(place, card.notes.pop())
