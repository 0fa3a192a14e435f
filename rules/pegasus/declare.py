"""What is done in a slot: the question, its default, and how an answer reads."""

from functools import partial

from rules.engine.cards import sum_of
from rules.engine.dice import read_formula
from rules.engine.fields import Json
from rules.engine.prompts import Question
from rules.engine.text import Text, _
from rules.pegasus import means, scripted, totals
from rules.pegasus.actions import (
    Attack,
    Flee,
    Pass,
    PsychicAttack,
    Run,
    Study,
    Turn,
    UseSkill,
    Wait,
    deliberate,
)
from rules.pegasus.form import tie_form, turn_form
from rules.pegasus.objections import objections
from rules.pegasus.preview import preview
from rules.pegasus.sheet import Weapon
from rules.pegasus.state import Fight, Fighter, Slot

_PLAIN_ACTIONS = {Flee: _("Flee"), Study: _("Study the ground"), Pass: _("Do nothing")}


def declaration(fight: Fight, slot: Slot) -> Question[Turn]:
    actor = fight[slot.who]
    return Question(
        kind="psychic_turn" if slot.psychic else "turn",
        role="intention",
        who=actor,
        title=_title(fight, slot),
        shape=Turn,
        default=[_plain_attack(fight, slot)],
        form=partial(turn_form, fight, slot),
        describe=partial(_describe, fight),
        objections=partial(objections, fight, slot),
        preview=partial(preview, fight, slot),
        presumed=not actor.player,
        repeatable=lambda turn: not isinstance(deliberate(turn), Wait | Pass),
        habit=_is_plain_attack,
        scripted=partial(scripted.turn, fight, slot),
    )


def tie_question(fight: Fight, slot: Slot) -> Question[list[Wait]]:
    """Asked before simultaneous actions are declared, since a wait hands an opponent the wager."""
    actor = fight[slot.who]
    return Question(
        kind="wait",
        role="intention",
        who=actor,
        title=_("You are level with an opponent"),
        shape=list[Wait],
        default=[],
        form=partial(tie_form, fight, slot),
        describe=lambda waits: _describe(fight, [*waits]) if waits else _("Act now"),
        objections=lambda waits: objections(fight, slot, [*waits]) if waits else (),
        presumed=not actor.player,
        repeatable=lambda _waits: False,
        scripted=partial(scripted.wait, slot),
    )


def _title(fight: Fight, slot: Slot) -> Text:
    plan = fight.agenda.plans.get(slot.who)
    if plan is None or plan.actions < 2:
        return _("What do you do?")
    return _("Action {number} of {count}: what do you do?", number=slot.number + 1, count=plan.actions)


def _plain_attack(fight: Fight, slot: Slot) -> Json:
    actor = fight[slot.who]
    target, weapons = fight.likely_target(actor), actor.sheet.weapons
    if target and slot.psychic:
        return {"do": "psychic_attack", "target": target.id}
    if not target or not weapons:
        return scripted.PASS
    # A player's default is shown to the player, so it must not be chosen by the enemy's protection.
    weapon = next((each for each in weapons if actor.player or _can_hurt(each, target)), weapons[0])
    aim: Json = {"targets": [target.id]} if weapon.area else {"target": target.id}
    return {"do": "attack", "weapon": weapon.name} | aim


def _can_hurt(weapon: Weapon, target: Fighter) -> bool:
    dice, constant = read_formula(weapon.damage)
    return dice.highest + constant > sum_of(totals.protections(target.sheet, weapon.type))


def _is_plain_attack(turn: Turn) -> bool:
    """The GM's calls were made for one roll, and do not stand for the next."""
    match turn:
        case [Attack(modifier=0, ruling=None, terrain_penalty=0) | PsychicAttack(modifier=0, ruling=None)]:
            return True
    return False


def _describe(fight: Fight, turn: Turn) -> Text:
    match deliberate(turn):
        case Attack(wager=0) | PsychicAttack() as attack:
            words = _("Attack {targets}", targets=means.targets(fight, attack))
        case Attack() as attack:
            words = _(
                "Attack {targets}, wager {wager:+}", targets=means.targets(fight, attack), wager=attack.wager
            )
        case UseSkill(skill=skill):
            words = _("Use {skill}", skill=skill)
        case Wait(wait_for=awaited):
            words = _("Wait for {who}", who=fight[awaited])
        case other:
            words = _PLAIN_ACTIONS[type(other)]
    return _("Run · {action}", action=words) if Run() in turn else words
