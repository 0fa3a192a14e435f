"""An Anima character sheet, how a fighter enters, and the table's options."""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.anima.spells import MAX_SPELLS, NO_KI, Ki, Power, Spell, Technique
from rules.anima.terms import (
    DAMAGE_TYPES,
    EDITIONS,
    GRADES,
    SITUATIONS,
    DamageType,
    Edition,
    Grade,
    Proportion,
    Situation,
)
from rules.engine.state.metric import DarkSight
from rules.engine.values.entries import Named, duplicate_name, refuse_duplicates
from rules.engine.values.gear import Ammunition, AmmunitionLeft, Experience, Possessions
from rules.engine.values.schema import MAX_NUMBER, AbilityNames, Count, Name, Number, Positive, Record, label
from rules.engine.values.text import Label, Refusal, _

MAX_SKILLS = 200

Characteristic = Annotated[int, Meta(ge=1, le=20)]
Metres = Annotated[float, Meta(ge=0, le=MAX_NUMBER)]

DEFENCES = ("parry", "dodge", "supernatural_shield", "none")
"""A defence is one of these words, or the name of the weapon that parries."""

_KINDS = {"melee": _("Melee"), "thrown": _("Thrown"), "fired": _("Fired")}
_SIZES = {"small": _("Small"), "medium": _("Medium"), "large": _("Large")}
_PROPORTIONS = {"normal": _("Normal"), "enormous": _("Enormous"), "giant": _("Giant")}
_POWERS = {"magic": _("Spell"), "psychic": _("Psychic power"), "ki": _("Ki technique")}
_AS_PRINTED = _("Empty: worked out from the sheet")
_AS_IN_ATTACK = _("Empty: as in attack")
_FULL = _("Empty: the maximum")
_USUAL_TYPES = _("A melee weapon deals cut, thrust or impact, unless it is enchanted or supernatural.")


class Weapon(Record, frozen=True):
    """A weapon, a shield, or a spell, psychic power or Ki technique that attacks."""

    name: Annotated[Name, label("Name")]
    damage: Annotated[Count, label("Damage")] = 0
    type: Annotated[DamageType, label("Damage type", choices=DAMAGE_TYPES, hint=_USUAL_TYPES)] = "cut"
    kind: Annotated[Literal["melee", "thrown", "fired"], label("Use", choices=_KINDS)] = "melee"
    supernatural: Annotated[
        Literal["magic", "psychic", "ki"] | None, label("Supernatural", choices=_POWERS)
    ] = None
    initiative: Annotated[Number, label("Initiative")] = 0
    range: Annotated[Metres, label("Maximum range (m)")] = 0
    range_modifier: Annotated[
        float, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER), label("Added to the effective range (m)", folded=True)
    ] = 0
    size: Annotated[Literal["small", "medium", "large"], label("Size", choices=_SIZES, folded=True)] = (
        "medium"
    )
    quality: Annotated[Number, label("Quality", hint=_("By steps of 5"), folded=True)] = 0
    breakage: Annotated[Number, label("Breakage", folded=True)] = 0
    fortitude: Annotated[Number, label("Fortitude", folded=True)] = 10
    unfamiliar: Annotated[
        Number, label("Penalty if unfamiliar", hint=_("Usually −20, −40 or −60"), folded=True)
    ] = 0
    two_handed: Annotated[bool, label("Two-handed", folded=True)] = False
    shield: Annotated[bool, label("Shield", folded=True)] = False
    enchanted: Annotated[bool, label("Enchanted", folded=True)] = False
    final_attack: Annotated[Number | None, label("Final attack", hint=_AS_PRINTED, folded=True)] = None
    final_defence: Annotated[Number | None, label("Final parry", hint=_AS_PRINTED, folded=True)] = None
    final_initiative: Annotated[Number | None, label("Final initiative", hint=_AS_PRINTED, folded=True)] = (
        None
    )
    final_damage: Annotated[Count | None, label("Final damage", hint=_AS_PRINTED, folded=True)] = None
    proportion: Annotated[Proportion, label("Proportion", choices=_PROPORTIONS, folded=True)] = "normal"
    strength_required: Annotated[
        Count, label("Strength required", hint=_("Each point short is −10 to attack and parry"), folded=True)
    ] = 0
    ammunition: Ammunition = None

    def __post_init__(self) -> None:
        if self.name in DEFENCES:
            raise Refusal(_("“{name}” names a defence, so no weapon can have it.", name=self.name), "name")

    @property
    def title(self) -> Label:
        return weapon_title(self.name)

    @property
    def melee(self) -> bool:
        return self.kind == "melee"

    @property
    def ordinary(self) -> bool:
        return not (self.enchanted or self.supernatural)

    @property
    def projected(self) -> bool:
        """Cast with a projection, where a Ki technique is still a martial attack."""
        return self.supernatural in {"magic", "psychic"}

    @property
    def ability(self) -> str:
        return f"{self.supernatural}_projection" if self.projected else "attack"

    @property
    def grade(self) -> int:
        """How many full steps of 5 its quality holds."""
        return int(self.quality / 5)

    @property
    def effective_range(self) -> float:
        return self.range / 2 + self.range_modifier


FISTS = Weapon("Fists", damage=10, type="impact")


def weapon_title(name: str) -> Label:
    return _("Fists") if name == FISTS.name else name


class Armour(Record, frozen=True):
    cut: Annotated[Count, label("Cut")] = 0
    thrust: Annotated[Count, label("Thrust")] = 0
    impact: Annotated[Count, label("Impact")] = 0
    heat: Annotated[Count, label("Heat")] = 0
    cold: Annotated[Count, label("Cold")] = 0
    electricity: Annotated[Count, label("Electricity")] = 0
    energy: Annotated[Count, label("Energy")] = 0


class SupernaturalShield(Record, frozen=True):
    projection: Annotated[Literal["magic", "psychic", "ki"], label("Raised by", choices=_POWERS)] = "magic"
    stops_supernatural: Annotated[bool, label("Stops supernatural attacks")] = True

    @property
    def ability(self) -> str:
        return "parry" if self.projection == "ki" else f"{self.projection}_defence"


class Sheet(Record, frozen=True):
    hp: Annotated[Positive, label("Life points")] = 100
    initiative: Annotated[Number, label("Initiative")] = 0
    attack: Annotated[Number, label("Attack")] = 0
    parry: Annotated[Number, label("Parry")] = 0
    dodge: Annotated[Number, label("Dodge")] = 0
    magic_projection: Annotated[Number, label("Magic projection")] = 0
    psychic_projection: Annotated[Number, label("Psychic projection")] = 0
    physical_resistance: Annotated[Number, label("Physical resistance")] = 0
    acrobatics: Annotated[Number, label("Acrobatics")] = 0
    strength: Annotated[Characteristic, label("Strength")] = 5
    dexterity: Annotated[Characteristic, label("Dexterity")] = 5
    agility: Annotated[Characteristic, label("Agility")] = 5
    constitution: Annotated[Characteristic, label("Constitution")] = 5
    power: Annotated[Characteristic, label("Power")] = 5
    fatigue: Annotated[Count | None, label("Fatigue points", hint=_("Empty: Constitution"))] = None
    armour: Annotated[Armour, label("Armour (IP)")] = Armour()
    armour_fortitude: Annotated[
        Number | None, label("Armour’s fortitude", hint=_("Empty: it cannot break"))
    ] = None
    weapons: Annotated[
        list[Weapon], label("Weapons, shields and attack powers", hint=_("The first is the one in hand"))
    ] = field(default_factory=lambda: [FISTS])
    supernatural_shield: Annotated[SupernaturalShield | None, label("Supernatural shield")] = None
    damage_resistance: Annotated[bool, label("Damage-resistance creature", folded=True)] = False
    regeneration: Annotated[
        Count | None, label("Life points regained a day", hint=_("Empty: all of them"), folded=True)
    ] = None
    recovery: Annotated[
        Count | None, label("Penalty healed a day", hint=_("Empty: by Constitution"), folded=True)
    ] = None
    wear_armour: Annotated[Number, label("Wear Armour", folded=True)] = 0
    armour_requirement: Annotated[
        Count, label("Armour’s requirement", hint=_("What Wear Armour lacks of it is a penalty"), folded=True)
    ] = 0
    abilities: Annotated[
        AbilityNames,
        label("Abilities", hint=_("One name a line, from the campaign’s abilities"), names_abilities=True),
    ] = []
    intelligence: Annotated[Characteristic, label("Intelligence", after="power")] = 5
    disease_resistance: Annotated[Number, label("Disease resistance", folded=True)] = 0
    poison_resistance: Annotated[Number, label("Poison resistance", folded=True)] = 0
    magic_resistance: Annotated[Number, label("Magic resistance", after="physical_resistance")] = 0
    psychic_resistance: Annotated[Number, label("Psychic resistance", after="magic_resistance")] = 0
    withstand_pain: Annotated[Number, label("Withstand Pain", folded=True)] = 0
    members: Annotated[Count, label("Members, if it is a mass", folded=True)] = 0
    zeon: Annotated[Count, label("Zeon", folded=True)] = 0
    magic_accumulation: Annotated[Count, label("Magic accumulation", folded=True)] = 0
    innate_magic: Annotated[Count | None, label("Innate magic", hint=_AS_PRINTED, folded=True)] = None
    magic_defence: Annotated[
        Number | None, label("Magic projection in defence", hint=_AS_IN_ATTACK, folded=True)
    ] = None
    psychic_potential: Annotated[Number, label("Psychic potential", folded=True)] = 0
    psychic_points: Annotated[Count, label("Free psychic points", folded=True)] = 0
    innate_slots: Annotated[Count, label("Innate slots", folded=True)] = 0
    psychic_defence: Annotated[
        Number | None, label("Psychic projection in defence", hint=_AS_IN_ATTACK, folded=True)
    ] = None
    ki: Annotated[Count, label("Ki", folded=True)] = 0
    ki_accumulation: Annotated[Ki, label("Ki accumulation", folded=True)] = NO_KI
    unified_ki: Annotated[bool, label("Unified Ki", folded=True)] = False
    spells: Annotated[list[Spell], Meta(max_length=MAX_SPELLS), label("Spells", folded=True)] = []
    powers: Annotated[list[Power], Meta(max_length=MAX_SPELLS), label("Psychic powers", folded=True)] = []
    techniques: Annotated[
        list[Technique], Meta(max_length=MAX_SPELLS), label("Ki techniques", folded=True)
    ] = []
    experience: Experience = 0
    gold: Annotated[Count, label("Gold coins")] = 0
    silver: Annotated[Count, label("Silver coins")] = 0
    copper: Annotated[Count, label("Copper coins")] = 0
    possessions: Possessions = []
    dark_sight: DarkSight = 0
    willpower: Annotated[Characteristic, label("Willpower", after="intelligence")] = 5
    perception: Annotated[Characteristic, label("Perception", after="willpower")] = 5
    skills: Annotated[
        dict[Name, Number], Meta(max_length=MAX_SKILLS), label("Skills", hint=_("Any other is rolled at −30"))
    ] = {}

    def __post_init__(self) -> None:
        if name := duplicate_name(self.weapons):
            raise Refusal(_("Two weapons are named “{name}”.", name=name), "weapons")
        entries: list[Named] = [*self.weapons]
        for key in ("spells", "powers", "techniques"):
            entries += getattr(self, key)
            refuse_duplicates(entries, key)
            if name := next((each.name for each in entries if each.name in DEFENCES), None):
                raise Refusal(_("“{name}” names a defence: choose another name.", name=name), key)

    def score(self, name: str) -> int:
        value = getattr(self, name)
        return self.score(name.replace("_defence", "_projection")) if value is None else int(value)

    @property
    def gifted(self) -> bool:
        """It has something to gather, to keep or to cast."""
        lists = self.spells or self.powers or self.techniques
        return bool(lists or self.zeon or self.ki) or self.ki_accumulation != NO_KI

    @property
    def is_mass(self) -> bool:
        return self.members > 1

    @property
    def fatigue_pool(self) -> int:
        return self.constitution if self.fatigue is None else self.fatigue

    @property
    def armour_shortfall(self) -> int:
        return max(0, self.armour_requirement - self.wear_armour) if self.armour_requirement else 0

    @property
    def dies_at(self) -> int:
        return 0 if self.is_mass else -5 * self.constitution


class DailySpell(Record, frozen=True):
    name: Annotated[Name, label("Name")]
    grade: Annotated[Grade, label("Grade", choices={str(k): title for k, title in GRADES.items()})] = "base"
    shield: Annotated[Positive | None, label("Shield points", hint=_FULL)] = None
    on_self: Annotated[bool, label("Cast on oneself")] = True
    innate: bool = False


class Start(Record, frozen=True):
    hp: Annotated[Number | None, label("Life points", hint=_("Empty: the maximum"))] = None
    fatigue: Annotated[Count | None, label("Fatigue points", hint=_("Empty: the maximum"))] = None
    penalty: Annotated[Count, label("Lasting penalty")] = 0
    situations: Annotated[list[Situation], label("Situations", choices=SITUATIONS)] = []
    broken: Annotated[list[Name], label("Broken weapons", folded=True)] = []
    armour_wear: Annotated[Count, label("IP lost by the armour", folded=True)] = 0
    destroyed: Annotated[list[Name], label("Destroyed parts", folded=True)] = []
    unconscious: Annotated[bool, label("Unconscious", folded=True)] = False
    dying: Annotated[Positive | None, label("Rounds left to live without care", folded=True)] = None
    dead: Annotated[bool, label("Dead", folded=True)] = False
    zeon: Annotated[Count | None, label("Zeon", hint=_FULL, folded=True)] = None
    psychic_points: Annotated[Count | None, label("Free psychic points", hint=_FULL, folded=True)] = None
    ki: Annotated[Count | None, label("Ki", hint=_FULL, folded=True)] = None
    zeon_stored: Annotated[Count, label("Zeon stored", folded=True)] = 0
    concentration: Annotated[Count, label("Rounds of concentration", folded=True)] = 0
    daily: Annotated[list[DailySpell], label("Spells kept by the day", folded=True)] = []
    ammunition: AmmunitionLeft = {}


class Options(Record, frozen=True):
    edition: Annotated[Edition, label("Edition", choices=EDITIONS)] = "text"
    group_initiative: Annotated[bool, label("A squad shares one initiative roll")] = False
