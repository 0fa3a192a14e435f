"""Checks that no slot holds: a d100 at or under the percentage of a skill's points."""

from rules.engine import checks
from rules.engine.checks import CheckRules, Trait
from rules.engine.state.calls import Result
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check
from rules.engine.values.cards import Modifier
from rules.engine.values.dice import D100
from rules.engine.values.fields import Json
from rules.engine.values.phrases import percent
from rules.engine.values.text import Label, _
from rules.pegasus import totals
from rules.pegasus.combat import success
from rules.pegasus.state import Aftermath, Fight, Fighter

# A skill is any name, so these ids carry a prefix.
_RESISTANCES = {f"resistance:{name}": name for name in ("reflex", "dodge", "psychic_defence")}


class PegasusChecks(CheckRules):
    difficulty_hint = _("The points taken off the skill. A negative number makes it easier.")
    has_free_skills = True

    def traits(self, fight: Fight, fighter: Fighter) -> list[Trait]:
        return [
            *(Trait(each, each, checks.SKILLS) for each in fighter.sheet.skills),
            *(Trait(each, totals.STATS[name], checks.RESISTANCES) for each, name in _RESISTANCES.items()),
        ]

    def check(self, fight: Fight, fighter: Fighter, trait: str) -> Check:
        if name := _RESISTANCES.get(trait):
            return Check("check", fighter, totals.STATS[name], D100, totals.stat(fight, fighter, name))
        skills = fighter.sheet.skills
        alike = (points for name, points in skills.items() if name.casefold() == trait.casefold())
        parts = totals.points(fight, fighter, trait, skills.get(trait, next(alike, 0)))
        return Check("check", fighter, checks.skill_name(fighter, trait), D100, parts)

    def throw(self, fight: Fight, check: Check, trait: str, difficulty: int | None) -> Flow[Result]:
        after: Aftermath = []
        harder = checks.with_modifiers(check, [Modifier(checks.DIFFICULTY, -(difficulty or 0))])
        passed = yield from success.succeed(fight, [harder], after)
        for change in after:
            change()
        return Result(fight.record.cards[-1].rolls[-1].total, success=bool(passed))

    def intention(self, trait: Trait) -> Json:
        return None if trait.id in _RESISTANCES else [{"do": "skill", "skill": trait.id}]

    def figure(self, fight: Fight, fighter: Fighter, trait: str) -> Label:
        return percent(totals.chance(fight, self.check(fight, fighter, trait).modifiers))
