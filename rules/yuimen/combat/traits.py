"""Checks of a mastery or a characteristic, and a spell or a technique on an object: a d100 that needs 50."""

from msgspec.structs import replace

from rules.engine import checks
from rules.engine.checks import CheckRules, Trait
from rules.engine.state.calls import Result
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll
from rules.engine.values.dice import D100
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _
from rules.yuimen import equipment, totals
from rules.yuimen.actions import Cast, Strike, UseTechnique
from rules.yuimen.combat import criticals
from rules.yuimen.combat.attack import strike
from rules.yuimen.state import Fight, Fighter
from rules.yuimen.tables import SUCCESS

_GROUPS = {"masteries": _("Masteries"), "dodges": _("Dodges")}


class YuimenChecks(CheckRules):
    difficulty_hint = _("The total to reach. Empty: 50.")

    def traits(self, fight: Fight, fighter: Fighter) -> list[Trait]:
        return [
            Trait(stat, label, _GROUPS.get(stat.partition(".")[0], checks.CHARACTERISTICS))
            for stat, label in totals.STATS.items()
        ]

    def check(self, fight: Fight, fighter: Fighter, trait: str) -> Check:
        if trait not in totals.STATS:
            raise Refusal(_("“{name}” is neither a mastery nor a characteristic.", name=trait))
        return Check("check", fighter, totals.STATS[trait], D100, totals.parts(fight, fighter, trait))

    def throw(self, fight: Fight, check: Check, trait: str, difficulty: int | None) -> Flow[Result]:
        thrown, needed = (yield from roll(fight, check)), SUCCESS if difficulty is None else difficulty
        result = checks.judge(fight, thrown, needed, decided=criticals.decide(fight, thrown, needed))
        yield from criticals.settle(fight, thrown, check.who, None)
        return result

    def intention(self, trait: Trait) -> Json:
        return None if trait.id.startswith("dodges.") else [{"do": "check", "skill": trait.id}]

    def deeds(self, fight: Fight, fighter: Fighter) -> list[Trait]:
        return [
            Trait(deed, power.name, _("On an object"))
            for deed, action in _on_an_object(fighter).items()
            if fighter.active and (power := equipment.power(fighter, action)) and power.target != "self"
            if getattr(fighter.status, equipment.pool_cost(power)[0]) >= equipment.pool_cost(power)[1]
        ]

    def perform(self, fight: Fight, fighter: Fighter, deed: str) -> Flow[None]:
        return strike(fight, fighter, replace(_on_an_object(fighter)[deed], on_object=True))


def _on_an_object(fighter: Fighter) -> dict[str, Strike]:
    sheet = fighter.sheet
    return {
        **{f"spell:{each.name}": Cast(spell=each.name) for each in sheet.spells},
        **{f"technique:{each.name}": UseTechnique(technique=each.name) for each in sheet.techniques},
    }


CHECKS = YuimenChecks()
