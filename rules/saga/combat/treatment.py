"""Treat Injury: first aid, and reviving the newly dead."""

from rules.engine.abilities.uses import DAILY
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, verdict
from rules.engine.values.cards import EVERYONE, Modifier
from rules.engine.values.dice import D20
from rules.engine.values.text import Text, _
from rules.saga import skills
from rules.saga.combat import condition
from rules.saga.sheet import SKILLS
from rules.saga.state import Fight, Fighter, in_play

FIRST_AID, REVIVAL, ON_ONESELF = 15, 25, -5

_SKILL = "treat_injury"
_TREATED = f"first_aid{DAILY}"
"""Among the patient's daily uses, so that a rest clears it."""


def was_treated(patient: Fighter) -> Text | None:
    if patient.status.uses_spent.get(_TREATED):
        return _("{who} has had first aid today.", who=patient)
    return None


def wounded_allies(fight: Fight, medic: Fighter) -> list[Fighter]:
    return [
        each
        for each in fight.present
        if medic.active and each.side == medic.side and in_play(each) and not each.hidden
        if each.sheet.living and each.status.hp < each.sheet.hp and not was_treated(each)
    ]


def first_aid(fight: Fight, medic: Fighter, patient: Fighter) -> Flow[None]:
    headline = _("{actor} treats {target}", actor=medic, target=patient)
    card = fight.card("heart", headline, medic, patient, judged=True)
    margin = yield from _margin(fight, medic, FIRST_AID, ON_ONESELF * (medic is patient))
    if not verdict(fight, "treated", patient, _("The check succeeds"), margin >= 0):
        card.conclude(_("{actor} fails to treat {target}", actor=medic, target=patient), _("Failure"))
        return
    card.outcome = _("First aid")
    patient.status.uses_spent[_TREATED] = 1
    amount = max(1, patient.sheet.levels) + max(0, margin)
    condition.mend(card, patient, verdict(fight, "healing", patient, _("Healing"), amount))


def against_revival(fight: Fight, medic: Fighter) -> Text | None:
    return None if skills.is_trained(fight, medic, _SKILL) else _("Revival needs training in Treat Injury.")


def revive(fight: Fight, medic: Fighter, patient: Fighter) -> Flow[None]:
    headline = _("{actor} tries to revive {target}", actor=medic, target=patient)
    card = fight.card("heart", headline, medic, patient, judged=True)
    card.note(_("It works only within a round of death: rule a failure if it comes later."))
    margin = yield from _margin(fight, medic, REVIVAL)
    if not verdict(fight, "revived", patient, _("The check succeeds"), margin >= 0):
        card.conclude(_("{actor} fails to revive {target}", actor=medic, target=patient), _("Failure"))
        return
    card.conclude(_("{actor} revives {target}", actor=medic, target=patient), _("Unconscious"))
    patient.status.hp, patient.status.down_with = 0, None
    condition.fall(patient.sheet, patient.status)


def _margin(fight: Fight, medic: Fighter, difficulty: int, penalty: int = 0) -> Flow[int]:
    parts = [*skills.modifiers(fight, medic, _SKILL), Modifier(_("On oneself"), penalty)]
    check = Check(_SKILL, medic, SKILLS[_SKILL], D20, parts)
    thrown = yield from skills.roll_skill(fight, check, lambda roll: roll.total >= difficulty)
    fight.record.cards[-1].figure(_("Difficulty"), difficulty, of=EVERYONE)
    return thrown.total - difficulty
