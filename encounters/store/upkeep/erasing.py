"""Deleting a lot without stopping other tables: it is hidden at once, then erased a little at a time."""

from typing import Any

from django.db.models import CASCADE, ForeignObjectRel, QuerySet
from django.utils import timezone

from encounters.models import Campaign, Encounter, Seat, Subscription, Webhook
from encounters.store.upkeep.pacing import brief_transaction

ROWS_AT_ONCE = 500


def hide_campaign(campaign: Campaign) -> None:
    """Call it with the campaign locked, and `erase` once that is committed."""
    Campaign.objects.filter(pk=campaign.pk).update(erase_at=timezone.now())
    for listeners in (Subscription, Webhook):
        listeners.objects.filter(campaign=campaign).delete()


def hide_fight(encounter: Encounter) -> Campaign:
    """Likewise. The fight moves to a hidden campaign of its own, which is returned."""
    campaign = encounter.campaign
    hidden = Campaign.objects.create(owner=campaign.owner, system=campaign.system, erase_at=timezone.now())
    Encounter.objects.filter(pk=encounter.pk).update(campaign=hidden)
    encounter.heroes.update(encounter=None)
    encounter.notes.update(encounter=None)
    encounter.notices.all().delete()
    return hidden


def erase(hidden: Campaign) -> None:
    delete_gradually(Campaign.with_hidden.filter(pk=hidden.pk).exclude(erase_at=None))


def erase_remains() -> None:
    """Of the imports and deletions that were cut short."""
    for hidden in Campaign.with_hidden.filter(erase_at__lte=timezone.now()):
        erase(hidden)


def delete_gradually(rows: QuerySet[Any]) -> None:
    """What belongs to the rows goes first, so that no transaction cascades far."""
    if not rows.exists():
        return
    fields = rows.model._meta.get_fields(include_hidden=True)
    owned = [each for each in fields if isinstance(each, ForeignObjectRel) and each.on_delete is CASCADE]
    # A seat that went before the logs would have to be struck from each of its entries.
    for relation in sorted(owned, key=lambda each: each.related_model is Seat):
        belongs = {f"{relation.field.name}__in": rows.values("pk")}
        delete_gradually(relation.field.model._base_manager.filter(**belongs))
    while keys := list(rows.order_by().values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        with brief_transaction():
            rows.model._base_manager.filter(pk__in=keys).delete()
