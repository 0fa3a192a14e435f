"""Attack lines that say "with Rapid Shot": dropped if the rules rebuild them, and else marked."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from msgspec.structs import replace

from rules.engine.abilities.modifiers import in_hand
from rules.engine.importers.reader import Draft
from rules.engine.values.cards import sum_of
from rules.engine.values.dice import read_formula
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _
from rules.engine.values.validation import convert
from rules.saga import equipment, names
from rules.saga.actions import Attack, Charge, FullAttack, Strike
from rules.saga.importers.feats import PLAYED, meanings
from rules.saga.sheet import Sheet
from rules.saga.state import Fight

Alone: TypeAlias = Callable[[Sheet], Fight]
"""A fight with one fresh fighter in it, to try the rules on."""

_FOOTNOTE = re.compile(r"(?:includ\w+|assum\w+|with) ([0-9]{1,2}) points? of power attack")
_ADVANCED = re.compile(r"(?i)vibro|force pike|electro")


def included_in(manner: str) -> list[str]:
    """The abilities in a line's "with Rapid Shot and Deadeye". A full attack's are in its modifiers."""
    found = (each for part in re.split(r"(?i),|\b(?:and|et)\b", manner) for each in meanings(part.strip()))
    played = (each for each in found if each.id in PLAYED and PLAYED[each.id].modifiers)
    return [
        names.write(each.name, "", abs(each.times or 1))
        for each in played
        if "volley" not in PLAYED[each.id].traits
    ]


def settle_lines(text: str, draft: Draft, alone: Alone) -> None:
    weapons: list[Json] = draft.sheet.get("weapons", [])
    if any(
        names.choice_id(names.read(each).choice) == "advanced" for each in draft.sheet.get("abilities", ())
    ):
        for weapon in (
            each for each in weapons if each["range"] == "melee" and _ADVANCED.search(each["name"])
        ):
            weapon["group"] = "advanced"
    with suppress(Refusal):
        _drop_rebuilt(draft, convert(draft.sheet, Sheet, strict=False), alone)
    if footnote := _FOOTNOTE.search(text):
        included = f"Power Attack ({footnote[1]})"
        draft.warn(_("Its melee attacks are taken to include {option}.", option=included))
        for weapon in (each for each in draft.sheet.get("weapons", ()) if each["range"] == "melee"):
            others = [each for each in weapon.get("includes", ()) if names.read(each).id != "power_attack"]
            weapon["includes"] = [*others, included]


def _drop_rebuilt(draft: Draft, sheet: Sheet, alone: Alone) -> None:
    plain = {
        each.name: found
        for each in sheet.weapons
        if each.includes and (found := _plain(sheet, each.name, alone))
    }
    routines = [[(each.weapon, each.modifier) for each in sheet.lines(number)] for number in sheet.routines]
    kept = [
        lines
        for lines in routines
        if (bare := [(plain.get(name, name), modifier) for name, modifier in lines]) == lines
        or bare not in routines
        if not _is_volley(sheet, bare, alone)
    ]
    needed = {name for lines in kept for name, _modifier in lines}
    draft.sheet["weapons"] = [
        each for each in draft.sheet["weapons"] if each["name"] in needed or each["name"] not in plain
    ]
    if kept != routines:
        draft.sheet["full_attack"] = [
            {"weapon": name, "modifier": modifier} | ({"routine": number} if number > 1 else {})
            for number, lines in enumerate(kept, 1)
            for name, modifier in lines
        ]


def _plain(sheet: Sheet, name: str, alone: Alone) -> str | None:
    """The weapon that has this one's figures when it uses what this one includes."""
    marked = next(each for each in sheet.weapons if each.name == name)
    wanted = {names.read(text).id for text in marked.includes}
    dice, constant = read_formula(marked.printed_damage)
    for weapon in sheet.weapons:
        if (
            weapon.includes
            or not name.lower().startswith(f"{weapon.name.lower()} (")
            or weapon.spreads != marked.spreads
        ):
            continue
        gap = (weapon.printed_attack or 0) - (marked.printed_attack or 0)
        using = [f"{text} ({gap})" if text == "Power Attack" else text for text in marked.includes]
        action = (Charge if "powerful_charge" in wanted else Attack)(
            target="", weapon=weapon.name, using=using
        )
        if _figures(sheet, action, wanted, alone) == (marked.printed_attack, dice, constant):
            return weapon.name
    return None


def _is_volley(sheet: Sheet, lines: list[tuple[str, int]], alone: Alone) -> bool:
    """Whether Double Attack or Triple Attack gives this full attack."""
    (name, modifier), option = lines[0], {2: "double_attack", 3: "triple_attack"}.get(len(lines))
    if option is None or len(set(lines)) > 1 or not modifier:
        return False
    printed = next(each.printed_attack for each in sheet.weapons if each.name == name) or 0
    action = FullAttack(target="", weapon=name, using=[option])
    return _figures(sheet, action, {option, "multiattack_proficiency"}, alone)[0] == printed + modifier


def _figures(sheet: Sheet, action: Strike, wanted: set[str], alone: Alone) -> tuple[int, object, int]:
    """With no ability but those `wanted`, and those that change their penalty."""
    counted = wanted | {"trigger_work", "controlled_burst"}
    fight = alone(
        replace(sheet, abilities=[each for each in sheet.abilities if names.read(each).id in counted])
    )
    fighter = fight[""]
    fighter.status.aiming = True
    held = equipment.in_hand(fight, fighter, action, 0 if isinstance(action, FullAttack) else None)
    with in_hand(fight, held):
        dice, parts, _remarks = equipment.damage_now(fight, fighter)
        return (
            sum_of(equipment.attack_modifiers(fight, fighter, held.details.weapon, action)),
            dice,
            sum_of(parts),
        )
