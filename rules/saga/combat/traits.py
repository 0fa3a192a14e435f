"""Skill and ability checks: a d20 against a difficulty, where a natural 1 or 20 decides nothing."""

from rules.engine import checks
from rules.engine.checks import CheckRules, Trait
from rules.engine.state.calls import Result
from rules.engine.steps.declaring import gm_modifier
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check
from rules.engine.values.cards import Modifier
from rules.engine.values.dice import D20
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _
from rules.saga import actions, names, skills, tables, totals
from rules.saga.combat import force, treatment
from rules.saga.sheet import SKILLS
from rules.saga.state import Fight, Fighter

_ABILITIES = {
    "strength": _("Strength"),
    "dexterity": _("Dexterity"),
    "constitution": _("Constitution"),
    "intelligence": _("Intelligence"),
    "wisdom": _("Wisdom"),
    "charisma": _("Charisma"),
}
_FIRST_AID = "first_aid:"


class SagaChecks(CheckRules):
    difficulty_hint = _("5 is very easy, 15 tough and 25 formidable.")
    usual_trait = "perception"

    def traits(self, fight: Fight, fighter: Fighter) -> list[Trait]:
        def is_familiar(skill: str) -> bool:
            is_printed = skills.printed(fighter.sheet, skill) is not None
            return skill == "perception" or is_printed or skills.is_trained(fight, fighter, skill)

        return [
            *(Trait(each, label, checks.SKILLS) for each, label in SKILLS.items() if is_familiar(each)),
            *(Trait(each, label, checks.CHARACTERISTICS) for each, label in _ABILITIES.items()),
            *(
                Trait(each, label, checks.UNTRAINED)
                for each, label in SKILLS.items()
                if not is_familiar(each)
            ),
        ]

    def check(self, fight: Fight, fighter: Fighter, trait: str) -> Check:
        name = trait if trait in SKILLS or trait in _ABILITIES else names.choice_id(trait)
        if name in SKILLS:
            return Check("check", fighter, SKILLS[name], D20, skills.modifiers(fight, fighter, name))
        if name not in _ABILITIES:
            raise Refusal(_("“{name}” is neither a skill nor an ability.", name=trait))
        own = Modifier(totals.SCORES[name], tables.ability_modifier(getattr(fighter.sheet, name)))
        parts = [own, *totals.circumstances(fight, fighter, "checks")]
        return Check("check", fighter, _ABILITIES[name], D20, parts)

    def throw(self, fight: Fight, check: Check, trait: str, difficulty: int | None) -> Flow[Result]:
        """Only a skill check that is known to have failed is offered a reroll."""
        needed = None if check.label in _ABILITIES.values() else difficulty
        thrown = yield from skills.roll_skill(
            fight, check, lambda roll: needed is None or roll.total >= needed
        )
        return checks.judge(fight, thrown, difficulty)

    def intention(self, trait: Trait) -> Json:
        return {"do": "check", "skill": trait.id}

    def lead(self, trait: str, own: Result, other: Result) -> int:
        return own.total - other.total or own.bonus - other.bonus

    def deeds(self, fight: Fight, fighter: Fighter) -> list[Trait]:
        return [
            Trait(_FIRST_AID + each.id, _("{who}", who=each), _("First aid"))
            for each in treatment.wounded_allies(fight, fighter)
        ]

    def perform(self, fight: Fight, fighter: Fighter, deed: str) -> Flow[None]:
        return treatment.first_aid(fight, fighter, fight[deed.removeprefix(_FIRST_AID)])


CHECKS = SagaChecks()


def make_check(fight: Fight, actor: Fighter, action: actions.MakeCheck) -> Flow[None]:
    card, check = CHECKS.open(fight, actor, action.skill)
    extra = [gm_modifier(action.modifier), *(yield from force.boost(fight, actor, wanted=action.force_point))]
    result = yield from CHECKS.throw(fight, checks.with_modifiers(check, extra), action.skill, action.against)
    checks.conclude(card, check, success=result.success)
    if result.success is not None:
        actor.status.checks.append(result.success)
