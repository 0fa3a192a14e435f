"""Makes a new campaign from a campaign file, whole or not at all.

One transaction would stop every other table of an SQLite server. So the campaign is stored in many, and is
hidden until it is whole.
"""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import IO, Any

from django.db import DataError, Error, IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone

from encounters.access import GM, SPECTATOR, Viewer
from encounters.archives import positions
from encounters.archives.checking import check
from encounters.archives.reading import Archive, located
from encounters.archives.tables import Row, Table
from encounters.campaigns.listing import unused_name
from encounters.models import Campaign, Checkpoint, Encounter, LogEntry, Seat
from encounters.screens import parts
from encounters.screens.rendering import Renderer
from encounters.store import party, seat_names
from encounters.store.loaded import LoadedFight
from encounters.store.upkeep import erasing
from encounters.store.upkeep.pacing import brief_transaction
from rules.engine.values.text import Refusal, _

ROWS_AT_ONCE = 200
BYTES_AT_ONCE = 2**20
TIME_ALLOWED = timedelta(hours=6)
"""After this, an import is taken to have been cut short, and its rows are erased."""


def unpack(file: IO[bytes], owner_id: int) -> Campaign:
    archive = Archive(file)
    check(archive)
    storer = _Storer(archive, owner_id)
    try:
        campaign = storer.store()
        seat_names.mend(campaign.seats.all(), LogEntry.objects.filter(encounter__campaign=campaign))
        party.release_from_drafts(campaign.characters.all())
        _show_fights(campaign, next(table for table in archive.tables if table.model is Encounter))
        _reveal(campaign)
    except (IntegrityError, DataError) as error:
        raise Refusal(
            _("The records in this file contradict each other: {cause}", cause=str(error))
        ) from error
    finally:
        storer.erase_unless_revealed()
    return campaign


@transaction.atomic
def _reveal(campaign: Campaign) -> None:
    campaign.name, campaign.erase_at = unused_name(campaign.owner_id, campaign.name), None
    # With a margin, so that it cannot be taken for remains at this very moment.
    in_time = Campaign.with_hidden.filter(pk=campaign.pk, erase_at__gt=timezone.now() + timedelta(minutes=1))
    if not in_time.update(name=campaign.name, erase_at=None):
        raise Refusal(_("The import was interrupted for too long. Try it again."))


def _batches(rows: Iterable[Model]) -> Iterator[list[Model]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) for value in vars(row).values() if isinstance(value, bytes | str))
        if len(batch) >= ROWS_AT_ONCE or size >= BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Storer:
    def __init__(self, archive: Archive, owner_id: int) -> None:
        self.archive, self.owner_id = archive, owner_id
        self.keys: dict[type[Model], dict[int, Any]] = {}
        """For each table that is stored, the primary key of each row of the file."""
        self.late: list[tuple[Table, int, str, int]] = []
        """The links to rows that were yet to be stored."""

    def store(self) -> Campaign:
        for table in self.archive.tables:
            rows, keys = enumerate(self.archive.rows(table), 1), list[Any]()
            for batch in _batches(self._instance(table, *each) for each in rows):
                with brief_transaction():
                    keys += [each.pk for each in table.model._base_manager.bulk_create(batch)]
            self.keys[table.model] = dict(enumerate(keys, 1))
        for table, number, name, other in self.late:
            stored = table.model._base_manager.filter(pk=self.keys[table.model][number])
            stored.update(**{name: self.keys[table.links[name]][other]})
        return Campaign.with_hidden.get(pk=self.keys[Campaign][1])

    def erase_unless_revealed(self) -> None:
        # If the database is out of reach, housekeeping does it later.
        with suppress(Error):
            for campaign in Campaign.with_hidden.filter(pk__in=self.keys.get(Campaign, {}).values()):
                erasing.erase(campaign)

    def _instance(self, table: Table, number: int, row: Row) -> Model:
        links = dict.fromkeys(table.owners, self.owner_id)
        for name, target in table.links.items():
            if (other := row.pop(name)) and target in self.keys:
                links[name] = self.keys[target][other]
            elif other:
                self.late.append((table, number, name, other))
        if table.model is Campaign:
            row["erase_at"] = timezone.now() + TIME_ALLOWED
        if table.model in positions.HOLDERS:
            row["position"] = positions.reseat(row["position"], self.keys[Seat])
        if table.model is Checkpoint:
            row["position"] = zlib.compress(row["position"], 1)
        return table.model(**row, **{table.field(name).attname: key for name, key in links.items()})


def _show_fights(campaign: Campaign, table: Table) -> None:
    """Draw every screen once, so that no fight is imported that its own page would fail on."""
    viewers = [GM, SPECTATOR, *(Viewer("play", seat) for seat in campaign.seats.all())]
    for number, encounter in enumerate(campaign.encounters.order_by("pk"), 1):
        with located(table, number):
            snapshot = LoadedFight(encounter).snapshot()
            for viewer in [GM] if encounter.stage == Encounter.Stage.ENDED else viewers:
                Renderer(encounter, viewer.role).page(parts.own_parts(snapshot, viewer))
