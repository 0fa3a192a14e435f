"""A campaign's maps, kept to be laid again."""

from collections.abc import Mapping
from hashlib import blake2b

import msgspec

from encounters.models import Campaign, LibraryMap, LibraryTile
from encounters.store.maps.plans import Plan
from rules.engine.values.geometry import Cell
from rules.engine.values.schema import MAX_NAME_LENGTH


def keep(campaign: Campaign, name: str, plan: Plan, tiles: Mapping[Cell, bytes], source: bytes = b"") -> None:
    """`source` is the file that it was read from. The same map again replaces its earlier copy."""
    encoded = _encoded(plan)
    digest = blake2b(source or encoded, digest_size=12).hexdigest()
    campaign.maps.filter(digest=digest).delete()
    campaign.maps.filter(plan=encoded).delete()
    kept = campaign.maps.create(name=name[:MAX_NAME_LENGTH], digest=digest, plan=encoded)
    LibraryTile.objects.bulk_create(
        LibraryTile(map=kept, column=column, row=row, webp=webp) for (column, row), webp in tiles.items()
    )


def whole(kept: LibraryMap) -> tuple[Plan, dict[Cell, bytes]]:
    plan = msgspec.json.decode(bytes(kept.plan), type=Plan)
    return plan, {(each.column, each.row): bytes(each.webp) for each in kept.tiles.all()}


def revise(campaign: Campaign, old: Plan, new: Plan) -> None:
    """A grid that is lined up once stays so."""
    campaign.maps.filter(plan=_encoded(old)).update(plan=_encoded(new))


def _encoded(plan: Plan) -> bytes:
    """Read back first, so that a width of 6 and one of 6.0 make the same bytes."""
    return msgspec.json.encode(msgspec.json.decode(msgspec.json.encode(plan), type=Plan))
