"""Shields with points: raising one, in one's turn or in reply, and wearing it down."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from rules.anima import tables
from rules.anima.combat import checks
from rules.anima.sheet import Sheet
from rules.anima.spells import Castable, Outcome, Power, Spell, source_of
from rules.anima.state import Fight, Fighter, InForce
from rules.anima.supernatural import lasting, pools
from rules.anima.terms import GRADES, Grade
from rules.engine.steps.prompts import Flow
from rules.engine.values.cards import EVERYONE, Card
from rules.engine.values.entries import named
from rules.engine.values.text import Label, Refusal, Text, _

_BRACKETS = re.compile(r"(.*) \((\w{1,20})\)")
LETS_THROUGH = _("This shield does not stop supernatural attacks.")


@dataclass(frozen=True, slots=True)
class Shield:
    """A `defence` spell or power, as the answer to an attack."""

    castable: Castable
    anew: bool
    grade: Grade = "base"
    boost: int = 0

    @property
    def title(self) -> Label:
        name = self.castable.name
        if self.grade != "base":
            return _("{action} ({detail})", action=name, detail=GRADES[self.grade])
        return _("{name} (+{n} potential)", name=name, n=self.boost * tables.BOOST) if self.boost else name


def known_by(sheet: Sheet) -> list[Castable]:
    every: list[Castable] = [*sheet.spells, *sheet.powers]
    return [each for each in every if each.kind == "defence"]


def standing(fighter: Fighter, name: str) -> InForce | None:
    return named(lasting.shields(fighter), name)


def read(fighter: Fighter, answer: str) -> Shield | None:
    if not (known := known_by(fighter.sheet)) or named(fighter.sheet.weapons, answer):
        return None
    if castable := named(known, answer):
        return Shield(castable, anew=standing(fighter, answer) is None)
    if not (found := _BRACKETS.fullmatch(answer)) or not (castable := named(known, found[1])):
        return None
    if isinstance(castable, Spell) and found[2] in castable.by_grade:
        return Shield(castable, anew=True, grade=cast("Grade", found[2]))
    if isinstance(castable, Power) and found[2] in map(str, range(tables.MAX_FREE_POINTS + 1)):
        return Shield(castable, anew=True, boost=int(found[2]))
    raise Refusal(_("“{answer}” is not one of the choices.", answer=answer))


def barred(fighter: Fighter, shield: Shield, *, supernatural: bool) -> Text | None:
    castable = shield.castable
    if supernatural and not castable.stops_supernatural:
        return LETS_THROUGH
    if not shield.anew:
        return None
    if isinstance(castable, Spell):
        return pools.against_spell(fighter, castable, shield.grade)
    return pools.TOO_FEW_POINTS if shield.boost > fighter.status.psychic_points else None


def answers(fighter: Fighter) -> Iterator[str]:
    """Each shield, then the stronger ways to raise it that can be paid for. Those that stand come first."""
    for castable in sorted(known_by(fighter.sheet), key=lambda each: standing(fighter, each.name) is None):
        yield (name := castable.name)
        if isinstance(castable, Spell):
            ways: list[str] = [
                each for each in castable.by_grade if not pools.against_spell(fighter, castable, each)
            ]
            ways = ways[-1:] if standing(fighter, name) else [each for each in ways if each != "base"]
        else:
            most = min(tables.MAX_FREE_POINTS, fighter.status.psychic_points)
            ways = [str(each) for each in sorted({1, most}) if most]
        yield from (f"{name} ({way})" for way in ways)


def terms(fighter: Fighter, shield: Shield) -> Text:
    """What it has left, or what it takes to raise."""
    castable = shield.castable
    if not shield.anew and (held := standing(fighter, castable.name)):
        return _("{n} points", n=held.shield) if held.shield else _("standing")
    if isinstance(castable, Power):
        return _("{n} PP", n=shield.boost) if shield.boost else _("potential roll")
    return _("{n} Zeon", n=pools.price(fighter, castable, shield.grade).zeon)


def points_if_raised(shield: Shield) -> int:
    """0 for one that stands, never wears, or depends on a potential roll."""
    castable = shield.castable
    return castable.by_grade[shield.grade].shield if shield.anew and isinstance(castable, Spell) else 0


def raise_in_reply(fight: Fight, fighter: Fighter, shield: Shield) -> Flow[bool]:
    castable, card = shield.castable, fight.record.cards[-1]
    grade: Outcome | None
    if isinstance(castable, Spell):
        grade, innate = (
            castable.by_grade[shield.grade],
            pools.pay_for_spell(fighter, castable, shield.grade).innate,
        )
    else:
        grade, innate = (
            (yield from checks.use_power(fight, fighter, castable, shield.boost, shield.boost)),
            False,
        )
    if grade is None:
        return False
    stand(fighter, card, begin(fight, fighter, castable, grade, shield.grade, innate=innate), grade)
    return True


def begin(
    fight: Fight,
    caster: Fighter,
    castable: Castable,
    outcome: Outcome,
    grade: Grade,
    *,
    innate: bool,
    keep: bool = True,
) -> InForce:
    """A casting has succeeded: it ends the earlier one. The result is in force once it leaves something."""
    lasting.end(fight, caster, castable.name)
    for text in filter(None, (castable.text, outcome.text)):
        fight.record.cards[-1].note(text, of=caster)
    kept = keep and lasting.can_keep(caster, castable, outcome)
    last_round = None if kept else fight.round + outcome.rounds - 1
    return InForce(
        castable.name, source_of(castable), fight.round, last_round, grade, innate, outcome.resistance
    )


def stand(fighter: Fighter, card: Card, held: InForce, outcome: Outcome) -> None:
    held.shield = outcome.shield
    fighter.status.in_force.append(held)
    if held.shield:
        card.note(_("{name} rises with {n} points.", name=held.name, n=held.shield), of=fighter)


def wear(fight: Fight, card: Card, fighter: Fighter, name: str, damage: int) -> int:
    """Take an attack that the shield has stopped off its points. The result is what goes through."""
    if not (held := standing(fighter, name)) or not held.shield or not damage:
        return 0
    if damage < held.shield:
        held.shield -= damage
        card.note(_("{name} has {n} points left.", name=name, n=held.shield), of=fighter)
        return 0
    lasting.end(fight, fighter, name)
    card.note(_("{who}’s shield breaks.", who=fighter), of=EVERYONE)
    return damage - held.shield
