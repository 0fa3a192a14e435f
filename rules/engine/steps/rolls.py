"""Rolls, fixed scores and verdicts: the numbers of a card that the GM can adjust."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeVar

from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter
from rules.engine.state.ledger import Adjustment, Faces, Override
from rules.engine.state.record import Verdict
from rules.engine.steps.prompts import Ask, Flow, Throw
from rules.engine.values.cards import Modifier, Roll, sum_of
from rules.engine.values.dice import NO_DICE, Dice
from rules.engine.values.text import Label, Text, _

Result = TypeVar("Result", bool, int)


def _plain_sum(faces: Sequence[int], bonus: int) -> int:
    return sum(faces) + bonus


@dataclass(frozen=True, slots=True)
class Check:
    purpose: str
    """Its name under `dice` and `totals` in a fight script."""
    who: AnyFighter
    label: Text
    dice: Dice = NO_DICE
    modifiers: Sequence[Modifier] = ()
    """The first is the base score. The others are left out when they are 0."""
    _: KW_ONLY
    total: Callable[[Sequence[int], int], int] = _plain_sum
    """Makes the total from what each face is worth and the sum of the modifiers."""
    against: Sequence[AnyFighter] = ()
    """If all of these are hidden, players do not learn of the roll."""
    caption: Label = ""
    """Public words under the roller's name, such as "attacks with a staff"."""
    minor: bool = False
    """Drawn as a line of the card, not as one side of the duel."""
    ability: str = ""
    """The id of the ability that calls for it. Its dice are kept apart, so that they shift no others."""


def roll(fight: AnyFight, check: Check) -> Flow[Roll]:
    (result,) = yield from roll_all(fight, [check])
    return result


def roll_all(fight: AnyFight, checks: Sequence[Check]) -> Flow[list[Roll]]:
    """Throw several checks at once, and put them on the open card."""
    # The key names no target: undoing an attack and aiming it elsewhere is no free reroll.
    keys = [
        fight.key("roll", check.purpose, check.who.id, *filter(None, [check.ability])) for check in checks
    ]
    throws = [
        Throw(dice_key(key, check.dice), check.purpose, check.who, check.label, check.dice, check.against)
        for key, check in zip(keys, checks, strict=True)
    ]
    thrown = (yield Ask(throws)) if throws else []
    return [_record(fight, *each) for each in zip(keys, checks, thrown, strict=True)]


def score(fight: AnyFight, check: Check) -> Roll:
    """Put a total with no dice on the open card, such as a defence that an attack must reach."""
    result = _record(fight, fight.key("score", check.purpose, check.who.id), check, Faces([]))
    result.fixed = True
    return result


def verdict(fight: AnyFight, kind: str, about: AnyFighter, label: Text, proposed: Result) -> Result:
    """An outcome or an amount (0 or more) as the rules have it, unless the GM has overridden it."""
    key = fight.key("verdict", kind, about.id)
    override = fight.record.entry(key, Override)
    value = proposed if override is None else type(proposed)(override.value)
    fight.record.verdicts.append(Verdict(key, label, proposed, value, fight.record.actor))
    if value != proposed:
        fight.record.cards[-1].note(_("Overridden: {result}", result=label))
    return value


def dice_key(roll_key: str, dice: Dice) -> str:
    """Faces are kept for another throw only where each would land on a die of its own kind."""
    if dice.plus:
        return f"{roll_key}:" + "+".join(f"{each.count}d{each.sides}" for each in dice.handfuls)
    return f"{roll_key}:d{dice.sides}"


def _record(fight: AnyFight, key: str, check: Check, thrown: Faces) -> Roll:
    modifiers = [modifier for place, modifier in enumerate(check.modifiers) if modifier.value or place == 0]
    struck = []
    if adjustment := fight.record.entry(key, Adjustment):
        struck = [modifier for modifier in modifiers if modifier.name in adjustment.struck]
        modifiers = [modifier for modifier in modifiers if modifier not in struck] + adjustment.added
    struck += [modifier for modifier in check.modifiers if modifier.outdone]
    result = Roll(
        key=key,
        purpose=check.purpose,
        who=check.who.id,
        label=check.label,
        modifiers=modifiers,
        total=check.total(check.dice.worth(thrown.faces), sum_of(modifiers)),
        faces=thrown.faces,
        sides=check.dice.sides,
        handfuls=[]
        if check.dice.plain
        else [(each.count, each.sides, each.times) for each in check.dice.handfuls],
        typed=thrown.typed,
        against=[other.id for other in check.against],
        caption=check.caption,
        minor=check.minor,
        struck=struck,
    )
    fight.record.cards[-1].rolls.append(result)
    return result
