"""A campaign's library of abilities."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from encounters.models import Campaign
from rules.engine.abilities.definitions import Ability, id_of
from rules.engine.abilities.library import version_of
from rules.engine.state.fighter import SheetVersion


def abilities_of(campaign: Campaign) -> list[Ability]:
    return [each.read() for each in campaign.abilities.all()]


def library_of(campaign: Campaign) -> SheetVersion | None:
    return version_of(abilities_of(campaign))


def ids_in(names: Iterable[str]) -> set[str]:
    """Those that a sheet's names can mean. A choice or a rank may follow a name in brackets."""
    return {id_of(each) for name in names for each in (name, name.partition("(")[0])}


def travelling_with(sheet: dict[str, Any], library: Iterable[Ability]) -> list[Ability]:
    """Those that a sheet names. A character brings no house rule to another table."""
    named = ids_in(sheet.get("abilities", ()))
    return [replace(each, everyone=False) for each in library if each.id in named]
