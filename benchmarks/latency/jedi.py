"""Two Saga tables that differ only in their six Jedi's abilities."""

from benchmarks.latency import tables
from rules.engine.sample import SampleCharacter
from rules.registry import GAMES

PLAIN: list[str] = []
VERSED = [
    "Block",
    "Deflect",
    "Redirect Shot",
    "Soresu",
    "Lightsaber Defense (2)",
    "Weapon Proficiency (Lightsabers)",
    "Weapon Focus (Lightsabers)",
    "Weapon Specialization (Lightsabers)",
    "Weapon Finesse",
    "Improved Defenses",
    "Skill Focus (Use the Force)",
    "Power Attack",
    "Rapid Strike",
    "Cleave",
    "Double Attack (Lightsabers)",
    "Dodge",
    "Evasion",
    "Battle Strike (2)",
    "Force Slam",
    "Force Thrust",
    "Move Object",
    "Mind Trick",
    "Rebuke",
    "Negate Energy",
    "Surge",
]
_SAGA = GAMES["saga"]


def new_table(abilities: list[str]) -> tables.Table:
    jedi = _SAGA.sample.characters[0]
    enemies = [each for each in _SAGA.sample.characters if not each.player]
    cast = [SampleCharacter(jedi.name, jedi.sheet | {"abilities": abilities}, player=True), *enemies]
    return tables.new_table(game=_SAGA, cast=cast)
