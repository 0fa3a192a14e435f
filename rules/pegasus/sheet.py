"""A Pégasus sheet, for a person or a ship alike, and how a fighter enters."""

from typing import Annotated

from rules.engine.state.metric import DarkSight
from rules.engine.values.dice import check_formula
from rules.engine.values.entries import duplicate_name
from rules.engine.values.gear import Ammunition, AmmunitionLeft, Experience, Possessions
from rules.engine.values.schema import AbilityNames, Count, Name, Number, Positive, Record, label
from rules.engine.values.text import Refusal, _

_TYPE_HINT = _("Any word, such as physical or energy")

# A French sheet must agree with the default type, and with one imported from an English table.
_SYNONYMS = {"physique": "physical", "énergie": "energy", "energie": "energy", "énergétique": "energy"}


def damage_type(word: str) -> str:
    """A damage type reduced for comparison with another."""
    folded = word.strip().casefold()
    return _SYNONYMS.get(folded, folded)


class Weapon(Record, frozen=True):
    name: Annotated[Name, label("Name")]
    skill: Annotated[Name, label("Skill", hint=_("One of the sheet’s skills"))]
    damage: Annotated[Name, label("Damage", hint=_("Such as 2d10 or 1d6+2"))]
    type: Annotated[Name, label("Damage type", hint=_TYPE_HINT)] = "physical"
    area: Annotated[bool, label("Area weapon")] = False
    ammunition: Ammunition = None

    def __post_init__(self) -> None:
        check_formula(self.damage, "damage")


class Protection(Record, frozen=True, kw_only=True):
    name: Annotated[Name, label("Name")]
    type: Annotated[Name, label("Damage type", hint=_TYPE_HINT)] = "physical"
    points: Annotated[Count, label("Points")] = 0


class Sheet(Record, frozen=True):
    speed: Annotated[Number, label("Speed")] = 0
    reflex: Annotated[Number, label("Reflex")] = 0
    dodge: Annotated[Number, label("Dodge")] = 0
    hp: Annotated[Positive, label("Hit points")] = 10
    endurance: Annotated[Count, label("Endurance")] = 10
    injury_penalty: Annotated[Count, label("Injury penalty", hint=_("Points off every d100 roll"))] = 0
    psychic_attack: Annotated[Number, label("Psychic attack")] = 0
    psychic_defence: Annotated[Number, label("Psychic defence")] = 0
    psychic_damage: Annotated[Name, label("Psychic damage")] = "1d6"
    can_react: Annotated[bool, label("Can react", hint=_("Without it: no dodge, no psychic defence"))] = True
    skills: Annotated[dict[Name, Number], label("Skills")] = {}
    weapons: Annotated[list[Weapon], label("Weapons")] = []
    protections: Annotated[list[Protection], label("Protections")] = []
    abilities: Annotated[
        AbilityNames,
        label("Abilities", hint=_("One name a line, from the campaign’s abilities"), names_abilities=True),
    ] = []
    experience: Experience = 0
    money: Annotated[Count, label("Money")] = 0
    possessions: Possessions = []
    dark_sight: DarkSight = 0

    def __post_init__(self) -> None:
        check_formula(self.psychic_damage, "psychic_damage")
        if name := duplicate_name(self.weapons):
            raise Refusal(_("Two weapons are named “{name}”.", name=name), "weapons")
        for weapon in self.weapons:
            if self.skill_for(weapon) is None:
                reason = _(
                    "“{name}” uses “{skill}”, which is not among the skills.",
                    name=weapon.name,
                    skill=weapon.skill,
                )
                raise Refusal(reason, "weapons")

    def skill_for(self, weapon: Weapon) -> str | None:
        """The skill that a weapon names, in any case: a phone capitalises what is typed."""
        if weapon.skill in self.skills:
            return weapon.skill
        return next((name for name in self.skills if name.casefold() == weapon.skill.casefold()), None)


class Start(Record, frozen=True):
    hp: Annotated[Count | None, label("Hit points", hint=_("Empty: the maximum"))] = None
    endurance: Annotated[Count | None, label("Endurance", hint=_("Empty: the maximum"))] = None
    surprised: Annotated[bool, label("Surprised")] = False
    unconscious: Annotated[bool, label("Unconscious")] = False
    initiative_penalty: Annotated[Number, label("Initiative penalty")] = 0
    ammunition: AmmunitionLeft = {}
