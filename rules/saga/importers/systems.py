"""A vehicle prints "see below" on its attack lines, and each weapon's damage under a heading of its own."""

import re
from typing import NamedTuple

from rules.engine.values.words import key
from rules.saga.importers.blocks import Block
from rules.saga.importers.damage import FORMULA

_ENTRY = re.compile(
    r"(?<![a-z])(?<!base )(?:atk|attack(?: bonus)?|(?:bonus d')?attaque)\.? ?:? ?(?P<bonus>[-+] ?[0-9]{1,3})"
    r"(?:\([^()]{0,60}\)|[\s,;.]){0,9}(?:dmg|damage|degats|dommages)\.? ?:? ?"
    rf"(?P<damage>(?:{FORMULA.pattern})"
    r"(?: ?\((?!pilot|co-?pilot|gunner)[^()]{0,60}\)|,? (?:ion|stun)\b(?! [a-z])|, [0-9]+[- ]square \w+)*)?"
)
_MAX_HEADING_LENGTH = 90


class System(NamedTuple):
    heading: set[str]
    bonus: int
    damage: str


def systems_of(block: Block) -> list[System]:
    systems, position = [], 0
    for entry in _ENTRY.finditer(block.folded):
        above = block.folded[position : entry.start()].strip()
        # A weapon's rules may stand between its heading and its figures, but seldom do.
        heading = _words(above.rpartition("\n")[2][-_MAX_HEADING_LENGTH:])
        damage = block.text[slice(*entry.span("damage"))] if entry["damage"] else ""
        systems.append(System(heading, int(entry["bonus"].replace(" ", "")), damage))
        position = entry.end()
    return systems


def damage_of(name: str, bonus: int, systems: list[System]) -> str:
    """Under the heading that is most like its name, in any order: "Laser Cannons, Heavy"."""
    words = _words(name)

    def likeness(system: System) -> tuple[int, bool, int]:
        return len(words & system.heading), system.bonus == bonus, -len(system.heading)

    best = max(systems, key=likeness, default=None)
    return best.damage if best and (words <= best.heading or best.bonus == bonus) else ""


def _words(text: str) -> set[str]:
    return {re.sub("(?:ies|y|e?s|e)$", "", word) for word in key(text).split() if not word.isdigit()}
