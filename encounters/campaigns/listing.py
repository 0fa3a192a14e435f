"""Fights as the dashboard and a campaign's page list them."""

from django.db.models import QuerySet

from encounters.models import Encounter
from encounters.words.pages import say
from rules.engine.phrases import round_name


def listed(fights: QuerySet[Encounter]) -> list[tuple[Encounter, str]]:
    """Each fight, the latest played first, with its round in its game's own word."""
    light = fights.select_related("campaign").defer("position", "streams").order_by("-updated_at")
    return [(each, say(each.campaign.game, round_name(each.round)) if each.round else "") for each in light]
