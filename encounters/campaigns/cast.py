"""The characters that a campaign is playing with."""

from django.db.models import QuerySet

from encounters.models import Campaign, Character


def party(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.PLAYER, archived=False)


def enemies(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.ENEMY, archived=False)
