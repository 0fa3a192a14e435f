"""Where portraits are served, found for a whole cast in one query."""

from collections.abc import Collection

from django.urls import reverse

from encounters.portraits.models import Portrait
from rules.engine.fight import AnyFight, AnyFighter


def origin_of(fighter: AnyFighter) -> str:
    return fighter.origin or fighter.id


def of_characters(campaign_id: int, uids: Collection[str]) -> dict[str, str]:
    portraits = Portrait.objects.filter(character__campaign=campaign_id, character__uid__in=uids)
    return {
        uid: reverse("portrait", args=[campaign_id, digest])
        for uid, digest in portraits.values_list("character__uid", "digest")
    }


def of_fighters(campaign_id: int, fight: AnyFight) -> dict[str, str]:
    origins = {each.id: origin_of(each) for each in fight.fighters.values()}
    found = of_characters(campaign_id, set(origins.values()))
    return {who: found[uid] for who, uid in origins.items() if uid in found}
