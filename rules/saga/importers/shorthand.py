"""In a table, figures and weapons may be written as in a stat block."""

import re
from contextlib import suppress

from rules.engine.importers.reader import Draft
from rules.engine.importers.shorthand import Shorthand
from rules.engine.values.dice import read_formula
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal
from rules.engine.values.words import fold, tidy
from rules.saga.importers import labels
from rules.saga.importers.attacks import chains_of
from rules.saga.importers.damage import read_damage
from rules.saga.importers.feats import tidy_feats
from rules.saga.importers.traits import SPEED, squares
from rules.saga.importers.weapons import Attack, class_guessed, is_melee, traits_of

_DEFENCE = re.compile(r"\bdef(?:en[sc]es?)?\b\.?(?: de\b)?|[:.]")
_LISTS = {
    **dict.fromkeys(
        ["feat", "don", "talent", "force power", "pouvoir de force", "pouvoir de la force"], "abilities"
    ),
    "competence": "skills",
}


def _figure(header: str) -> str | None:
    words = " ".join(_DEFENCE.sub(" ", fold(header)).split())
    if re.search(rf"\b(?:{labels.FIGURES['printed.flat_footed']})\b", words):
        return "printed.flat_footed"
    return next((path for path, label in labels.FIGURES.items() if re.fullmatch(label, words)), None)


def _speed(cell: str) -> str:
    speed = SPEED.fullmatch(fold(cell).removesuffix("."))
    return str(squares(speed)) if speed else cell


def _finish(draft: Draft) -> None:
    tidy_feats(draft)
    for weapon in draft.sheet.get("weapons", ()):
        _complete(weapon, draft)


def _complete(weapon: dict[str, Json], draft: Draft) -> None:
    _take_whole_line(weapon, draft)
    name, printed, reach = weapon["name"], weapon.get("damage", ""), weapon.get("range")
    damage = read_damage(name, printed, draft)
    annotated = damage and not _is_formula(printed)
    if damage and annotated:
        weapon["damage"] = damage.formula
    if annotated or not reach:
        traits = traits_of(
            Attack(name, [], printed, reach == "melee" if reach else is_melee(name)), damage, draft
        )
        if not reach:
            draft.warn(class_guessed(name, traits["range"]))
        weapon |= {trait: value for trait, value in traits.items() if value != "melee"} | weapon
    # Beside a total to hit, the damage is a total too.
    if damage and "printed_attack" in weapon and "printed_damage" not in weapon:
        weapon |= {"printed_damage": weapon["damage"], "damage": damage.dice}


def _take_whole_line(weapon: dict[str, Json], draft: Draft) -> None:
    """A cell such as "Blaster rifle +5 (3d8+2)"."""
    if re.search(r"[0-9] ?\(", weapon["name"]):
        match list(chains_of(weapon["name"], True, Draft(draft.name))):
            case [[attack]] if attack.damage:
                given = {"printed_attack": attack.bonuses[0], "damage": attack.damage} | weapon
                weapon |= given | {"name": tidy(attack.name)}


def _is_formula(text: str) -> bool:
    with suppress(Refusal):
        return bool(read_formula(text))
    return False


SHORTHAND = Shorthand(
    attack="printed_attack", figure=_figure, cells={"speed": _speed}, finish=_finish, headers=_LISTS
)
