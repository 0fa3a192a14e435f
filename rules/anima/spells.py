"""Spells, psychic powers and Ki techniques, as a sheet holds them. Riposte ships none from the books."""

from itertools import pairwise
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, structs

from rules.anima.grade_lines import POWER_FIGURES, SPELL_FIGURES, notation
from rules.anima.terms import DAMAGE_TYPES, GRADES, DamageType, Grade, Resistance, State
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

    damage: Count = 0
    shield: Count = 0
    resistance: Count = 0
    area: Annotated[float, Meta(ge=0, le=MAX_NUMBER)] = 0
    against: list[Resistance] = []
    """Empty: the magic resistance against a spell, and the psychic one against a power."""
    state: State | None = None
    bonus: Bonuses = NO_BONUSES
    rounds: Positive = 1
    text: FreeText = ""


class SpellGrade(Outcome, frozen=True):
    cost: Count = 0
    intelligence: Count = 0
    maintenance: Count = 0


class PowerGrade(Outcome, frozen=True):
    difficulty: Count
    fatigue: Count = 0


_SPELL_LINES = notation(SpellGrade, SPELL_FIGURES)
_POWER_LINES = notation(PowerGrade, POWER_FIGURES)
_SPELL_HINT = _(
    "One a line, from base to arcane: “Zeon 40, Intelligence 6, maintenance 5, damage 60 | free text”. "
    "Also “shield 300”, “radius 5”, “resistance 120, fear”, “attack +20”, “rounds 3”."
)
_POWER_HINT = _(
    "One a line, by rising difficulty: “difficulty 20, fatigue 2”, then “difficulty 120, damage 50 | free "
    "text”. Also “shield 300”, “radius 5”, “resistance 120, fear”, “attack +20”, “rounds 3”."
)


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
    grades: Annotated[list[SpellGrade], label("Grades", hint=_SPELL_HINT, notation=_SPELL_LINES)]

    def __post_init__(self) -> None:
        if not 1 <= len(self.grades) <= len(GRADES):
            raise Refusal(_("“{name}” needs one to four grades.", name=self.name), "grades")

    @property
    def by_grade(self) -> dict[Grade, SpellGrade]:
        return dict(zip(GRADES, self.grades, strict=False))


class Power(_Castable, frozen=True, kw_only=True):
    maintained: Annotated[bool, label("Can be maintained", folded=True)] = False
    potential: Annotated[Number, label("Added to the potential", folded=True)] = 0
    grades: Annotated[list[PowerGrade], label("Grades", hint=_POWER_HINT, notation=_POWER_LINES)]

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
