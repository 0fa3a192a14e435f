"""What a Foundry actor wears. Foundry works its totals out on loading, so the stored ones are stale."""

from rules.anima.importers.nodes import Node
from rules.anima.terms import DAMAGE_TYPES
from rules.engine.importers.reader import Draft

_HEAD = {"head", "openhelmet", "closedhelmet", "open_helmet", "closed_helmet"}
_FURTHER_LAYER = -20


def read_armour(system: Node, armours: list[Node], draft: Draft) -> None:
    worn = [each for each in armours if each["equipped"].flag]
    body = [each for each in worn if each["localization"].word not in _HEAD]
    draft.sheet["armour"] = {kind: _layered(body, kind) for kind in DAMAGE_TYPES}
    if fortitude := max((each["integrity"].number or 0 for each in body), default=0):
        draft.sheet["armour_fortitude"] = fortitude
    skill = system["combat.wearArmor"].score or 0
    required = sum(max(0, (each["wearArmorRequirement"].score or 0) - _quality(each)) for each in worn)
    draft.sheet |= {"wear_armour": skill, "armour_requirement": required}
    special = system["general.modifiers.naturalPenalty.special"].number or 0
    if penalty := _natural_penalty(body, spare=max(0, skill - required)) + special:
        draft.sheet["initiative"] = draft.sheet.get("initiative", 0) + penalty


def _quality(piece: Node) -> int:
    return piece["quality"].number or 0


def _layered(body: list[Node], kind: str) -> int:
    """The best layer counts whole, and the others together for half."""
    layers = sorted(max(0, (each[kind].number or 0) + each.grade * (kind != "energy")) for each in body)
    return sum(layers[:-1]) // 2 + sum(layers[-1:])


def _natural_penalty(body: list[Node], spare: int) -> int:
    """Wear Armour to `spare` makes up for the pieces' own penalties, and not for wearing several."""
    own = sum(min(0, (each["naturalPenalty"].score or 0) + _quality(each)) for each in body)
    layers = sum(each["type"].word != "natural" for each in body)
    return min(0, own + spare) + _FURTHER_LAYER * max(0, layers - 1)
