"""Brings rows to today's formats: a database's when it is opened, a campaign file's as they are read."""

import zlib
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F, Model

from encounters import models
from encounters.models import formats
from encounters.store import party
from rules.engine.play.upgrades import NEWER, Format
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal


@dataclass(frozen=True)
class Versioned:
    """What a model's `format` column is the version of."""

    format: Format[Json]
    columns: list[str]
    """Those that its steps may change."""
    game: str = "encounter__campaign__system"
    """The lookup of its game's id."""
    from_fight: list[str] = field(default_factory=list)
    """The columns of its `encounter` that its steps may read."""

    def changes(self, row: dict[str, Any], game: str) -> dict[str, Any]:
        """The columns that an upgrade changes, with their new values. Steps get binary JSON decoded."""
        if not self.format.steps_from(row["format"], game):
            return {}
        binary = {name for name in self.columns if isinstance(row[name], bytes | memoryview)}
        before = {name: row[name] for name in (*self.columns, *self.from_fight)}
        before |= {name: msgspec.json.decode(row[name] or b"null") for name in binary}
        after = self.format.upgrade(deepcopy(before), row["format"], game)
        changed = [name for name in self.columns if after[name] != before[name]]
        return {name: msgspec.json.encode(after[name]) if name in binary else after[name] for name in changed}


VERSIONED: dict[type[Model], Versioned] = {
    models.Campaign: Versioned(formats.OPTIONS, ["options"], "system"),
    models.Character: Versioned(formats.CHARACTER, ["sheet", "start", "orders"], "campaign__system"),
    models.CustomAbility: Versioned(formats.ABILITY, ["definition"], "campaign__system"),
    models.Encounter: Versioned(formats.POSITION, ["position"], "campaign__system"),
    models.Checkpoint: Versioned(formats.POSITION, ["position"]),
    models.LogEntry: Versioned(formats.ENTRY, ["detail", "step", "public"], from_fight=["first_step"]),
    models.BattleMap: Versioned(formats.MAP, ["plan"]),
    models.LibraryMap: Versioned(formats.MAP, ["plan"], "campaign__system"),
    models.Batch: Versioned(formats.BATCH, ["formats", "warnings"], "campaign__system"),
    models.Candidate: Versioned(formats.CHARACTER, ["sheet", "start"], "batch__campaign__system"),
    models.Simulation: Versioned(formats.SIMULATION, ["lineup", "result"]),
}
"""A `StoredSheet` is never rewritten, since its key is the digest of its bytes: see `sheets.read`.
The two sheets of a `Submission` are read the same way."""


@transaction.atomic
def upgrade_database() -> None:
    for model, versioned in VERSIONED.items():
        rows, version = model._base_manager.all(), versioned.format.version
        if rows.filter(format__gt=version).exists():
            raise Refusal(NEWER)
        older = rows.filter(format__lt=version)
        from_fight = {name: F(f"encounter__{name}") for name in versioned.from_fight}
        found = older.values("pk", "format", *versioned.columns, versioned.game, **from_fight)
        for row in found.order_by("pk").iterator(200):
            # One row that nothing can read is no reason to keep the server from starting.
            with suppress(msgspec.DecodeError, zlib.error):
                if changes := _changes(model, row):
                    rows.filter(pk=row["pk"]).update(**changes)
        older.update(format=version)
    party.release_from_drafts(models.Character.objects.all())


def _changes(model: type[Model], row: dict[str, Any]) -> dict[str, Any]:
    versioned = VERSIONED[model]
    if model is not models.Checkpoint:
        return versioned.changes(row, row[versioned.game])
    changes = versioned.changes(row | {"position": zlib.decompress(row["position"])}, row[versioned.game])
    return {name: zlib.compress(value, 1) for name, value in changes.items()}
