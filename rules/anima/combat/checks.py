"""The checks that magic calls for: a psychic's potential, a resistance, and Withstand Pain."""

from bisect import bisect_right
from collections.abc import Sequence

from rules.anima import tables, totals
from rules.anima.combat.dice import OPEN
from rules.anima.spells import Power, PowerGrade
from rules.anima.state import Fight, Fighter
from rules.anima.supernatural import pools
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll, verdict
from rules.engine.values.cards import EVERYONE, Card, Modifier, Owner, sum_of
from rules.engine.values.dice import D100
from rules.engine.values.text import _, secret

ALWAYS_RESISTS = 100


def concentration_bonus(rounds: int) -> int:
    return 10 * bisect_right(tables.CONCENTRATION, rounds)


def potential_check(fight: Fight, psychic: Fighter, power: Power, boost: int) -> Check:
    parts = [
        totals.base(psychic.sheet, "psychic_potential"),
        Modifier(power.name, power.potential, ability=power.name),
        Modifier(_("Concentration"), concentration_bonus(psychic.status.concentration)),
        Modifier(_("Free points"), tables.BOOST * boost),
        *totals.condition(fight, psychic),
    ]
    return Check("potential", psychic, _("Potential"), OPEN, parts, total=_at_least_zero, minor=True)


def likely_grade(fight: Fight, psychic: Fighter, power: Power) -> PowerGrade | None:
    """What it reaches with a middling die, if that works."""
    return power.working(sum_of(potential_check(fight, psychic, power, 0).modifiers) + D100.sides // 2)


def _at_least_zero(faces: Sequence[int], bonus: int) -> int:
    return max(0, sum(faces) + bonus)


def use_power(
    fight: Fight, psychic: Fighter, power: Power, boost: int, points: int, *, no_fatigue: bool = False
) -> Flow[PowerGrade | None]:
    """Pay the free points and roll the potential, on the open card. Nothing, if the power fails."""
    status, card = psychic.status, fight.record.cards[-1]
    status.psychic_points = max(0, status.psychic_points - points)
    grade = power.reached((yield from roll(fight, potential_check(fight, psychic, power, boost))).total)
    pools.break_concentration(psychic)
    if grade and not grade.fatigue:
        card.note(_("Difficulty reached: {n}.", n=grade.difficulty), of=psychic)
        return grade
    card.note(_("{who}’s power fails.", who=psychic), of=EVERYONE)
    if grade and not no_fatigue:
        card.note(_("Psychic fatigue: {n}.", n=grade.fatigue), of=psychic)
        free = min(status.psychic_points, grade.fatigue)
        status.psychic_points -= free
        status.fatigue = max(0, status.fatigue - (grade.fatigue - free))
    return None


def resistance_check(fight: Fight, target: Fighter, against: Sequence[str]) -> Check:
    scores = (f"{each}_resistance" for each in against)
    parts = max(([totals.base(target.sheet, s), *fight.modifiers(target, s)] for s in scores), key=sum_of)
    return Check("resistance", target, _("Resistance"), D100, parts, minor=True)


def resists(
    fight: Fight, card: Card, target: Fighter, difficulty: int, against: Sequence[str], *, told: Owner
) -> Flow[bool]:
    """The difficulty and the margin are the numbers of whoever is `told`."""
    result = yield from roll(fight, resistance_check(fight, target, against))
    proposed = result.total >= difficulty or result.face == ALWAYS_RESISTS
    if verdict(fight, "resisted", target, _("The check is passed"), proposed):
        card.note(_("{who} resists.", who=target), of=EVERYONE)
        return True
    margin = _(
        "Failed by {n}, against {difficulty}.", n=max(0, difficulty - result.total), difficulty=difficulty
    )
    card.note(secret(margin, "rolls", target), of=told)
    return False


def shake(fight: Fight, card: Card, target: Fighter, lost: int) -> Flow[None]:
    """What losing life points does to concentration and to stored Zeon."""
    status = target.status
    pools.break_concentration(target)
    if not (status.zeon_stored and target.active):
        return
    parts = [totals.base(target.sheet, "withstand_pain")]
    result = yield from roll(fight, Check("pain", target, _("Withstand Pain"), OPEN, parts, minor=True))
    if verdict(fight, "pain", target, _("The stored Zeon is kept"), result.total >= 2 * lost):
        card.note(_("{who} holds on to the stored Zeon.", who=target), of=target)
        return
    card.note(_("{who} loses {n} stored Zeon.", who=target, n=status.zeon_stored), of=target)
    pools.pay_zeon(target, status.zeon_stored)
    status.zeon_at_hand = 0
