"""The open d100 and its fumbles."""

from collections.abc import Sequence

from rules.anima.state import Fight, Fighter
from rules.anima.tables import MASTERY
from rules.engine.steps.prompts import Flow
from rules.engine.steps.rolls import Check, roll
from rules.engine.values.cards import Modifier, Roll
from rules.engine.values.dice import D100, Dice
from rules.engine.values.text import _


def _opens(faces: Sequence[int]) -> bool:
    return faces[-1] >= min(100, 89 + len(faces))


OPEN = Dice(1, 100, _opens)


def fumbles(face: int, ability: int) -> bool:
    return face <= (2 if ability >= MASTERY else 3)


def fumble_level(fight: Fight, fumbled: Roll, ability: int) -> Flow[int]:
    return (yield from roll(fight, fumble_check(fight, fight[fumbled.who], fumbled.face, ability))).total


def fumble_check(fight: Fight, fumbler: Fighter, face: int, ability: int) -> Check:
    gravity = 15 * ((1 if ability >= MASTERY else 2) - face)
    return Check(
        "fumble",
        fumbler,
        _("Fumble level"),
        D100,
        [Modifier(_("Gravity"), gravity)] if gravity and fight.options.edition != "core_exxet" else [],
        total=lambda faces, bonus: max(0, faces[0] + bonus),
        minor=True,
    )
