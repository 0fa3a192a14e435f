"""The characters that a campaign is playing with."""

import msgspec
from django.db.models import QuerySet
from msgspec.structs import replace

from encounters.models import Campaign, Character, Submission
from rules.engine.state import ammunition
from rules.engine.values.schema import Record


def party(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.PLAYER, archived=False)


def enemies(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.ENEMY, archived=False)


def hand_over(characters: QuerySet[Character], seat_id: int | None) -> None:
    """Standing orders and changes not yet accepted are their player's, and end when it changes hands."""
    Submission.objects.filter(character__in=characters.exclude(seat=seat_id)).delete()
    characters.exclude(seat=seat_id).update(seat=seat_id, orders={})


def give_sheet(character: Character, sheet: Record) -> None:
    """It is not saved yet. A weapon whose count has changed starts full."""
    if left := character.start.get("ammunition"):
        kept = ammunition.restocked(left, character.read_sheet(), sheet)
        character.start = msgspec.to_builtins(replace(character.read_start(), ammunition=kept))
    character.sheet = msgspec.to_builtins(sheet)
