"""Spells, psychic powers and Ki techniques, as a sheet holds them. Riposte ships none from the books."""

from itertools import pairwise
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, structs

from rules.anima.terms import DAMAGE_TYPES, GRADES, RESISTANCES, STATES, DamageType, Grade, Resistance, State
from rules.engine.values.schema import MAX_NUMBER, Count, Name, Number, Positive, Record, label
from rules.engine.values.text import Refusal, _

MAX_SPELLS = 500
MAX_TEXT_LENGTH = 10_000
LOWEST_DIFFICULTY = 20

FreeText = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
Kind = Literal["attack", "spiritual", "defence", "effect"]
KINDS = {"attack": _("Attack"), "spiritual": _("Spiritual"), "defence": _("Shield"), "effect": _("Effect")}


class Bonuses(Record, frozen=True):
    attack: Annotated[Number, label("Attack")] = 0
    defence: Annotated[Number, label("Defence")] = 0
    damage: Annotated[Number, label("Damage")] = 0
    initiative: Annotated[Number, label("Initiative")] = 0


class Ki(Record, frozen=True):
    strength: Annotated[Count, label("Strength")] = 0
    dexterity: Annotated[Count, label("Dexterity")] = 0
    agility: Annotated[Count, label("Agility")] = 0
    constitution: Annotated[Count, label("Constitution")] = 0
    willpower: Annotated[Count, label("Willpower")] = 0
    power: Annotated[Count, label("Power")] = 0

    @property
    def total(self) -> int:
        return sum(structs.astuple(self))


NO_BONUSES, NO_KI = Bonuses(), Ki()


class Outcome(Record, frozen=True, kw_only=True):
    """What a casting does at one grade."""

    damage: Annotated[Count, label("Damage")] = 0
    shield: Annotated[Count, label("Shield points")] = 0
    resistance: Annotated[Count, label("Resistance to beat")] = 0
    area: Annotated[float, Meta(ge=0, le=MAX_NUMBER), label("Radius (m)", folded=True)] = 0
    against: Annotated[list[Resistance], label("Resisted with", choices=RESISTANCES, folded=True)] = []
    state: Annotated[State | None, label("State inflicted", choices=STATES, folded=True)] = None
    bonus: Annotated[Bonuses, label("Bonus", folded=True)] = NO_BONUSES
    rounds: Annotated[Positive, label("Rounds, if not kept", folded=True)] = 1
    text: Annotated[FreeText, label("Free text", folded=True)] = ""


class SpellGrade(Outcome, frozen=True):
    cost: Annotated[Count, label("Zeon")] = 0
    intelligence: Annotated[Count, label("Intelligence")] = 0
    maintenance: Annotated[Count, label("Maintenance")] = 0


class PowerGrade(Outcome, frozen=True):
    difficulty: Annotated[Count, label("Difficulty")]
    fatigue: Annotated[Count, label("Fatigue, if it fails")] = 0


class _Castable(Record, frozen=True):
    name: Annotated[Name, label("Name")]
    kind: Annotated[Kind, label("Kind", choices=KINDS)] = "effect"
    type: Annotated[DamageType, label("Damage type", choices=DAMAGE_TYPES)] = "energy"
    text: Annotated[FreeText, label("Free text", folded=True)] = ""
    passive: Annotated[bool, label("A passive effect", folded=True)] = False
    stops_supernatural: Annotated[bool, label("Its shield stops the supernatural", folded=True)] = True

    @property
    def hostile(self) -> bool:
        """Rolled with the projection, as the round's attack."""
        return self.kind in {"attack", "spiritual"}

    @property
    def takes_an_action(self) -> bool:
        return self.hostile or (self.kind == "effect" and not self.passive)


class Spell(_Castable, frozen=True, kw_only=True):
    daily: Annotated[bool, label("Daily upkeep", folded=True)] = False
    grades: Annotated[list[SpellGrade], label("Grades", hint=_("Base, intermediate, advanced, arcane"))]

    def __post_init__(self) -> None:
        if not 1 <= len(self.grades) <= len(GRADES):
            raise Refusal(_("“{name}” needs one to four grades.", name=self.name), "grades")

    @property
    def by_grade(self) -> dict[Grade, SpellGrade]:
        return dict(zip(GRADES, self.grades, strict=False))


class Power(_Castable, frozen=True, kw_only=True):
    maintained: Annotated[bool, label("Can be maintained", folded=True)] = False
    potential: Annotated[Number, label("Added to the potential", folded=True)] = 0
    grades: Annotated[list[PowerGrade], label("Grades", hint=_("By rising difficulty"))]

    def __post_init__(self) -> None:
        if not self.grades or any(low.difficulty > high.difficulty for low, high in pairwise(self.grades)):
            raise Refusal(_("“{name}” needs grades, by rising difficulty.", name=self.name), "grades")

    def reached(self, potential: int) -> PowerGrade | None:
        total = max(LOWEST_DIFFICULTY, potential)
        return next((each for each in reversed(self.grades) if each.difficulty <= total), None)

    def working(self, potential: int) -> PowerGrade | None:
        grade = self.reached(potential)
        return grade if grade and not grade.fatigue else None


class Technique(Record, frozen=True):
    name: Annotated[Name, label("Name")]
    cost: Annotated[Ki, label("Cost in Ki")] = NO_KI
    maintenance: Annotated[Count, label("Maintenance", hint=_("0: this round only"))] = 0
    bonus: Annotated[Bonuses, label("Bonus")] = NO_BONUSES
    extra_attacks: Annotated[Count, label("Extra attacks")] = 0
    text: Annotated[FreeText, label("Free text")] = ""


Castable: TypeAlias = Spell | Power


def source_of(castable: Castable) -> Literal["magic", "psychic"]:
    return "magic" if isinstance(castable, Spell) else "psychic"
