"""A fight script gives a round as one list. Here it is cut into a plan and an answer for each slot."""

import msgspec

from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal
from rules.pegasus import equipment
from rules.pegasus.actions import Attack, PsychicAttack
from rules.pegasus.state import Fight, Slot

PASS = {"do": "pass"}


def plan(entries: list[Json]) -> Json:
    if any(_word(entry) == "psychic_attack" for entry in entries):
        return {"actions": len(entries) - 1, "psychic_attack": True, "as_written": True}
    converted = any(_word(entry) == "convert_reflex" for entry in entries)
    return {"actions": len(_deliberate(entries)) or 1} | ({"convert_reflex": True} if converted else {})


def wait(slot: Slot, entries: list[Json]) -> Json:
    """The wait that a slot has yet to make, if any."""
    entry = _entry(slot, entries)
    if isinstance(entry, dict) and "wait_for" in entry and not slot.waiting_for:
        return [{"do": "wait", "wait_for": entry["wait_for"]}]
    return []


def turn(fight: Fight, slot: Slot, entries: list[Json]) -> Json:
    if waiting := wait(slot, entries):
        return waiting
    entry = _entry(slot, entries)
    if isinstance(entry, dict):
        entry = _aimed(fight, slot, {key: value for key, value in entry.items() if key != "wait_for"})
    return [entry, *(each for each in entries if _word(each) == "run" and slot.number == 0)]


def _aimed(fight: Fight, slot: Slot, entry: dict[str, Json]) -> Json:
    """An attack as its form would give it. A script cannot pick again, so it drops whoever is out."""
    if _word(entry) not in {"attack", "psychic_attack"}:
        return entry
    try:
        action: Attack | PsychicAttack = msgspec.convert(entry, Attack | PsychicAttack)
    except msgspec.ValidationError:
        return entry
    if not (named := equipment.targets(fight, action)):
        raise Refusal(equipment.NO_TARGET)
    standing = [target.id for target in named if equipment.is_target(target)]
    if not any(fight[who].active for who in standing):
        entry = entry | {"finishing": True}
    if not standing:
        return PASS
    if isinstance(action, PsychicAttack):
        return entry
    weapon = equipment.weapon(fight[slot.who], action)
    rest = {key: value for key, value in entry.items() if key not in {"target", "targets"}}
    aim: Json = {"targets": standing} if weapon.area or len(standing) > 1 else {"target": standing[0]}
    return rest | aim | {"weapon": weapon.name}


def _word(entry: Json) -> str:
    return str(entry.get("do")) if isinstance(entry, dict) else ""


def _deliberate(entries: list[Json]) -> list[Json]:
    return [entry for entry in entries if _word(entry) not in {"convert_reflex", "run"}]


def _entry(slot: Slot, entries: list[Json]) -> Json:
    return actions[slot.number] if (actions := _deliberate(entries)) else PASS
