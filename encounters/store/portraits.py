"""Where portraits are served, found for a whole cast in one query."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from django.urls import reverse

from encounters.models import Portrait
from rules.engine.state.fight import AnyFight
from rules.engine.state.fighter import AnyFighter


def origin_of(fighter: AnyFighter) -> str:
    return fighter.origin or fighter.id


def of_characters(campaign_id: int, uids: Collection[str]) -> dict[str, str]:
    portraits = Portrait.objects.filter(character__campaign=campaign_id, character__uid__in=uids)
    return {
        uid: _address(campaign_id, digest)
        for uid, digest in portraits.values_list("character__uid", "digest")
    }


def of_fighters(campaign_id: int, digests: Mapping[str, str], fight: AnyFight) -> dict[str, str]:
    """`digests` holds those of the campaign's portraits, by character."""
    origins = {each.id: origin_of(each) for each in fight.fighters.values()}
    found = {uid: _address(campaign_id, digests[uid]) for uid in digests.keys() & origins.values()}
    return {who: found[uid] for who, uid in origins.items() if uid in found}


@lru_cache(maxsize=5000)
def _address(campaign_id: int, digest: str) -> str:
    return reverse("portrait", args=[campaign_id, digest])
