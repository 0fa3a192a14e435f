"""An exchange's odds, from the functions that play it. Two open d100 fall in too many ways to replay."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec.structs import replace

from rules.anima import tables, totals
from rules.anima.combat import attack, defence, manoeuvres, wounds
from rules.anima.combat.blow import Blow, attack_check
from rules.anima.combat.dice import fumble_check, fumbles
from rules.anima.odds.triggered import with_triggers
from rules.anima.state import Fight
from rules.anima.terms import Edition
from rules.engine.odds import distributions
from rules.engine.odds.attack import Odds, Outcome
from rules.engine.odds.distributions import Chances, difference, gather, throws
from rules.engine.values.cards import sum_of
from rules.engine.values.dice import D100


def convolve(fight: Fight, blow: Blow) -> Odds:
    """It changes the fight, so give it a copy."""
    if not (blow.action.outflank and blow.target.active):
        return Odds.of(list(_outcomes(fight, blow, 1.0)))
    checks = manoeuvres.outflank_checks(fight, blow.attacker, blow.target)
    leads = difference(*map(distributions.totals, checks))
    gained = sum(chance for lead, chance in leads.items() if manoeuvres.outflanks(lead))
    head_on = list(_outcomes(fight, blow, 1 - gained))
    manoeuvres.expose(blow.target, "flanked")
    return Odds.of(head_on + list(_outcomes(fight, blow, gained)))


def _outcomes(fight: Fight, blow: Blow, share: float) -> Iterator[tuple[Outcome, float]]:
    hits, resistances = _hits(fight, blow), _resistances(fight, blow)
    yield Outcome(False, 0, not blow.target.active), share * max(0.0, 1 - sum(hits.values()))
    for damage, chance in hits.items():
        felled = _chance_to_take_out(fight, blow, damage, resistances)
        for fell, part in ((True, felled), (False, 1 - felled)):
            for outcome, likely in with_triggers(fight, blow, Outcome(True, damage, fell)) if part else ():
                yield outcome, share * chance * part * likely


def _hits(fight: Fight, blow: Blow) -> Chances:
    """The chance to land for each amount of damage."""
    check, ability = attack_check(fight, blow), blow.ability
    unfumbled = [fall for fall in throws(check.dice) if not fumbles(fall[0][0], ability)]
    margins = difference(distributions.totals(check, unfumbled), _defence(fight, blow))
    edition, armour = fight.options.edition, totals.armour(fight, blow.target, blow.weapon)
    full = 0 if blow.action.manoeuvre else sum_of(totals.damage_now(fight, blow.attacker, blow.weapon))
    percents = gather(
        (tables.damage_percent(edition, margin, armour), chance)
        for margin, chance in margins.items()
        if attack.lands(margin)
    )
    return gather((attack.damage_dealt(full, percent), chance) for percent, chance in percents.items())


def _defence(fight: Fight, blow: Blow) -> Chances:
    target = blow.target
    if target.sheet.damage_resistance:
        return {0: 1.0}
    guard = defence.read(target, defence.best_defence(fight, blow)) if target.active else defence.NO_GUARD
    check = defence.defence_check(fight, blow, guard)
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
        check, (fall for fall in throws(check.dice) if fall[0][0] != wounds.ALWAYS_RESISTS)
    )


def _chance_to_take_out(fight: Fight, blow: Blow, damage: int, resistances: Chances) -> float:
    """The chance that so much damage leaves the target out of the fight, by itself or by its critical."""
    target = blow.target
    status = replace(target.status, hp=target.status.hp - damage)
    wounds.update_state(target.sheet, status)
    if status.state != "active":
        return 1.0
    if not damage or not wounds.is_critical(damage, target.status.hp):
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
