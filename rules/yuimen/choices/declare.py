"""A round's declaration: the question, how an answer reads, and what it will cost."""

from collections.abc import Iterator
from functools import partial

from rules.engine.abilities.modifiers import in_hand
from rules.engine.steps.declaring import in_sequence
from rules.engine.steps.prompts import Question
from rules.engine.values.cards import Note, sum_of
from rules.engine.values.text import Label, Text, _
from rules.yuimen import equipment, totals
from rules.yuimen.actions import (
    Action,
    Attack,
    Cast,
    Cover,
    Draw,
    Drink,
    Flee,
    MakeCheck,
    Move,
    Strike,
    Turn,
    UseTechnique,
    Yield,
    in_playing_order,
)
from rules.yuimen.choices import proposals
from rules.yuimen.choices.form import turn_form
from rules.yuimen.choices.legality import objections
from rules.yuimen.combat.traits import CHECKS
from rules.yuimen.state import Fight, Fighter

_PLAIN_ACTIONS = {
    Flee: _("Flee"),
    Yield: _("Yield"),
    Cover: _("Take cover"),
    Move: _("Move"),
    Draw: _("Draw"),
}


def declaration(fight: Fight, fighter: Fighter) -> Question[Turn]:
    return Question(
        kind="turn",
        role="intention",
        who=fighter,
        title=_("What do you do?"),
        shape=Turn,
        default=proposals.proposal(fight, fighter),
        form=partial(turn_form, fight, fighter),
        describe=partial(describe, fight, fighter),
        objections=partial(objections, fight, fighter),
        preview=partial(_preview, fight, fighter),
        repeatable=_is_worth_repeating,
        habit=partial(proposals.is_habit, fight),
        scripted=list,
    )


def _is_worth_repeating(turn: Turn) -> bool:
    """A route does not mean the same a round later."""
    return not any(isinstance(action, Move) and action.path for action in turn)


def describe(fight: Fight, fighter: Fighter, turn: Turn) -> Label:
    return in_sequence([_describe(fight, fighter, action) for action in in_playing_order(turn)])


def _describe(fight: Fight, fighter: Fighter, action: Action) -> Text:
    if isinstance(action, Drink):
        potions = action.potions or [potion.name for potion in fighter.sheet.potions[:1]]
        return equipment.ability_words(fighter, _("Drink {potions}", potions=potions), _("Drink"))
    if isinstance(action, MakeCheck):
        return CHECKS.describe(fight, fighter, action.skill)
    if isinstance(action, Attack):
        return _("Attack {target}", target=equipment.target(fight, fighter, action))
    if isinstance(action, Cast | UseTechnique):
        # The name is not looked up: the GM may have edited the sheet since it was declared.
        given, kind = (
            (action.spell, _("A spell")) if isinstance(action, Cast) else (action.technique, _("A technique"))
        )
        name = equipment.ability_words(fighter, given, kind) if given else kind
        if action.on_object:
            return _("{power} on an object", power=name)
        return _("{power} on {target}", power=name, target=equipment.target(fight, fighter, action))
    return _PLAIN_ACTIONS[type(action)]


def _preview(fight: Fight, fighter: Fighter, turn: Turn) -> Iterator[Note]:
    before, after = totals.initiative(fight, fighter), equipment.remaining_initiative(fight, fighter, turn)
    yield Note(_("Initiative {before} → {after}", before=before, after=after), fighter.id)
    for action in turn:
        if isinstance(action, Strike):
            stat = f"masteries.{equipment.mastery(fighter, action)}"
            with in_hand(fight, equipment.attack_of(fight, fighter, action)):
                parts = totals.parts(fight, fighter, stat)
            bonus = sum_of(part for part in parts if part.of in {"", fighter.id})
            yield Note(_("{mastery} {bonus:+}", mastery=totals.STATS[stat], bonus=bonus), fighter.id)
