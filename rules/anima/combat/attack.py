"""An exchange: the attack roll, the defence, then damage or a manoeuvre, breakage and the counter."""

from rules.anima import equipment, tables, totals
from rules.anima.combat import breakage, counter, manoeuvres, shields, wounds
from rules.anima.combat.blow import Blow, attack_check, damage_parts
from rules.anima.combat.defence import NO_GUARD, Guard, defend
from rules.anima.combat.dice import fumble_level, fumbles
from rules.anima.state import Fight, Fighter
from rules.anima.terms import DAMAGE_TYPES
from rules.engine.abilities.common import after_damage
from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.options import spend_options
from rules.engine.state import ammunition
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import roll, verdict
from rules.engine.values.cards import EVERYONE, GM_ONLY, Card, Modifier, Roll, sum_of, working
from rules.engine.values.text import Text, _


def lands(margin: int) -> bool:
    return margin > 0


def damage_dealt(full: int, percent: int) -> int:
    return max(0, full) * percent // 100


def exchange(fight: Fight, blow: Blow) -> Flow[bool]:
    """Play one attack. The result says whether the attacker may go on, as he may not after a fumble."""
    card, target = _open_card(fight, blow), blow.target
    if blow.pays:
        spend_options(fight, blow.in_hand)
    life, stood = target.status.hp, target.active
    with in_hand(fight, blow.in_hand):
        goes_on = yield from _resolve(fight, card, blow)
        hurt, fell = target.status.hp < life, stood and not target.active
        yield from after_damage(fight, blow.attacker, target, hurt=hurt, fell=fell)
    return goes_on


def _resolve(fight: Fight, card: Card, blow: Blow) -> Flow[bool]:
    attacker, target = blow.attacker, blow.target
    fight.agenda.engaged = True
    if blow.action.outflank and target.active:
        yield from manoeuvres.outflank(fight, attacker, target)
    if (total := (yield from roll_attack(fight, card, blow))) is not None:
        yield from meet(fight, card, blow, total)
    attacker.status.has_struck |= not blow.weapon.projected
    return total is not None


def roll_attack(fight: Fight, card: Card, blow: Blow) -> Flow[int | None]:
    """The total, or nothing for a fumble."""
    attack = yield from roll(fight, attack_check(fight, blow))
    ammunition.spend(card, blow.attacker, blow.weapon)
    equipment.spend_fatigue(blow.attacker, equipment.affordable(blow.attacker, blow.action.fatigue))
    if fumbles(attack.face, blow.ability):
        yield from _fumble(fight, card, blow, attack)
        return None
    if blow.capped and sum(attack.faces) + attack.bonus > tables.RANGED_CAP:
        attack.remark = _("An ordinary projectile stops at {cap}.", cap=tables.RANGED_CAP)
    return attack.total


def meet(fight: Fight, card: Card, blow: Blow, attack: int) -> Flow[bool]:
    """The target's side of an exchange. The result says whether a casting would touch it."""
    target = blow.target
    guard, defence = yield from defend(fight, blow, attack)
    margin, touched, excess = attack - defence, False, 0
    # A mass's defence is a figure of its sheet, which the margin would give away.
    card.figure(
        blow.revealing_totals(_("Margin")),
        margin,
        _("{a} − {b}", a=attack, b=defence),
        of=target if target.sheet.is_mass else EVERYONE,
    )
    hits = verdict(fight, "hit", target, _("The attack lands"), lands(margin))
    if not hits and guard.shield and not blow.harmless:
        whole = max(0, sum_of(damage_parts(fight, blow)))
        if excess := shields.wear(fight, card, target, guard.shield.castable.name, whole):
            hits, margin = True, attack
            card.figure(blow.revealing_totals(_("Margin through the shield")), margin, of=EVERYONE)
    won = not hits and margin != 0
    if not hits:
        card.conclude(*_failure(blow, guard, won=won))
    elif blow.action.manoeuvre:
        yield from manoeuvres.resolve(fight, card, blow, margin)
    elif blow.harmless:
        touched = _reaches_the_spirit(fight, card, blow, margin)
    else:
        touched = yield from _hit(fight, card, blow, margin, excess)
    if guard is not NO_GUARD and not target.sheet.is_mass:
        _suspend_action(card, target, won=won)
    yield from breakage.offer(fight, card, blow, guard.weapon, hit=hits)
    if won and guard is not NO_GUARD and blow.draws_counter:
        yield from counter.offer(fight, card, blow, tables.counter_bonus(-margin))
    return touched


def _reaches_the_spirit(fight: Fight, card: Card, blow: Blow, margin: int) -> bool:
    armour = totals.armour(fight, blow.target, blow.weapon)
    percent = tables.damage_percent(fight.options.edition, margin, armour)
    card.figure(
        blow.revealing_totals(_("Result")), _("{n}%", n=percent), _("it touches from 10%"), of=blow.target
    )
    if not (touches := verdict(fight, "touch", blow.target, _("It touches"), percent >= tables.TOUCHES)):
        card.outcome = _("No effect")
    return touches


def _open_card(fight: Fight, blow: Blow) -> Card:
    actor, target, weapon = blow.attacker, blow.target, blow.weapon
    if blow.counter is not None:
        headline = _("{actor} counter-attacks {target}", actor=actor, target=target)
    else:
        headline = _("{actor} attacks {target}", actor=actor, target=target)
    icon = "spark" if weapon.supernatural else "sword" if weapon.melee else "aim"
    return fight.card(icon, headline, actor, target, judged=True)


def _fumble(fight: Fight, card: Card, blow: Blow, attack: Roll) -> Flow[None]:
    attack.remark = _("Fumble: the attack misses.")
    level = yield from fumble_level(fight, attack, blow.ability)
    headline = _("{actor} fumbles an attack on {target}", actor=blow.attacker, target=blow.target)
    card.conclude(headline, _("Fumble"), "close")
    card.note(_("{who} can do no more this round.", who=blow.attacker), of=EVERYONE)
    if blow.weapon.melee:
        yield from counter.offer(fight, card, blow, level)


def _failure(blow: Blow, guard: Guard, *, won: bool) -> tuple[Text, Text, str]:
    actor, target = blow.attacker, blow.target
    if not won:
        level = _("{actor} and {target} are level", actor=actor, target=target)
        missed = _("{actor} misses {target}", actor=actor, target=target)
        return blow.revealing_totals(level, missed), blow.revealing_totals(_("Tie"), _("Miss")), "parry"
    if guard.kind == "parry":
        return _("{target} parries {actor}’s attack", actor=actor, target=target), _("Parried"), "parry"
    if guard.kind == "dodge":
        return _("{target} dodges {actor}’s attack", actor=actor, target=target), _("Dodged"), "dodge"
    if guard is NO_GUARD:
        return _("{actor} misses {target}", actor=actor, target=target), _("Miss"), "aim"
    return _("{target}’s shield stops {actor}’s attack", actor=actor, target=target), _("Stopped"), "shield"


def _suspend_action(card: Card, defender: Fighter, *, won: bool) -> None:
    """Defending suspends whatever is still to be done, and only winning gives it back."""
    status = defender.status
    if status.turn == "over" or status.lost_action or not defender.active:
        return
    status.lost_action = not won
    if won:
        card.note(_("{who} keeps the action.", who=defender), of=EVERYONE)
    else:
        card.note(_("{who} loses the action for this round.", who=defender), of=EVERYONE)


def _hit(fight: Fight, card: Card, blow: Blow, margin: int, excess: int) -> Flow[bool]:
    actor, target, weapon = blow.attacker, blow.target, blow.weapon
    armour, kind = totals.armour(fight, target, weapon), DAMAGE_TYPES[weapon.type]
    percent = tables.damage_percent(fight.options.edition, margin, armour)
    parts = [Modifier(_("Damage"), excess, target.id)] if excess else damage_parts(fight, blow)
    # Working that holds the numbers of both sides is the GM's alone.
    mixed = target.sheet.is_mass or any(part.of in {GM_ONLY, target.id} for part in parts)
    full = max(0, sum_of(parts))
    card.figure(
        _("Armour"),
        _("IP {n}", n=armour),
        _("against {type}, after quality", type=kind) if weapon.grade else _("against {type}", type=kind),
        of=GM_ONLY if weapon.grade else target,
    )
    detail = working(parts)
    card.figure(
        blow.revealing_totals(_("Damage")),
        _("{n}%", n=percent),
        _("of {n} ({working})", n=full, working=detail) if detail else _("of {n}", n=full),
        of=GM_ONLY if mixed else actor,
    )
    damage = verdict(fight, "damage", target, _("Damage"), damage_dealt(full, percent))
    if not damage:
        card.conclude(_("{actor} hits {target} to no effect", actor=actor, target=target), _("No damage"))
        return False
    headline = _("{actor} hits {target} for {damage}", actor=actor, target=target, damage=damage)
    card.conclude(headline, _("Hit for {damage}", damage=damage))
    if weapon.type in tables.SIDE_EFFECTS:
        card.note(_("Damage by {type} may have a side effect, at your discretion.", type=kind))
    yield from wounds.inflict(fight, card, blow, damage)
    return True
