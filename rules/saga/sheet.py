"""A Saga character sheet, how a fighter enters, and the table's options."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.engine.state.metric import DarkSight
from rules.engine.values.entries import refuse_duplicates
from rules.engine.values.gear import AmmunitionLeft, Experience, Possessions
from rules.engine.values.schema import Count, Number, Positive, Record, label
from rules.engine.values.text import Refusal, _
from rules.saga.tables import HELPLESS, MAX_ABILITIES
from rules.saga.weapons import UNARMED, AbilityName, AttackLine, Power, Weapon

Kind = Literal["living", "droid", "vehicle", "object"]
Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Skill = Literal[
    "acrobatics",
    "climb",
    "deception",
    "endurance",
    "gather_information",
    "initiative",
    "jump",
    "knowledge_bureaucracy",
    "knowledge_galactic_lore",
    "knowledge_life_sciences",
    "knowledge_physical_sciences",
    "knowledge_social_sciences",
    "knowledge_tactics",
    "knowledge_technology",
    "mechanics",
    "perception",
    "persuasion",
    "pilot",
    "ride",
    "stealth",
    "survival",
    "swim",
    "treat_injury",
    "use_computer",
    "use_the_force",
]
Step = Annotated[int, Meta(ge=0, le=HELPLESS)]

KINDS = {"living": _("Living"), "droid": _("Droid"), "vehicle": _("Vehicle"), "object": _("Object")}
SIZES = {
    "fine": _("Fine"),
    "diminutive": _("Diminutive"),
    "tiny": _("Tiny"),
    "small": _("Small"),
    "medium": _("Medium"),
    "large": _("Large"),
    "huge": _("Huge"),
    "gargantuan": _("Gargantuan"),
    "colossal": _("Colossal"),
}
ARMOURS = {"light": _("Light armour"), "medium": _("Medium armour"), "heavy": _("Heavy armour")}
SKILLS = {
    "acrobatics": _("Acrobatics"),
    "climb": _("Climb"),
    "deception": _("Deception"),
    "endurance": _("Endurance"),
    "gather_information": _("Gather Information"),
    "initiative": _("Initiative"),
    "jump": _("Jump"),
    "knowledge_bureaucracy": _("Knowledge (Bureaucracy)"),
    "knowledge_galactic_lore": _("Knowledge (Galactic Lore)"),
    "knowledge_life_sciences": _("Knowledge (Life Sciences)"),
    "knowledge_physical_sciences": _("Knowledge (Physical Sciences)"),
    "knowledge_social_sciences": _("Knowledge (Social Sciences)"),
    "knowledge_tactics": _("Knowledge (Tactics)"),
    "knowledge_technology": _("Knowledge (Technology)"),
    "mechanics": _("Mechanics"),
    "perception": _("Perception"),
    "persuasion": _("Persuasion"),
    "pilot": _("Pilot"),
    "ride": _("Ride"),
    "stealth": _("Stealth"),
    "survival": _("Survival"),
    "swim": _("Swim"),
    "treat_injury": _("Treat Injury"),
    "use_computer": _("Use Computer"),
    "use_the_force": _("Use the Force"),
}
TALENTS = {"block": _("Block"), "deflect": _("Deflect")}
EDITIONS = {"text": _("The French summary"), "published": _("The published game")}


class ClassBonus(Record, frozen=True):
    reflex: Annotated[Number, label("Reflex")] = 0
    fortitude: Annotated[Number, label("Fortitude")] = 0
    will: Annotated[Number, label("Will")] = 0


class Printed(Record, frozen=True):
    reflex: Annotated[Number | None, label("Reflex")] = None
    flat_footed: Annotated[Number | None, label("Flat-footed Reflex")] = None
    fortitude: Annotated[Number | None, label("Fortitude")] = None
    will: Annotated[Number | None, label("Will")] = None
    threshold: Annotated[Number | None, label("Damage threshold")] = None
    initiative: Annotated[Number | None, label("Initiative")] = None


class Speeds(Record, frozen=True):
    fly: Annotated[Count, label("Flying")] = 0
    climb: Annotated[Count, label("Climbing")] = 0
    swim: Annotated[Count, label("Swimming")] = 0
    other: Annotated[Count, label("Other speed")] = 0


class Sheet(Record, frozen=True):
    kind: Annotated[Kind, label("Kind", choices=KINDS)] = "living"
    size: Annotated[Size, label("Size", choices=SIZES)] = "medium"
    level: Annotated[Count, label("Heroic level", hint=_("0: not heroic"))] = 1
    nonheroic_level: Annotated[Count, label("Non-heroic level")] = 0
    hp: Annotated[Positive, label("Hit points")] = 10
    base_attack: Annotated[Number, label("Base attack")] = 0
    speed: Annotated[Count, label("Speed", hint=_("In squares of 1.5 m"))] = 6
    force_points: Annotated[Count, label("Force Points")] = 0
    strength: Annotated[Count, label("Strength")] = 10
    dexterity: Annotated[Count, label("Dexterity")] = 10
    constitution: Annotated[Count, label("Constitution")] = 10
    intelligence: Annotated[Count, label("Intelligence")] = 10
    wisdom: Annotated[Count, label("Wisdom")] = 10
    charisma: Annotated[Count, label("Charisma")] = 10
    armour_bonus: Annotated[Count | None, label("Armour bonus", hint=_("Empty: none worn"))] = None
    max_dexterity: Annotated[Count | None, label("Armour’s Dexterity cap", hint=_("Empty: no cap"))] = None
    use_the_force: Annotated[Number, label("Use the Force")] = 0
    trained: Annotated[list[Skill], label("Trained in", choices=SKILLS, folded=True)] = []
    talents: Annotated[
        list[Literal["block", "deflect"]], label("Block and Deflect", choices=TALENTS, folded=True)
    ] = []
    class_bonus: Annotated[ClassBonus, label("Class bonuses")] = ClassBonus()
    printed: Annotated[Printed, label("Printed figures", hint=_("Each replaces its formula"))] = Printed()
    weapons: Annotated[list[Weapon], label("Weapons")] = []
    full_attack: Annotated[list[AttackLine], label("Full attack")] = []
    powers: Annotated[list[Power], label("Force powers and poisons")] = []
    armour: Annotated[
        Literal["light", "medium", "heavy"], label("Armour’s weight", choices=ARMOURS, folded=True)
    ] = "light"
    natural_armour: Annotated[Number, label("Natural armour", folded=True)] = 0
    dodge: Annotated[Number, label("Dodge bonus", folded=True)] = 0
    equipment_bonus: Annotated[Number, label("Equipment bonus to Fortitude", folded=True)] = 0
    damage_reduction: Annotated[Count, label("Damage reduction", folded=True)] = 0
    shield_rating: Annotated[Count, label("Shields", folded=True)] = 0
    extra_second_winds: Annotated[Count, label("Extra second winds", folded=True)] = 0
    beast: Annotated[bool, label("Beast", folded=True)] = False
    cyborg: Annotated[bool, label("Cyborg", folded=True)] = False
    always_reacts: Annotated[bool, label("In a script, blocks and deflects", folded=True)] = False
    speeds: Annotated[Speeds, label("Other speeds", folded=True)] = Speeds()
    abilities: Annotated[
        list[AbilityName],
        Meta(max_length=MAX_ABILITIES),
        label("Feats, talents and Force powers", names_abilities=True),
    ] = []
    skills: Annotated[
        dict[Skill, Number],
        label("Printed skills", choices=SKILLS, hint=_("Each replaces its formula"), folded=True),
    ] = {}
    experience: Experience = 0
    money: Annotated[Count, label("Credits")] = 0
    possessions: Possessions = []
    dark_sight: DarkSight = 0

    def __post_init__(self) -> None:
        refuse_duplicates(self.weapons, "weapons")
        refuse_duplicates(self.powers, "powers")
        names = {UNARMED, *(weapon.name for weapon in self.weapons)}
        for line in self.full_attack:
            if line.weapon not in names:
                raise Refusal(_("There is no weapon named “{name}”.", name=line.weapon), "full_attack")

    @property
    def routines(self) -> list[int]:
        """The numbers of its full attacks."""
        return list(dict.fromkeys(line.routine for line in self.full_attack))

    def lines(self, routine: int | None) -> list[AttackLine]:
        """Those of one full attack or, with no number, of the first."""
        return [line for line in self.full_attack if line.routine == (routine or self.full_attack[0].routine)]

    @property
    def living(self) -> bool:
        return self.kind == "living"

    @property
    def levels(self) -> int:
        return self.level + self.nonheroic_level


class Start(Record, frozen=True):
    hp: Annotated[Count | None, label("Hit points", hint=_("Empty: the maximum"))] = None
    force_points: Annotated[Count | None, label("Force Points", hint=_("Empty: the maximum"))] = None
    condition: Annotated[Step, label("Steps down the track")] = 0
    second_winds_used: Annotated[Count, label("Second winds used today")] = 0
    surprised: Annotated[bool, label("Unaware of the enemy")] = False
    prone: Annotated[bool, label("Prone")] = False
    persistent: Annotated[bool, label("Persistent condition")] = False
    heavy_load: Annotated[bool, label("Heavy load")] = False
    dead: Annotated[bool, label("Dead or destroyed")] = False
    uses_spent: dict[AbilityName, Count] = {}
    """Of the abilities that can be used so many times a day."""
    ammunition: AmmunitionLeft = {}


class Options(Record, frozen=True):
    edition: Annotated[Literal["text", "published"], label("Edition", choices=EDITIONS)] = "text"
    group_initiative: Annotated[bool, label("Copies of one enemy share an initiative roll")] = True

    @property
    def published(self) -> bool:
        return self.edition == "published"
