"""The weapons that a stat block's attacks are made with."""

import re
from dataclasses import dataclass

from rules.engine.importers.reader import Draft
from rules.engine.values.fields import Json
from rules.engine.values.text import Text, _
from rules.engine.values.words import fold, tidy, unused
from rules.saga.importers.damage import AUTOFIRE, KINDS, Damage, read_damage
from rules.saga.importers.lines import included_in
from rules.saga.weapons import RANGES, UNARMED

_RANGES = {
    "heavy": r"cann?on|launcher|lance-|missile|torp|e-web|heavy repeat|mortar|batter|turbolaser|flame",
    "thrown": r"grenade|detonat|thrown|lancee?\b|spear|javel|knife|dagger|\bnet\b|cesta|discblade|boomerang",
    "rifle": r"rifle|carbine|fusil|carabine|repeat|bowcaster|arbalete",
    "pistol": r"pistol|hold-?out|blaster|gun\b|slugthrower|disrupt|revolver",
    "simple": r"bow|\barc\b|sling|fronde|atlatl|dart|spit",
}
_FLAGS = {
    "lightsaber": r"light ?(?:saber|sabre|foil|whip)|shoto|sabres?[- ]laser",
    "area": r"burst|grenade|detonat|\bcone\b|radius|explosion|rayon de|\bzone\b",
    **KINDS,
}
_ONLY_THROWN = r"grenade|detonat|thrown|throwing|lancee\b|de (?:lancer|jet)|javel|boomerang"
_MERE_OPTION = re.compile(
    rf"(?:[-+][0-9]+ (?:with |en )?|\b(?:or|ou) (?:[0-9]+[- ]squares? )?)(?:{AUTOFIRE})"
)
"""In "+6 (+1 autofire)", the line's own bonus is for a single shot."""


@dataclass
class Attack:
    name: str
    bonuses: list[int]
    """One for each blow, as in "2 claws +11" or "+11/+6"."""
    damage: str
    melee: bool
    manner: str = ""
    """What follows it, such as "with Rapid Strike"."""
    mounted: bool = False
    """It is one of a vehicle's weapon systems."""
    carried: int | None = None
    """Of a thrown weapon, as in "Frag Grenade (2) +3"."""


def _class(name: str) -> str:
    return next((each for each, pattern in _RANGES.items() if re.search(pattern, fold(name))), "")


def is_thrown(name: str) -> bool:
    return _class(name) == "thrown"


def is_melee(name: str) -> bool:
    """A guess from the name alone."""
    if re.search(_ONLY_THROWN, fold(name)):
        return False
    return _class(name) in {"", "thrown"} or bool(
        re.search(rf"{_FLAGS['lightsaber']}|bayon|baion", fold(name))
    )


def class_guessed(name: str, reach: str) -> Text:
    return _("{name}: its class is guessed to be “{range}”.", name=name, range=RANGES[reach])


def add_weapon(attack: Attack, weapons: dict[str, Json], draft: Draft, *, alone: bool) -> Json:
    """The weapon that makes this attack. Within a full attack, it may have another bonus."""
    if not (damage := read_damage(attack.name, attack.damage, draft)):
        draft.warn(_("{name}: no damage is printed, so it is left out.", name=attack.name))
        return None
    own = UNARMED if fold(attack.name) in {UNARMED, "mains nues", "a mains nues"} else attack.name
    traits = traits_of(attack, damage, draft)
    for name, weapon in weapons.items():
        namesake = name == own or name.startswith(f"{attack.name} (")
        alike = weapon["printed_damage"] == damage.formula and all(
            weapon.get(trait) == traits.get(trait) for trait in ("range", "autofire", *KINDS)
        )
        if namesake and alike and (not alone or weapon["printed_attack"] == attack.bonuses[0]):
            return weapon
    manner = attack.manner or next((each for each in ("autofire", *KINDS) if each in traits), "")
    name = unused(tidy(f"{attack.name} ({manner})") if manner and own in weapons else own, weapons)
    included = included_in(attack.manner)
    if name == own and alone and not included and re.sub(rf"{AUTOFIRE}|\ben\b|\W", "", fold(attack.manner)):
        draft.warn(_("{name}: “{text}” is left to the GM.", name=attack.name, text=attack.manner))
    weapons[name] = {
        "name": name,
        "damage": damage.dice,
        "printed_attack": attack.bonuses[0],
        "printed_damage": damage.formula,
        **traits,
        **({} if attack.carried is None else {"ammunition": attack.carried}),
        **({"includes": included} if included else {}),
    }
    return weapons[name]


def traits_of(attack: Attack, damage: Damage | None, draft: Draft) -> dict[str, Json]:
    name, notes = fold(attack.name), damage.notes if damage else ""
    reach = "heavy" if attack.mounted else _class(name) or "pistol"
    traits: dict[str, Json] = {
        flag: True for flag, pattern in _FLAGS.items() if re.search(pattern, f"{name} {notes}")
    }
    if traits.get("lightsaber"):
        reach = "thrown"
    if damage and damage.setting:
        traits.pop(damage.setting, None)
        traits[f"{damage.setting}_setting"] = True
        traits |= {"setting_damage": damage.setting_formula} if damage.setting_formula else {}
    if traits.keys() & {"lightsaber", *KINDS} and not re.search("|".join(KINDS.values()), notes):
        draft.warn(_("{name}: its kind of damage is guessed from its name.", name=attack.name))
    if "blaster" in name and reach in {"pistol", "rifle"} and not traits:
        traits["stun_setting"] = True
    if not attack.melee and re.search(
        AUTOFIRE, _MERE_OPTION.sub("", f"{name} {notes} {fold(attack.manner)}")
    ):
        traits["autofire"] = True
    return {"range": "melee" if attack.melee else reach, **traits}
