"""A round's declaration: what is legal, and how it reads."""

from collections.abc import Iterator
from functools import partial

from rules.engine.cards import Note
from rules.engine.fields import Json
from rules.engine.prompts import Question
from rules.engine.text import Text, _, _n
from rules.yuimen import means, totals
from rules.yuimen.actions import (
    Action,
    Attack,
    Cast,
    Cover,
    Draw,
    Drink,
    Flee,
    Move,
    Simple,
    Strike,
    Turn,
    UseTechnique,
    Yield,
    in_playing_order,
)
from rules.yuimen.form import FALLEN, lacks_pool, turn_form
from rules.yuimen.state import Fight, Fighter

_PLAIN_ACTIONS = {
    Flee: _("Flee"),
    Yield: _("Yield"),
    Cover: _("Take cover"),
    Move: _("Move"),
    Draw: _("Draw"),
}


def declaration(fight: Fight, fighter: Fighter, *, declared: Json = None) -> Question[Turn]:
    """With `declared`, the same question as its turn comes: settled, unless the GM reopens it."""
    fresh = declared is None
    return Question(
        kind="turn",
        role="intention",
        who=fighter,
        title=_("What do you do?"),
        shape=Turn,
        default=_plain_attack(fight, fighter) if fresh else declared,
        form=partial(turn_form, fight, fighter),
        describe=partial(describe, fight, fighter),
        objections=partial(_objections, fight, fighter),
        preview=partial(_preview, fight, fighter),
        presumed=not fresh,
        habit=_only_attacks if fresh else None,
        scripted=list if fresh else None,
    )


def _plain_attack(fight: Fight, fighter: Fighter) -> Json:
    target = fight.likely_target(fighter)
    return [{"do": "attack", "target": target.id}] if target and not fighter.status.fallen else []


def _only_attacks(turn: Turn) -> bool:
    return len(turn) == 1 and isinstance(turn[0], Attack)


def _objections(fight: Fight, fighter: Fighter, turn: Turn) -> Iterator[Text]:
    simple = sum(isinstance(action, Simple) for action in turn)
    if len(turn) - simple > 1:
        yield _("A round allows one main action: an attack, a spell, a technique, flight or yielding.")
    if simple > 1:
        yield _("A round allows one simple action.")
    for action in turn:
        if isinstance(action, Drink):
            yield from _drink_objections(fighter, action)
        elif isinstance(action, Strike):
            yield from _strike_objections(fight, fighter, action)


def _drink_objections(fighter: Fighter, drink: Drink) -> Iterator[Text]:
    doses = means.doses(fighter, drink)
    if len(doses) > 1 and not all(potion.gourd for potion in doses):
        yield _("Only a magic gourd allows several doses in a round.")
    for potion in doses:
        if doses.count(potion) > (left := means.doses_left(fighter, potion)):
            yield _n("{name} has {n} dose left.", "{name} has {n} doses left.", left, name=potion.name)


def _strike_objections(fight: Fight, fighter: Fighter, strike: Strike) -> Iterator[Text]:
    means.weapons(fighter, strike)
    power, target = means.power(fighter, strike), means.target(fight, fighter, strike)
    kind = power.target if power else "enemy"
    if not target.active:
        yield _("{who} is no longer in the fight.", who=target)
    if kind == "enemy" and target.side == fighter.side:
        yield _("This action needs an enemy as its target.")
    if kind == "ally" and target.side != fighter.side:
        yield _("This action needs an ally, or oneself, as its target.")
    if kind == "self" and target is not fighter:
        yield _("This action works only on oneself.")
    if kind == "enemy" and fighter.status.fallen:
        yield FALLEN
    if power and (lack := lacks_pool(fighter, power)):
        yield lack


def describe(fight: Fight, fighter: Fighter, turn: Turn) -> Text:
    parts = [_describe(fight, fighter, action) for action in in_playing_order(turn)]
    whole = parts[0] if parts else _("Do nothing")
    for part in parts[1:]:
        whole = _("{first} · {then}", first=whole, then=part)
    return whole


def _describe(fight: Fight, fighter: Fighter, action: Action) -> Text:
    if isinstance(action, Drink):
        return _(
            "Drink {potions}", potions=action.potions or [potion.name for potion in fighter.sheet.potions[:1]]
        )
    if isinstance(action, Attack):
        return _("Attack {target}", target=means.target(fight, fighter, action))
    if isinstance(action, Cast | UseTechnique):
        # The name is not looked up: the GM may have edited the sheet since it was declared.
        name = (
            action.spell or _("A spell") if isinstance(action, Cast) else action.technique or _("A technique")
        )
        return _("{power} on {target}", power=name, target=means.target(fight, fighter, action))
    return _PLAIN_ACTIONS[type(action)]


def _preview(fight: Fight, fighter: Fighter, turn: Turn) -> Iterator[Note]:
    before, after = totals.initiative(fight, fighter), means.remaining_initiative(fight, fighter, turn)
    yield Note(_("Initiative {before} → {after}", before=before, after=after), fighter.id)
    for action in turn:
        if isinstance(action, Strike):
            stat = f"masteries.{means.mastery(fighter, action)}"
            bonus = totals.total(fight, fighter, stat)
            yield Note(_("{mastery} {bonus:+}", mastery=totals.STATS[stat], bonus=bonus), fighter.id)
