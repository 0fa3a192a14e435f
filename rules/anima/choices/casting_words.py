"""How castings and the gathering of Zeon or Ki read in a declaration, and what they will cost."""

from collections.abc import Iterator

from rules.anima import equipment
from rules.anima.actions import (
    Accumulate,
    AccumulateKi,
    Cast,
    Casting,
    Prepare,
    Release,
    Standing,
    Turn,
    UsePower,
    UseTechnique,
)
from rules.anima.combat import casting, checks
from rules.anima.combat.blow import attack_parts
from rules.anima.spells import Outcome, Power, Spell
from rules.anima.state import Fight, Fighter
from rules.anima.supernatural import lasting, pools
from rules.anima.terms import GRADES
from rules.engine.abilities.rules import title
from rules.engine.values.cards import Modifier, Note
from rules.engine.values.text import Label, Text, _


def describe(fight: Fight, fighter: Fighter, action: Casting | Standing) -> Label:
    match action:
        case Cast() | UsePower():
            words = _casting(fighter, action)
            others = [fight[each] for each in action.listed if each != fighter.id]
            return _("{what} on {target}", what=words, target=others) if others else words
        case Prepare():
            return title(_("Prepare {what}", what=_graded(action)), fighter, _("Accumulate Zeon"))
        case UseTechnique():
            return _("Use {what}", what=lasting.name_of(fighter, action.technique, "ki"))
        case Release():
            return _("Let go of {what}", what=title(action.name, fighter))
    if isinstance(action, Accumulate):
        return _("Accumulate Zeon")
    return _("Accumulate Ki") if isinstance(action, AccumulateKi) else _("Concentrate")


def _graded(action: Cast | Prepare) -> Label:
    if action.grade == "base":
        return action.spell
    return _("{action} ({detail})", action=action.spell, detail=GRADES[action.grade])


def _casting(fighter: Fighter, action: Casting) -> Text:
    if isinstance(action, UsePower):
        return _("Use {what}", what=lasting.name_of(fighter, action.power, "psychic"))
    return _("Cast {what}", what=title(_graded(action), fighter, _("a spell")))


def budget(opened: Fighter, turn: Turn) -> Iterator[Note]:
    """`opened` is a copy of the fighter as the opening leaves it."""
    at_hand, spent = opened.status.zeon_at_hand, 0
    for action in turn:
        if isinstance(action, Cast) and isinstance(spell := equipment.castable(opened, action), Spell):
            spent += pools.pay_for_spell(opened, spell, action.grade).zeon
    if any(isinstance(each, Cast | Accumulate | Prepare) for each in turn):
        yield Note(_("Zeon: {spent} of {n} at hand", spent=spent, n=at_hand), opened.id)
    if opened.status.zeon_stored and not any(isinstance(each, Accumulate | Prepare) for each in turn):
        yield Note(_("What is still stored goes back, and up to 10 is lost."), opened.id)


def rolls(
    fight: Fight, fighter: Fighter, action: Casting, earlier: int
) -> Iterator[tuple[Label, list[Modifier]]]:
    castable = equipment.castable(fighter, action)
    if isinstance(castable, Power) and isinstance(action, UsePower):
        yield _("Potential"), list(checks.potential_check(fight, fighter, castable, action.boost).modifiers)
    if castable.hostile and action.listed:
        blow = casting.blow_of(fight, fighter, action, Outcome(), fight[action.listed[0]], earlier)
        yield castable.name, attack_parts(fight, blow)
