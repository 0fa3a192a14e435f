"""The characters that a campaign is playing with."""

from django.db.models import QuerySet

from encounters.models import Campaign, Character


def party(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.PLAYER, archived=False)


def enemies(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.ENEMY, archived=False)


def hand_over(characters: QuerySet[Character], seat_id: int | None) -> None:
    """Standing orders are their player's, and end when the character changes hands."""
    characters.exclude(seat=seat_id).update(seat=seat_id, orders={})
