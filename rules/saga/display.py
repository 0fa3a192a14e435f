"""What the screens show of a fighter: its tags in the order, and the figures of its sheet."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.abilities.modifiers import in_hand
from rules.engine.abilities.rules import abilities_of, context_of
from rules.engine.abilities.uses import uses_left
from rules.engine.state.in_hand import AttackInHand
from rules.engine.steps.rounds import next_slot
from rules.engine.values.cards import EVERYONE, Figure, Modifier, Note, sum_of
from rules.engine.values.dice import write_formula
from rules.engine.values.text import Label, Text, _, _n
from rules.saga import equipment, names, skills, tables, totals
from rules.saga.choices import budget
from rules.saga.combat import recovery
from rules.saga.exchange import Exchange
from rules.saga.sheet import SKILLS
from rules.saga.state import STANCES, Fight, Fighter
from rules.saga.weapons import DEFENCES, Weapon


def tags(fight: Fight, fighter: Fighter) -> list[Note]:
    if fighter.status.lost:
        return []
    public = [Note(text, EVERYONE) for text in _plain_to_see(fight, fighter)]
    private = [Note(text, fighter.id) for text in _known_to_its_side(fight, fighter)]
    # A narrow screen shows only the first tag, which should be a condition if there is one.
    return public + private + [Note(text, EVERYONE) for text in _actions_left(fight, fighter)]


def _actions_left(fight: Fight, fighter: Fighter) -> Iterator[Label]:
    acting = next_slot(fight.agenda.slots)
    if fighter.active and acting and acting.who == fighter.id and acting.turn:
        yield budget.in_words(acting.turn.left, single=acting.turn.single)


def _plain_to_see(fight: Fight, fighter: Fighter) -> Iterator[Label]:
    status = fighter.status
    if not fighter.active:
        return
    conditions = [
        (status.surprised and (fight.agenda.surprise or fight.round <= 1), _("Unaware")),
        (status.flat_footed, _("Flat-footed")),
        (totals.is_pinned(fight, fighter), _("Pinned")),
        (bool(status.dropped), _("Disarmed")),
        (status.dazed, _("Stunned")),
        (status.running, _("Running")),
        (status.prone, _("Prone")),
        (status.stance != "none", STANCES[status.stance]),
        (status.aiming, _("Aiming")),
        (status.delaying, _("Delaying")),
        (status.readied is not None, _("Action readied")),
    ]
    yield from (text for holds, text in conditions if holds)


def _known_to_its_side(fight: Fight, fighter: Fighter) -> Iterator[Label]:
    status = fighter.status
    if penalty := tables.CONDITION_PENALTIES[status.condition]:
        yield _("Condition {penalty:+}", penalty=penalty)
        if count := recovery.recoveries(fight, fighter):
            yield _(
                "Recovering {count}/{needed}", count=count, needed=recovery.swifts_to_recover(fight, fighter)
            )
    if status.condition == tables.HALF_SPEED:
        yield _("Half speed")
    if suite := abilities_of(fight, fighter).with_trait("force_power"):
        left = sum(uses_left(context_of(fight, fighter, each)) or 0 for each in suite)
        yield _("Force suite {left}/{all}", left=left, all=sum(each.rank for each in suite))
    if status.bonus_hp:
        yield _("Bonus hit points: {n}", n=status.bonus_hp)
    if status.persistent:
        yield _("Persistent")
    if status.state == "unconscious":
        yield _n("Check in {n} turn", "Check in {n} turns", status.waking_in)
    if status.readied:
        yield _("Trigger: {trigger}", trigger=status.readied)
    switched = [
        each for each in fighter.sheet.weapons if fighter.active and equipment.is_switched(fighter, each)
    ]
    if any(each.stun_setting for each in switched):
        yield _("Set to stun")
    if any(each.ion_setting for each in switched):
        yield _("Set to ion")


def derived(fight: Fight, fighter: Fighter) -> list[Figure]:
    """Of a fighter who is fresh, and alone in its fight."""
    sheet, reflex = fighter.sheet, totals.defence(fight, fighter, "reflex")
    fighter.status.flat_footed = True
    flat_footed = totals.defence(fight, fighter, "reflex")
    fighter.status.flat_footed = False
    focused = {
        names.choice_id(each.choice)
        for each in abilities_of(fight, fighter)
        if each.ability.choice == "skill"
    }
    known = [each for each in SKILLS if each in {*sheet.trained, *sheet.skills, *focused} - {"initiative"}]
    sums = [
        (DEFENCES["reflex"], reflex),
        (_("Flat-footed Reflex"), flat_footed),
        (DEFENCES["fortitude"], totals.defence(fight, fighter, "fortitude")),
        (DEFENCES["will"], totals.defence(fight, fighter, "will")),
        (_("Damage threshold"), totals.threshold_now(fight, fighter)),
        *((SKILLS[each], skills.modifiers(fight, fighter, each)) for each in ("initiative", *known)),
    ]
    return [
        *(Figure(label, sum_of(parts), _working(parts)) for label, parts in sums),
        Figure(_("Speed"), totals.encumbered(sheet, sheet.speed)),
        *(_attack_line(fight, fighter, weapon) for weapon in sheet.weapons),
    ]


def _working(parts: list[Modifier]) -> Label:
    """Unlike a card, a sheet names the first part too. Whoever reads a sheet may read its abilities."""
    parts = [
        replace(each, label=replace(each.label, secrecy=None)) if isinstance(each.label, Text) else each
        for each in parts
    ]
    first = _("{value} {label}", value=parts[0].value, label=parts[0].label)
    others = [_("{value:±} {label}", value=part.value, label=part.label) for part in parts[1:] if part.value]
    return _("{terms:spaced}", terms=[first, *others])


def _attack_line(fight: Fight, fighter: Fighter, weapon: Weapon) -> Figure:
    """With what holds in every attack, as a stat block prints it."""
    with in_hand(fight, AttackInHand(fighter, None, weapon.name, details=Exchange(weapon=weapon))):
        attack = equipment.attack_bonus(fighter.sheet, weapon) + fight.modifiers(fighter, "attack")
        dice, parts, _remarks = equipment.damage_now(fight, fighter)
    line = _("{attack:+} ({damage})", attack=sum_of(attack), damage=write_formula(dice, sum_of(parts)))
    return Figure(equipment.title(weapon), line, _working(attack))
