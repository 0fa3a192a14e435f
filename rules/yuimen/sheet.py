"""A Yuimen character sheet, how a fighter enters, and the table's options."""

from typing import Annotated, Literal

from rules.engine.state.metric import DarkSight
from rules.engine.values.entries import refuse_duplicates
from rules.engine.values.gear import Ammunition, AmmunitionLeft, Experience, Possessions
from rules.engine.values.schema import AbilityNames, Count, Name, Number, Positive, Record, label
from rules.engine.values.text import Refusal, _

Mastery = Literal["unarmed", "armed", "ranged", "magic"]
MASTERIES = {"unarmed": _("Unarmed"), "armed": _("Armed"), "ranged": _("Ranged"), "magic": _("Magic")}
TARGET_KINDS = {"enemy": _("An enemy"), "ally": _("An ally or oneself"), "self": _("Oneself")}
BARE_HANDS = "none"


class ByMastery(Record, frozen=True):
    unarmed: Annotated[Number, label("Unarmed")] = 0
    armed: Annotated[Number, label("Armed")] = 0
    ranged: Annotated[Number, label("Ranged")] = 0
    magic: Annotated[Number, label("Magic")] = 0


class Bonuses(Record, frozen=True, kw_only=True):
    force: Annotated[Number, label("Force")] = 0
    magic: Annotated[Number, label("Magic")] = 0
    endurance: Annotated[Number, label("Endurance")] = 0
    initiative: Annotated[Number, label("Initiative")] = 0
    masteries: Annotated[ByMastery, label("Masteries", folded=True)] = ByMastery()
    dodges: Annotated[ByMastery, label("Dodges", folded=True)] = ByMastery()


class Item(Bonuses, frozen=True):
    """A piece of equipment or a skill."""

    name: Annotated[Name, label("Name")]


class Weapon(Record, frozen=True):
    name: Annotated[Name, label("Name")]
    mastery: Annotated[Literal["armed", "unarmed", "ranged"], label("Mastery", choices=MASTERIES)] = "armed"
    force: Annotated[Number, label("Force")] = 0
    magic: Annotated[Number, label("Magic")] = 0
    ammunition: Ammunition = None


class Boon(Record, frozen=True, kw_only=True):
    """What a potion, a spell or a technique does for its target."""

    healing: Annotated[Count, label("Healing")] = 0
    bonus: Annotated[Bonuses, label("Bonus on the target", folded=True)] = Bonuses()
    duration: Annotated[Count, label("Rounds that the bonus lasts", folded=True)] = 1


class Power(Boon, frozen=True, kw_only=True):
    target: Annotated[Literal["enemy", "ally", "self"], label("Target", choices=TARGET_KINDS)] = "enemy"
    damage: Annotated[Number | None, label("Added damage", hint=_("Empty: it deals none"))] = None
    acts_first: Annotated[bool, label("Acts first")] = False


class Spell(Power, frozen=True):
    name: Annotated[Name, label("Name")]
    level: Annotated[Positive, label("Level")] = 1
    initiative_cost: Annotated[Count | None, label("Initiative cost", hint=_("Empty: by level"))] = None
    mana_cost: Annotated[Count | None, label("Mana cost", hint=_("Empty: by level"))] = None
    mastery: Annotated[Mastery, label("Mastery", choices=MASTERIES)] = "magic"


class Technique(Power, frozen=True):
    name: Annotated[Name, label("Name")]
    initiative_cost: Annotated[Count, label("Initiative cost")] = 1
    ki_cost: Annotated[Count, label("Ki cost")] = 0
    mastery: Annotated[Mastery | None, label("Mastery", choices=MASTERIES, hint=_("Empty: the weapon’s"))] = (
        None
    )


class Potion(Boon, frozen=True):
    name: Annotated[Name, label("Name")]
    doses: Annotated[Count, label("Doses")] = 1
    gourd: Annotated[bool, label("In a magic gourd")] = False


class Sheet(Record, frozen=True):
    level: Annotated[Count, label("Level")] = 1
    hp: Annotated[Positive, label("Hit points")] = 10
    mana: Annotated[Count, label("Mana")] = 0
    ki: Annotated[Count, label("Ki")] = 0
    force: Annotated[Number, label("Force")] = 0
    magic: Annotated[Number, label("Magic")] = 0
    endurance: Annotated[Number, label("Endurance")] = 0
    initiative: Annotated[Number, label("Initiative")] = 0
    masteries: Annotated[ByMastery, label("Masteries")] = ByMastery()
    dodges: Annotated[ByMastery, label("Dodges")] = ByMastery()
    weapons: Annotated[list[Weapon], label("Weapons")] = []
    equipment: Annotated[list[Item], label("Equipment")] = []
    skills: Annotated[list[Item], label("Skills")] = []
    spells: Annotated[list[Spell], label("Spells")] = []
    techniques: Annotated[list[Technique], label("Techniques")] = []
    potions: Annotated[list[Potion], label("Potions")] = []
    abilities: Annotated[
        AbilityNames,
        label("Abilities", hint=_("One name a line, from the campaign’s abilities"), names_abilities=True),
    ] = []
    experience: Experience = 0
    money: Annotated[Count, label("Yus")] = 0
    possessions: Possessions = []
    dark_sight: DarkSight = 0

    def __post_init__(self) -> None:
        # Weapons may share a name: a pair of daggers is two entries.
        for field in ("spells", "techniques", "potions"):
            refuse_duplicates(getattr(self, field), field)
        if any(weapon.name == BARE_HANDS for weapon in self.weapons):
            raise Refusal(_("“none” means bare hands, so no weapon can have that name."), "weapons")


class Start(Record, frozen=True):
    hp: Annotated[Count | None, label("Hit points", hint=_("Empty: the maximum"))] = None
    mana: Annotated[Count | None, label("Mana", hint=_("Empty: the maximum"))] = None
    ki: Annotated[Count | None, label("Ki", hint=_("Empty: the maximum"))] = None
    surprised: Annotated[bool, label("Surprised")] = False
    dead: Annotated[bool, label("Dead")] = False
    broken: Annotated[list[Name], label("Broken items")] = []
    drunk: Annotated[dict[Name, Count], label("Doses drunk")] = {}
    ammunition: AmmunitionLeft = {}


class Options(Record, frozen=True):
    endurance_rounding: Annotated[
        Literal["down", "up"],
        label("Half the equipment’s Endurance is rounded", choices={"down": _("Down"), "up": _("Up")}),
    ] = "down"
    criticals_decide: Annotated[bool, label("A critical decides the outcome, whatever the total")] = True
    extra_pursuer: Annotated[
        Literal[1, -1],
        label("Each extra pursuer gives", choices={"1": _("+1, as printed"), "-1": _("−1")}),
    ] = 1
