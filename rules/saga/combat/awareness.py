"""Who notices the enemy as a fight begins: Perception against Stealth."""

from collections.abc import Sequence

from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll_all, verdict
from rules.engine.values.dice import D20
from rules.engine.values.text import _
from rules.saga import skills
from rules.saga.sheet import SKILLS
from rules.saga.state import Fight, Fighter


def fail_to_notice(fight: Fight, watchers: list[Fighter], sneaks: list[Fighter]) -> Flow[list[Fighter]]:
    """To notice one enemy is to be aware, so each watcher has the worst Stealth to reach."""
    if not (watchers and sneaks):
        return []

    def check(skill: str, fighter: Fighter, against: Sequence[Fighter] = ()) -> Check:
        parts = skills.modifiers(fight, fighter, skill)
        return Check(skill, fighter, SKILLS[skill], D20, parts, against=against, minor=True)

    stealth = yield from roll_all(fight, [check("stealth", each) for each in sneaks])
    noisiest = min((roll.total, roll.bonus) for roll in stealth)
    rolls = yield from roll_all(fight, [check("perception", each, sneaks) for each in watchers])
    return [
        each
        for each, roll in zip(watchers, rolls, strict=True)
        if not verdict(
            fight, "aware", each, _("{who} is aware", who=each), (roll.total, roll.bonus) >= noisiest
        )
    ]
