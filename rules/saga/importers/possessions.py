"""A stat block's possessions: items, credits, and how many grenades or shots it carries."""

import re

from rules.engine.importers import possessions
from rules.engine.importers.reader import Draft
from rules.engine.values.gear import Possession
from rules.engine.values.words import fold, outside_brackets
from rules.saga.importers import labels
from rules.saga.importers.blocks import Block

_LABEL = re.compile(
    r"(?<![a-z])(?:possessions|equipement)\s?:\s?|(?m:^(?:possessions|equipement)\s)|\bpossessions "
)
_OTHER_MATTER = re.compile(r"(?:[a-z]+ ?:|\. [a-z]+ [a-z]+ )")
_LAST_LINE = re.compile(r"(?<![,;])\n(?!\(|[^\n:.,]{1,40},)")
_CREDITS = re.compile(r"(?:credits?|cr)")
_IN_CREDITS = re.compile(r"([0-9][0-9,. ]{0,8}) (?:credits?|cr)")
_SHOTS = re.compile(r"\b([0-9]{1,4}) (?:shots?|rounds?|arrows?|quarrels?|missiles?|grenades?|tirs?|coups?)\b")


def read_possessions(block: Block, after: int, draft: Draft) -> None:
    for possession, is_counted in possessions.entries(_listed(block, after)):
        name = fold(possession.name)
        if is_counted and _CREDITS.fullmatch(name):
            possessions.add_money(draft, "money", possession.quantity)
        elif "credit" in name and (held := _IN_CREDITS.fullmatch(fold(possession.note))):
            possessions.add_money(draft, "money", int(re.sub(r"\D", "", held[1])))
            possessions.add(draft, Possession(possession.name, possession.quantity))
        elif not _load(draft, possession, is_counted=is_counted):
            possessions.add(draft, possession)


def _listed(block: Block, after: int) -> str:
    """It ends at the next label, at prose about its owner, or with a line that nothing carries on."""
    outline = outside_brackets(block.folded)
    if not (label := _LABEL.search(outline, after)):
        return ""
    owner = re.compile(rf"(?<=[a-z)]) {re.escape(fold(block.name or '?'))} ")
    others = (labels.SECTION, labels.HIT_POINTS, _OTHER_MATTER, owner, _LAST_LINE)
    ends = (each.search(outline, label.end()) for each in others)
    return block.text[label.end() : min((each.start() for each in ends if each), default=len(outline))]


def _load(draft: Draft, possession: Possession, *, is_counted: bool) -> bool:
    """Whether it is a thrown weapon's count, which only the weapon then keeps."""
    shots, is_thrown = _SHOTS.search(fold(possession.note)), False
    for weapon in draft.sheet.get("weapons", ()):
        if possessions.alike(weapon["name"].partition(" (")[0], possession.name):
            if is_counted and weapon["range"] == "thrown" and not weapon.get("lightsaber"):
                weapon["ammunition"], is_thrown = possession.quantity, True
            elif shots and weapon["range"] != "melee":
                weapon["ammunition"] = int(shots[1])
    return is_thrown
