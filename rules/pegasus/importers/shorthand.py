"""In a table, a weapon often comes with its score instead of the name of a skill."""

import re

from rules.engine.importers.reader import Draft
from rules.engine.importers.shorthand import SCORE, Shorthand
from rules.engine.values.fields import Json
from rules.engine.values.text import _
from rules.engine.values.words import key

_USUAL_DAMAGE = "1d6"
_SCORED = re.compile(r"(?:^|(?<=[;,]))([^;,]*?)[ :=(]*(?<![\w-])([-+]?[0-9]{1,4}) ?%?\)? ?(?=$|[;,])")


def _finish(draft: Draft) -> None:
    for weapon in draft.sheet.get("weapons", ()):
        _give_skill(weapon, draft)
        if "damage" not in weapon:
            weapon["damage"] = _USUAL_DAMAGE
            draft.warn(
                _(
                    "{name}: no damage is given, so it deals {damage}.",
                    name=weapon["name"],
                    damage=_USUAL_DAMAGE,
                )
            )


def _give_skill(weapon: dict[str, Json], draft: Draft) -> None:
    skills, score = draft.sheet.setdefault("skills", {}), weapon.pop(SCORE, None)
    named = weapon.get("skill", "")
    if named not in skills and (scored := _SCORED.findall(named)):
        (named, figure), *others = scored
        score = int(figure) if score is None else score
        skills |= {other.strip(): int(figure) for other, figure in others if other.strip()}
    wanted = named.strip() or weapon["name"]
    skill = next((each for each in skills if key(each) == key(wanted)), wanted)
    if score is not None:
        # Two weapons may name one skill and give it two scores.
        skill = skill if skills.get(skill, score) == score else f"{skill} ({weapon['name']})"
        skills[skill] = score
    elif skill not in skills and not named and len(skills) == 1:
        (skill,) = skills
        draft.warn(_("{name}: it is taken to use “{skill}”.", name=weapon["name"], skill=skill))
    elif skill not in skills:
        skills[skill] = 0
        draft.warn(_("{name}: give its skill “{skill}” a score.", name=weapon["name"], skill=skill))
    weapon["skill"] = skill


SHORTHAND = Shorthand(attack=SCORE, finish=_finish)
