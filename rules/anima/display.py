"""What the screens show of a fighter: its tags in the order, and the figures of its sheet."""

from collections.abc import Iterator
from math import inf

from rules.anima import equipment, tables, totals
from rules.anima.combat import checks, wounds
from rules.anima.sheet import Sheet, Weapon
from rules.anima.state import Fight, Fighter
from rules.anima.supernatural import pools, upkeep
from rules.anima.terms import PARTS, SITUATIONS, Edition
from rules.engine.values.cards import EVERYONE, Figure, Note, sum_of, working
from rules.engine.values.text import Text, _, _n


def tags(fight: Fight, fighter: Fighter) -> Iterator[Note]:
    status = fighter.status
    if fighter.active:
        yield from _fighting(fight, fighter)
        yield from (Note(each, fighter.id) for each in _supernatural(fight, fighter))
    elif status.state == "dead" and not fighter.sheet.is_mass:
        hours = fighter.sheet.power
        yield Note(_n("Soul lingers {n} hour", "Soul lingers {n} hours", hours), fighter.id)
    elif wounds.needs_care(fighter):
        yield Note(_("Needs care"), EVERYONE)
        if status.dying:
            yield Note(_("Dies within {n} min", n=wounds.minutes(status.dying)), fighter.id)
    elif status.stabilised:
        yield Note(_("Stabilised"), EVERYONE)
    for part in status.destroyed:
        yield Note(_("Destroyed: {part}", part=PARTS.get(part, part)), EVERYONE)


def _fighting(fight: Fight, fighter: Fighter) -> Iterator[Note]:
    status = fighter.status
    if fighter.sheet.is_mass:
        yield Note(_n("{n} member", "{n} members", equipment.members(fighter)), fighter.id)
    elif status.lost_action:
        yield Note(_("Action lost"), EVERYONE)
    elif status.defences and status.turn == "coming":
        yield Note(_("Action kept"), EVERYONE)
    if status.defences and not fighter.sheet.is_mass:
        yield Note(_("Next defence {n}", n=tables.repeated_defence(status.defences)), fighter.id)
    for situation in equipment.situations_now(fight, fighter):
        yield Note(SITUATIONS[situation], EVERYONE)
    if pain := totals.pain(fighter):
        lasting = lasting_penalty(fighter)
        fading = _("Critical {n}, fades to {lasting}", n=-pain, lasting=-lasting)
        yield Note(fading if lasting < pain else _("Critical {n}", n=-pain), fighter.id)
    if tiredness := totals.tiredness(fighter):
        yield Note(_("Tiredness {n}", n=-tiredness), fighter.id)
    if status.effort:
        yield Note(_("Effort {n:+}", n=status.effort * tables.FATIGUE_BONUS), fighter.id)
    if status.armour_wear:
        yield Note(_("Armour {n}", n=-status.armour_wear), fighter.id)
    for name in status.lost_weapons:
        yield Note(_("Lost: {weapon}", weapon=equipment.name_of(fighter, name)), EVERYONE)


def _supernatural(fight: Fight, fighter: Fighter) -> Iterator[Text]:
    status = fighter.status
    if status.concentration:
        yield _("Concentration {n:+}", n=checks.concentration_bonus(status.concentration))
    if not fighter.sheet.gifted:
        return
    # Before the opening, what a round of nothing else would bring.
    now = status if status.opened else upkeep.forecast(fight, fighter, [])[1].status
    if fighter.sheet.zeon:
        at_hand = _("Zeon at hand {n}", n=now.zeon_at_hand)
        yield (
            _("{at_hand} ({n} stored)", at_hand=at_hand, n=status.zeon_stored)
            if status.zeon_stored
            else at_hand
        )
    if fighter.sheet.techniques:
        yield _("Ki at hand {n}", n=sum(now.ki_at_hand.values()))
    for each in status.prepared:
        yield _("Prepared: {name} {n}/{cost}", name=each.spell, n=each.zeon, cost=each.cost)
    for held in status.in_force:
        words = _("Keeps {name}", name=held.name) if held.kept else None
        if held.shield is not None:
            words = _("Shield: {name}", name=held.name)
            words = _("{action} ({detail})", action=words, detail=held.shield) if held.shield else words
        if words and held.kept and (cost := upkeep.upkeep_of(fighter, held)):
            words = _("{what}, {n} a round", what=words, n=cost)
        if words:
            yield words


def lasting_penalty(fighter: Fighter) -> int:
    return sum(min(each.penalty, each.lasting) for each in fighter.status.criticals)


def derived(sheet: Sheet, edition: Edition) -> Iterator[Figure]:
    nimbleness = _("Agility + Dexterity = {n}", n=sheet.agility + sheet.dexterity)
    yield Figure(_("Actions a round"), equipment.actions_allowed(sheet, edition), nimbleness)
    yield Figure(_("Attacks a round"), tables.attacks_allowed(edition, sheet.attack))
    if (full := tables.full_move(sheet.agility)) == inf:
        yield Figure(_("Movement"), _("Any distance is free"))
    else:
        yield Figure(_("Movement"), _("{n} m", n=full), _("{n} m free", n=tables.free_move(sheet.agility)))
    yield Figure(_("Dies at"), sheet.dies_at, "" if sheet.is_mass else _("−5 × Constitution"))
    if sheet.spells:
        yield Figure(_("Innate magic"), pools.innate_magic(sheet))
    if sheet.is_mass:
        yield Figure(
            _("Mass of enemies"), _("{value:+}", value=tables.mass_attack(sheet.members)), _("to attack")
        )
        one = _("for {members} members of {n} each", members=sheet.members, n=sheet.hp)
        yield Figure(
            _("Life points, if those above are one member’s"), tables.mass_life(sheet.hp, sheet.members), one
        )
    for weapon in sheet.weapons:
        yield from _weapon_figures(sheet, weapon)


def _weapon_figures(sheet: Sheet, weapon: Weapon) -> Iterator[Figure]:
    sums = [
        (_("{weapon}: attack", weapon=weapon.title), totals.attack(sheet, weapon)),
        (_("{weapon}: damage", weapon=weapon.title), totals.damage(sheet, weapon)),
        (_("{weapon}: initiative", weapon=weapon.title), totals.initiative(sheet, weapon)),
    ]
    if weapon.melee:
        sums.append((_("{weapon}: parry", weapon=weapon.title), totals.parry(sheet, weapon)))
    for title, parts in sums:
        yield Figure(title, sum_of(parts), working(parts))
    if not weapon.melee:
        yield Figure(
            _("{weapon}: effective range", weapon=weapon.title), _("{n} m", n=weapon.effective_range)
        )
