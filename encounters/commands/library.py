"""Changes to a campaign's abilities, and how they reach its open fights. Each needs the campaign's lock."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias

import msgspec

from encounters.commands.pipeline import lock_fight
from encounters.models import Campaign, Encounter
from encounters.store.abilities import abilities_of, library_of
from rules.engine.abilities.checking import MAX_ABILITIES, TOO_MANY
from rules.engine.abilities.definitions import Ability
from rules.engine.abilities.library import abilities_in
from rules.engine.play import edits
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter, SheetVersion
from rules.engine.values.text import Refusal, Text

Regrant: TypeAlias = Callable[[str, list[str]], list[str]]
"""The names that a sheet should have, from its character's uid and the names that it has."""


def merge(campaign: Campaign, abilities: Iterable[Ability]) -> tuple[list[Ability], list[Ability]]:
    """Returns those added, and those left out because the library has another of that name."""
    known: dict[str, Ability] = {each.id: each for each in abilities_of(campaign)}
    added, clashing = [], []
    for ability in abilities:
        if ability.id not in known:
            known[ability.id] = ability
            added.append(ability)
        elif known[ability.id] != ability:
            clashing.append(ability)
    if len(known) > MAX_ABILITIES:
        raise Refusal(TOO_MANY)
    for ability in added:
        campaign.abilities.create(definition=msgspec.to_builtins(ability))
    if added:
        apply(campaign)
    return added, clashing


def apply(campaign: Campaign, regrant: Regrant = lambda _uid, names: names) -> None:
    """Each open fight takes the library, and the sheets that change with it, as one undoable step."""
    library = library_of(campaign)
    for pk in campaign.encounters.exclude(stage=Encounter.Stage.ENDED).values_list("pk", flat=True):
        with lock_fight(pk) as locked:
            fight = locked.play.fight
            sheets = {each.id: sheet for each in fight.present if (sheet := _regranted(each, regrant))}
            # Free play has no attacks, and a fight that starts from it is given the library then.
            held = fight.library if locked.encounter.is_free_play else library
            if sheets or abilities_in(fight.library) != abilities_in(held):
                locked.play.edit(partial(_change, held, sheets))


def _regranted(fighter: AnyFighter, regrant: Regrant) -> Any:
    names = regrant(fighter.origin, fighter.sheet.abilities)
    return (
        None if names == fighter.sheet.abilities else msgspec.structs.replace(fighter.sheet, abilities=names)
    )


def _change(library: SheetVersion | None, sheets: Mapping[str, Any], fight: AnyFight) -> Text:
    for who, sheet in sheets.items():
        fight[who].version = SheetVersion(sheet)
    return edits.change_library(fight, library)
