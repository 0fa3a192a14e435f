"""Lost life points, criticals, coma and death, and what time does to them."""

from msgspec.structs import replace

from rules.anima import tables
from rules.anima.combat import checks
from rules.anima.combat.blow import Blow
from rules.anima.sheet import Sheet
from rules.anima.state import Critical, Fight, Fighter, Status
from rules.anima.supernatural import lasting as in_force
from rules.anima.supernatural import pools
from rules.anima.terms import PARTS, Edition
from rules.engine.steps.prompts import Flow, ask, choice
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier
from rules.engine.values.dice import D100
from rules.engine.values.fields import Option
from rules.engine.values.text import _, _n

_FATES = [Option(value=True, label=_("Dies")), Option(value=False, label=_("Survives"))]


def update_state(sheet: Sheet, status: Status) -> None:
    """Set the state from the life points. The dead stay dead."""
    if status.hp <= sheet.dies_at:
        status.state = "dead"
    elif (status.state == "active" or status.has_left) and status.hp <= 0:
        status.state, status.drained = "unconscious", True
    elif status.state == "unconscious" and status.drained and status.hp > 0:
        status.state = "active"
    if status.state != "unconscious":
        status.drained, status.stabilised, status.dying = False, False, None


def needs_care(fighter: Fighter) -> bool:
    status = fighter.status
    in_danger = status.dying is not None or (status.hp <= 0 and not status.stabilised)
    return status.state == "unconscious" and in_danger


def inflict(fight: Fight, card: Card, blow: Blow, damage: int) -> Flow[None]:
    target, status = blow.target, blow.target.status
    before, was_active = status.hp, target.active
    status.hp -= damage
    status.stabilised = False
    update_state(target.sheet, status)
    if was_active and status.state != "dead" and not target.sheet.is_mass:
        if verdict(fight, "critical", target, _("It is a critical"), is_critical(damage, before)):
            yield from _critical(fight, card, blow, damage)
        elif not is_critical(damage, before):
            card.note(_("No critical: that would take more than {n}.", n=before // 2), of=target)
    yield from checks.shake(fight, card, target, damage)
    in_force.collapse(fight, target)
    _note_state(card, target)


def lose(fight: Fight, card: Card, fighter: Fighter, amount: int) -> None:
    """With no armour and no critical."""
    status, state = fighter.status, fighter.status.state
    status.hp -= amount
    status.stabilised = False
    update_state(fighter.sheet, status)
    if amount:
        pools.break_concentration(fighter)
    in_force.collapse(fight, fighter)
    if status.state != state:
        _note_state(card, fighter)


def _critical(fight: Fight, card: Card, blow: Blow, damage: int) -> Flow[None]:
    actor, target = blow.attacker, blow.target
    headline = _("{actor} hits {target} for {damage}: a critical", actor=actor, target=target, damage=damage)
    card.conclude(headline, _("Critical for {damage}", damage=damage), "burst")
    level = yield from roll(fight, level_check(fight, blow, damage))
    if level.total != level.face + level.bonus:
        level.remark = _("Reduced from {n}.", n=level.face + level.bonus)
    resistance = yield from roll(fight, resistance_check(fight, target))
    proposed = resistance.total > level.total or resistance.face == checks.ALWAYS_RESISTS
    if verdict(fight, "resists", target, _("The critical is resisted"), proposed):
        card.note(_("{who} resists the critical.", who=target), of=EVERYONE)
        return
    failure = verdict(
        fight, "failure", target, _("Margin of failure"), max(0, level.total - resistance.total)
    )
    lasting = tables.lasting_penalty(fight.options.edition, failure)
    if not failure:
        return
    target.status.criticals.append(Critical(failure, lasting))
    card.note(
        _("{who} takes {n} to all actions, fading to {lasting}.", who=target, n=-failure, lasting=-lasting),
        of=target,
    )
    yield from _maim(fight, card, blow, failure)


def level_check(fight: Fight, blow: Blow, damage: int) -> Check:
    edition, resistant = fight.options.edition, blow.target.sheet.damage_resistance
    return Check(
        "critical",
        blow.attacker,
        _("Critical level"),
        D100,
        [Modifier(_("Damage"), damage)],
        total=lambda faces, bonus: tables.critical_level(
            edition, faces[0] + bonus, damage_resistance=resistant
        ),
        minor=True,
    )


def resistance_check(fight: Fight, target: Fighter) -> Check:
    return checks.resistance_check(fight, target, ["physical"])


def is_critical(damage: int, life: int) -> bool:
    return 2 * damage > life


def is_located(failure: int) -> bool:
    return failure > 50


def knocks_out(edition: Edition, part: str, failure: int) -> bool:
    return failure > 150 or (edition != "text" and part == "head" and failure > 50)


def is_mortal(edition: Edition, part: str, failure: int) -> bool:
    return part in tables.VITAL and (failure >= 50 if edition == "text" else failure > 100)


def _maim(fight: Fight, card: Card, blow: Blow, failure: int) -> Flow[None]:
    target, status = blow.target, blow.target.status
    part: str | None = blow.action.aim
    if part is None and is_located(failure):
        where = yield from roll(fight, Check("location", blow.attacker, _("Location"), D100, minor=True))
        part = tables.location(where.total)
    if part is None:
        return
    if failure > 100:
        status.destroyed.append(part)
        card.note(_("Destroyed: {part}.", part=PARTS[part]), of=EVERYONE)
    elif failure >= 50:
        card.note(_("Location: {part}.", part=PARTS[part]), of=EVERYONE)
    if knocks_out(fight.options.edition, part, failure):
        status.state, status.drained = "unconscious", False
    if failure > 150:
        status.dying = target.sheet.constitution * tables.ROUNDS_A_MINUTE
    if is_mortal(fight.options.edition, part, failure):
        title = _("A vital part is hit")
        if (yield from ask(fight, choice("death", "ruling", target, title, _FATES, default=True))):
            _die(target)


def _die(fighter: Fighter) -> None:
    fighter.status.state = "dead"
    update_state(fighter.sheet, fighter.status)


def _note_state(card: Card, fighter: Fighter) -> None:
    sheet, status = fighter.sheet, fighter.status
    if status.state == "dead" and sheet.is_mass:
        card.note(_("{who} is wiped out.", who=fighter), of=EVERYONE)
    elif status.state == "dead":
        card.note(_("{who} dies.", who=fighter), of=EVERYONE)
        soul = _n("The soul lingers for {n} hour.", "The soul lingers for {n} hours.", sheet.power)
        card.note(soul, of=fighter)
    elif needs_care(fighter):
        card.note(_("{who} is in a coma, and may die without emergency care.", who=fighter), of=EVERYONE)
        if status.dying:
            left = minutes(status.dying)
            card.note(_n("Death comes in {n} minute.", "Death comes in {n} minutes.", left), of=fighter)
    elif status.state == "unconscious":
        card.note(_("{who} is knocked out.", who=fighter), of=EVERYONE)


def minutes(rounds: int) -> int:
    return -(-rounds // tables.ROUNDS_A_MINUTE)


def pass_a_round(fight: Fight, fighter: Fighter) -> None:
    status = fighter.status
    faded = (
        replace(each, penalty=max(each.lasting, each.penalty - tables.FADE))
        if each.penalty > each.lasting
        else each
        for each in status.criticals
    )
    status.criticals = [each for each in faded if each.penalty]
    if status.dying is None:
        return
    status.dying -= 1
    if not status.dying:
        card = fight.card("skull", _("{who} succumbs for want of care", who=fighter), fighter)
        _die(fighter)
        _note_state(card, fighter)
