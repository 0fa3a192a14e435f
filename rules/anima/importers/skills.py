"""A Foundry actor's secondary skills, and the characteristics that only checks use."""

import re

from rules.anima.importers import shared
from rules.anima.importers.nodes import Node
from rules.anima.sheet import MAX_SKILLS
from rules.engine.importers.reader import Draft
from rules.engine.values.schema import MAX_NAME_LENGTH

_WITH_A_FIELD = ("acrobatics", "withstandPain")


def read_skills(system: Node, draft: Draft) -> None:
    """Foundry stores 0 for a skill that was never learnt."""
    for name in ("willpower", "perception"):
        if score := system[f"characteristics.primaries.{name}"].score:
            shared.put_characteristic(draft, name, score)
    skills = [
        (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).strip().capitalize()[:MAX_NAME_LENGTH], score)
        for group in system["secondaries"].entries
        for name in group.value
        if name.strip() and name not in _WITH_A_FIELD and group.member(name).is_table
        if (score := group.member(name).score)
    ]
    if skills:
        draft.sheet["skills"] = dict(skills[:MAX_SKILLS])
