"""What a sheet attacks with: weapons, the lines of a full attack, and powers."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.engine.values.dice import check_formula
from rules.engine.values.gear import Ammunition
from rules.engine.values.schema import Count, Name, Number, Positive, Record, label
from rules.engine.values.text import Refusal, _
from rules.saga.tables import BLASTERS, MAX_ABILITIES

Cost = Literal["free", "swift", "move", "standard", "full_round"]
Defence = Literal["reflex", "fortitude", "will"]
Range = Literal["melee", "thrown", "simple", "pistol", "rifle", "heavy"]
Group = Literal["simple", "advanced", "lightsaber", "pistol", "rifle", "heavy", "exotic"]
AbilityName = Annotated[str, Meta(min_length=1, max_length=200)]

GROUPS = {
    "simple": _("Simple Weapons"),
    "advanced": _("Advanced Melee Weapons"),
    "lightsaber": _("Lightsabers"),
    "pistol": _("Pistols"),
    "rifle": _("Rifles"),
    "heavy": _("Heavy Weapons"),
    "exotic": _("Exotic"),
}
COSTS = {
    "standard": _("Standard"),
    "move": _("Move action"),
    "swift": _("Swift"),
    "full_round": _("Full round"),
    "free": _("Free"),
}
DEFENCES = {"reflex": _("Reflex"), "fortitude": _("Fortitude"), "will": _("Will")}
RANGES = {
    "melee": _("Melee"),
    "thrown": _("Thrown"),
    "simple": _("Simple ranged weapon"),
    "pistol": _("Pistol"),
    "rifle": _("Rifle"),
    "heavy": _("Heavy weapon"),
}
UNARMED = "unarmed"


class Weapon(Record, frozen=True):
    name: Annotated[Name, label("Name")]
    damage: Annotated[str, label("Damage", hint=_("The weapon alone, such as 3d6"))] = "1d4"
    range: Annotated[Range, label("Range", choices=RANGES)] = "melee"
    two_handed: Annotated[bool, label("Two-handed", folded=True)] = False
    light: Annotated[bool, label("Light", folded=True)] = False
    lightsaber: Annotated[bool, label("Lightsaber", folded=True)] = False
    area: Annotated[bool, label("Explodes over an area", folded=True)] = False
    stun: Annotated[bool, label("Always stuns", folded=True)] = False
    stun_setting: Annotated[bool, label("Has a stun setting", folded=True)] = False
    ion: Annotated[bool, label("Ion", folded=True)] = False
    ion_setting: Annotated[bool, label("Has an ion setting", folded=True)] = False
    autofire: Annotated[
        bool, label("Autofire only", hint=_("A printed attack already holds the −5"), folded=True)
    ] = False
    printed_attack: Annotated[
        Number | None, label("Printed attack", hint=_("Replaces base attack and ability"), folded=True)
    ] = None
    printed_damage: Annotated[
        str, label("Printed damage", hint=_("Replaces the whole damage formula"), folded=True)
    ] = ""
    setting_damage: Annotated[
        str, label("Printed damage on stun or ion", hint=_("Empty: the same damage"), folded=True)
    ] = ""
    group: Annotated[
        Group | None, label("Weapon group", choices=GROUPS, hint=_("Empty: from its range"), folded=True)
    ] = None
    includes: Annotated[
        list[AbilityName],
        Meta(max_length=MAX_ABILITIES),
        label(
            "Its printed figures include",
            hint=_("Such as Rapid Shot, one on each line"),
            folded=True,
            names_abilities=True,
        ),
    ] = []
    ammunition: Ammunition = None

    def __post_init__(self) -> None:
        check_formula(self.damage, "damage")
        if self.printed_damage:
            check_formula(self.printed_damage, "printed_damage")
        if self.setting_damage:
            check_formula(self.setting_damage, "setting_damage")
        if self.stun_setting and self.ion_setting:
            raise Refusal(_("A weapon has one other setting: stun or ion."), "ion_setting")

    @property
    def family(self) -> str:
        """Its group, given or not."""
        if self.group or self.lightsaber:
            return self.group or "lightsaber"
        return self.range if self.range in BLASTERS else "simple"

    @property
    def can_autofire(self) -> bool:
        return self.autofire or (self.range in BLASTERS and not self.area)

    @property
    def has_setting(self) -> bool:
        return self.stun_setting or self.ion_setting

    @property
    def spreads(self) -> bool:
        """It makes area attacks, and no others."""
        return self.area or self.autofire

    @property
    def melee(self) -> bool:
        return self.range == "melee"


class AttackLine(Record, frozen=True):
    weapon: Annotated[Name, label("Weapon", hint=_("Its name among the weapons"))]
    modifier: Annotated[Number, label("Attack modifier")] = 0
    routine: Annotated[
        Positive, label("Full attack number", hint=_("Lines with the same number are made together"))
    ] = 1


class Lasting(Record, frozen=True):
    """A power's timed effect on each target that it reaches."""

    rounds: Annotated[Count, label("Rounds", hint=_("0: until the GM ends it"))] = 1
    attack: Annotated[Number, label("Attacks")] = 0
    damage: Annotated[Number, label("Damage")] = 0
    reflex: Annotated[Number, label("Reflex")] = 0
    fortitude: Annotated[Number, label("Fortitude")] = 0
    will: Annotated[Number, label("Will")] = 0
    checks: Annotated[Number, label("Checks")] = 0
    speed: Annotated[Number, label("Speed")] = 0


class Power(Record, frozen=True):
    """A Force power, a poison, or anything else that rolls against a defence."""

    name: Annotated[Name, label("Name")]
    against: Annotated[
        Defence | None, label("Against", choices=DEFENCES, hint=_("Empty: the difficulty alone"))
    ] = None
    difficulty: Annotated[Count, label("Difficulty", hint=_("The least total that works"))] = 0
    damage: Annotated[str, label("Damage")] = ""
    steps: Annotated[Count, label("Steps down the track")] = 0
    cost: Annotated[Cost, label("Action", choices=COSTS, folded=True)] = "standard"
    attack: Annotated[
        Number | None, label("Attack bonus", hint=_("Empty: a Use the Force check"), folded=True)
    ] = None
    uses: Annotated[Count, label("Uses in an encounter", hint=_("0: no limit"), folded=True)] = 0
    half_on_miss: Annotated[bool, label("Half damage on a miss", folded=True)] = False
    piercing: Annotated[bool, label("Ignores shields and damage reduction", folded=True)] = False
    persistent: Annotated[bool, label("Its steps are persistent", folded=True)] = False
    prone: Annotated[bool, label("Knocks prone", folded=True)] = False
    effect: Annotated[Lasting | None, label("Timed effect", folded=True)] = None

    def __post_init__(self) -> None:
        if self.damage:
            check_formula(self.damage, "damage")
