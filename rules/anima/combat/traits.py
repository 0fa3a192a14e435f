"""Checks of a skill (an open d100), a characteristic (a d10) or a resistance (a plain d100)."""

from dataclasses import dataclass, replace

from rules.anima import totals
from rules.anima.actions import MakeCheck
from rules.anima.combat.checks import ALWAYS_RESISTS, resistance_check
from rules.anima.combat.dice import OPEN, fumble_level, fumbles
from rules.anima.combat.manoeuvres import contest_total
from rules.anima.sheet import Sheet
from rules.anima.state import Fight, Fighter
from rules.anima.terms import RESISTANCES, SCORES
from rules.engine import checks
from rules.engine.checks import CheckRules, Trait
from rules.engine.state.calls import Result
from rules.engine.steps.declaring import gm_modifier
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll
from rules.engine.values.cards import EVERYONE, Modifier
from rules.engine.values.dice import D10
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _

UNTRAINED = -30
_FREE_GAP = 4

# A skill is any name, so these ids carry a prefix.
_CHARACTERISTICS = {
    "characteristic:strength": _("Strength"),
    "characteristic:dexterity": _("Dexterity"),
    "characteristic:agility": _("Agility"),
    "characteristic:constitution": _("Constitution"),
    "characteristic:intelligence": _("Intelligence"),
    "characteristic:power": _("Power"),
    "characteristic:willpower": _("Willpower"),
    "characteristic:perception": _("Perception"),
}
_RESISTANCES = {f"resistance:{name}": title for name, title in RESISTANCES.items()}
_WITH_A_FIELD = ("acrobatics", "withstand_pain")


def _key(skill: str) -> str:
    return skill.strip().casefold().replace(" ", "_")


def _score(sheet: Sheet, skill: str) -> int | None:
    if skill in sheet.skills:
        return sheet.skills[skill]
    listed = next((score for name, score in sheet.skills.items() if _key(name) == _key(skill)), None)
    if listed is None and _key(skill) in _WITH_A_FIELD:
        return sheet.score(_key(skill)) or None
    return listed


@dataclass
class AnimaChecks(CheckRules):
    rolls_fumble_level: bool = True

    difficulty_hint = _("A skill: 40 is easy, 80 moderate and 120 difficult. A characteristic: 10 is usual.")
    has_free_skills = True

    def traits(self, fight: Fight, fighter: Fighter) -> list[Trait]:
        sheet = fighter.sheet
        apart = [each for each in _WITH_A_FIELD if sheet.score(each) and each not in map(_key, sheet.skills)]
        return [
            *(Trait(each, SCORES[each], checks.SKILLS) for each in apart),
            *(Trait(each, each, checks.SKILLS) for each in sheet.skills),
            *(Trait(each, label, checks.CHARACTERISTICS) for each, label in _CHARACTERISTICS.items()),
            *(Trait(each, label, checks.RESISTANCES) for each, label in _RESISTANCES.items()),
        ]

    def check(self, fight: Fight, fighter: Fighter, trait: str) -> Check:
        name = trait.partition(":")[2]
        if label := _CHARACTERISTICS.get(trait):
            parts = [Modifier(label, fighter.sheet.score(name))]
            return Check("check", fighter, label, D10, parts, total=contest_total)
        if label := _RESISTANCES.get(trait):
            return replace(
                resistance_check(fight, fighter, [name]), purpose="check", label=label, minor=False
            )
        if not trait.strip():
            raise Refusal(_("Say which skill is checked."))
        label = SCORES[trait] if trait in _WITH_A_FIELD else checks.skill_name(fighter, trait)
        score = _score(fighter.sheet, trait)
        base = Modifier(_("Untrained"), UNTRAINED) if score is None else Modifier(label, score)
        stats = ["acrobatics"] if _key(trait) == "acrobatics" else []
        return Check("check", fighter, label, OPEN, [base, *totals.condition(fight, fighter, *stats)])

    def throw(self, fight: Fight, check: Check, trait: str, difficulty: int | None) -> Flow[Result]:
        thrown, ability = (yield from roll(fight, check)), check.modifiers[0].value
        decided: bool | None = None
        if trait in _RESISTANCES:
            decided = thrown.face == ALWAYS_RESISTS or None
        elif trait in _CHARACTERISTICS:
            thrown.remark = _("A 10 counts as 12.") if thrown.face == D10.sides else None
        elif fumbles(thrown.face, ability):
            decided = False
            fight.record.cards[-1].note(_("A fumble: the check fails."), of=EVERYONE)
            if self.rolls_fumble_level:
                yield from fumble_level(fight, thrown, ability)
        return checks.judge(fight, thrown, difficulty, decided=decided)

    def intention(self, trait: Trait) -> Json:
        return None if trait.id in _RESISTANCES else [{"do": "check", "skill": trait.id}]

    def lead(self, trait: str, own: Result, other: Result) -> int:
        """Between characteristics, each point of gap beyond 4 counts twice."""
        gap = own.base - other.base if trait in _CHARACTERISTICS else 0
        return own.total - other.total + max(0, gap - _FREE_GAP) + min(0, gap + _FREE_GAP)


CHECKS = AnimaChecks()


def action_modifiers(action: MakeCheck, earlier: int) -> list[Modifier]:
    """The steps of −25 are for a d100."""
    steps = [] if action.skill in _CHARACTERISTICS else [totals.later_action(earlier)]
    return [*steps, gm_modifier(action.modifier)]


def make_check(fight: Fight, actor: Fighter, action: MakeCheck, earlier: int) -> Flow[None]:
    rules, extra = AnimaChecks(action.fumble_level), action_modifiers(action, earlier)
    result = yield from rules.attempt(fight, actor, action.skill, action.against, extra)
    if result.success is not None:
        actor.status.checks.append(result.success)
