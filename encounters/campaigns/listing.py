"""Fights and campaigns as the GM's pages list them."""

from itertools import chain, count

from django.db.models import QuerySet

from encounters.models import Campaign, Encounter
from encounters.text.pages import say
from rules.engine.values.phrases import round_name
from rules.engine.values.schema import MAX_NAME_LENGTH


def listed(fights: QuerySet[Encounter]) -> list[tuple[Encounter, str]]:
    """Each fight, the latest played first, with its round in its game's own word."""
    light = fights.select_related("campaign").defer("position", "streams").order_by("-updated_at")
    return [(each, say(each.campaign.game, round_name(each.round)) if each.round else "") for each in light]


def unused_name(owner_id: int, name: str) -> str:
    """Numbered if need be, so that a GM can tell their campaigns apart."""
    taken = set(Campaign.objects.filter(owner=owner_id).values_list("name", flat=True))
    numbered = (name[: MAX_NAME_LENGTH - len(f" ({n})")] + f" ({n})" for n in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
