"""An exchange's odds, from the functions that play it. Two open d100 fall in too many ways to replay."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec.structs import replace

from rules.anima import tables, totals
from rules.anima.combat import attack, checks, defence, manoeuvres, shields, wounds
from rules.anima.combat.blow import Blow, attack_check, damage_parts
from rules.anima.combat.dice import fumble_check, fumbles
from rules.anima.odds.triggered import with_triggers
from rules.anima.spells import Outcome as Grade
from rules.anima.spells import Power, Spell
from rules.anima.state import Fight
from rules.anima.supernatural import upkeep
from rules.anima.terms import Edition
from rules.engine.odds import distributions
from rules.engine.odds.attack import Odds, Outcome
from rules.engine.odds.distributions import Chances, difference, gather, throws
from rules.engine.steps.rolls import Check
from rules.engine.values.cards import sum_of
from rules.engine.values.dice import D100


def convolve(fight: Fight, blow: Blow) -> Odds:
    """It changes the fight, so give it a copy."""
    if not (blow.action.outflank and blow.target.active):
        return Odds.of(list(outcomes(fight, blow, 1.0)))
    checks = manoeuvres.outflank_checks(fight, blow.attacker, blow.target)
    leads = difference(*map(distributions.totals, checks))
    gained = sum(chance for lead, chance in leads.items() if manoeuvres.outflanks(lead))
    head_on = list(outcomes(fight, blow, 1 - gained))
    manoeuvres.expose(blow.target, "flanked")
    return Odds.of(head_on + list(outcomes(fight, blow, gained)))


def outcomes(fight: Fight, blow: Blow, share: float) -> Iterator[tuple[Outcome, float]]:
    hits, resistances = _hits(fight, blow), _resistances(fight, blow)
    yield Outcome(False, 0, not blow.target.active), share * max(0.0, 1 - sum(hits.values()))
    for damage, chance in hits.items():
        felled = _chance_to_take_out(fight, blow, damage, resistances)
        for fell, part in ((True, felled), (False, 1 - felled)):
            for outcome, likely in with_triggers(fight, blow, Outcome(True, damage, fell)) if part else ():
                yield outcome, share * chance * part * likely


def open_round(fight: Fight, whom: list[str]) -> None:
    """Before the round's opening, what a shield could be raised with is still to be gathered."""
    upkeep.open_round(fight, {who: [] for who in whom if not fight[who].status.opened})


def grades(check: Check, power: Power) -> list[tuple[Grade | None, float]]:
    """The chance of each grade that works, and of none."""
    reached = [(power.working(total), chance) for total, chance in distributions.totals(check).items()]
    every: list[Grade | None] = [None, *power.grades]
    shares = ((grade, sum(chance for each, chance in reached if each is grade)) for grade in every)
    return [(grade, share) for grade, share in shares if share]


def _hits(fight: Fight, blow: Blow) -> Chances:
    """The chance to land for each amount of damage."""
    check, ability = attack_check(fight, blow), blow.ability
    attacks = distributions.totals(check, [e for e in throws(check.dice) if not fumbles(e[0][0], ability)])
    edition, armour = fight.options.edition, totals.armour(fight, blow.target, blow.weapon)
    full = 0 if blow.harmless else sum_of(damage_parts(fight, blow))

    def dealt(margin: int, damage: int) -> int:
        return attack.damage_dealt(damage, tables.damage_percent(edition, margin, armour))

    hits: list[tuple[int, float]] = []
    for guard, points, share in _guards(fight, blow):
        defences = _defence(fight, blow, guard)
        margins = difference(attacks, defences)
        hits += [
            (dealt(each, full), share * chance) for each, chance in margins.items() if attack.lands(each)
        ]
        if 0 < points < full:
            for total, chance in attacks.items():
                stopped = sum(each for rolled, each in defences.items() if not attack.lands(total - rolled))
                hits.append((dealt(total, full - points), share * chance * stopped))
    return gather(hits)


def _guards(fight: Fight, blow: Blow) -> list[tuple[defence.Guard, int, float]]:
    """Each defence that the target may end up with, its points if it wears, and its chance."""
    target = blow.target
    if target.sheet.is_mass or target.sheet.damage_resistance or not target.active:
        return [(defence.mass_guard(blow) if target.sheet.is_mass else defence.NO_GUARD, 0, 1.0)]
    guard = defence.read(target, defence.best_defence(fight, blow))
    if (shield := guard.shield) is None:
        return [(guard, 0, 1.0)]
    if held := shields.standing(target, shield.castable.name):
        return [(guard, held.shield or 0, 1.0)]
    if isinstance(shield.castable, Spell):
        return [(guard, shield.castable.by_grade[shield.grade].shield, 1.0)]
    potential = checks.potential_check(fight, target, shield.castable, shield.boost)
    return [
        (guard, grade.shield, chance) if grade else (defence.NO_GUARD, 0, chance)
        for grade, chance in grades(potential, shield.castable)
    ]


def _defence(fight: Fight, blow: Blow, guard: defence.Guard) -> Chances:
    target = blow.target
    if target.sheet.damage_resistance:
        return {0: 1.0}
    check = defence.defence_check(fight, blow, guard)
    if target.sheet.is_mass:
        return {max(0, sum_of(check.modifiers)): 1.0}
    if guard is defence.NO_GUARD:
        return distributions.totals(check)
    ability, bonus = target.sheet.score(guard.ability), sum_of(check.modifiers)

    def results() -> Iterator[tuple[int, float]]:
        for faces, chance in throws(check.dice):
            if not fumbles(faces[0], ability):
                yield check.total(faces, bonus), chance
                continue
            for level, share in distributions.totals(fumble_check(fight, target, faces[0], ability)).items():
                yield defence.fumbled_total(bonus, level), chance * share

    return gather(results())


def _resistances(fight: Fight, blow: Blow) -> Chances:
    """The totals that a critical can beat."""
    check = wounds.resistance_check(fight, blow.target)
    return distributions.totals(
        check, (fall for fall in throws(check.dice) if fall[0][0] != checks.ALWAYS_RESISTS)
    )


def _chance_to_take_out(fight: Fight, blow: Blow, damage: int, resistances: Chances) -> float:
    """The chance that so much damage leaves the target out of the fight, by itself or by its critical."""
    target = blow.target
    status = replace(target.status, hp=target.status.hp - damage)
    wounds.update_state(target.sheet, status)
    if status.state != "active":
        return 1.0
    if not damage or target.sheet.is_mass or not wounds.is_critical(damage, target.status.hp):
        return 0.0
    failures = difference(distributions.totals(wounds.level_check(fight, blow, damage)), resistances)
    edition, aim = fight.options.edition, blow.action.aim
    return sum(chance * _maims(edition, aim, failure) for failure, chance in failures.items() if failure > 0)


@cache
def _parts() -> dict[str, float]:
    struck = [tables.location(face) for face in range(1, D100.sides + 1)]
    return {part: struck.count(part) / len(struck) for part in struck}


@lru_cache(maxsize=4096)
def _maims(edition: Edition, aim: str | None, failure: int) -> float:
    parts = {aim: 1.0} if aim else _parts() if wounds.is_located(failure) else {}
    return sum(
        chance
        for part, chance in parts.items()
        if wounds.knocks_out(edition, part, failure) or wounds.is_mortal(edition, part, failure)
    )
