"""Which rows and fields a campaign file carries."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from django.conf import settings
from django.db.models import Field, ForeignKey, Model, Q, QuerySet

from encounters import models
from encounters.models import Campaign, Checkpoint, Encounter, LogEntry, new_token

AnyField: TypeAlias = "Field[Any, Any]"
Row: TypeAlias = dict[str, Any]
"""Values by field name. A foreign key is the other row's number in its table, counted from 1."""

CARRIED: list[type[Model]] = [
    models.Campaign,
    models.Seat,
    models.Encounter,
    models.Character,
    models.CustomAbility,
    models.Portrait,
    models.StoredSheet,
    models.Checkpoint,
    models.Closing,
    models.LogEntry,
    models.Visit,
    models.BattleMap,
    models.MapTile,
    models.LibraryMap,
    models.LibraryTile,
    models.Note,
    models.Recipient,
    models.Award,
    models.Submission,
]
"""Each after those that it cannot do without. The GM can read all that is carried."""

LEFT_OUT: list[type[Model]] = [
    models.Receipt,
    models.Batch,
    models.Candidate,
    models.Simulation,
    models.PushKey,
    models.Subscription,
    models.Webhook,
    models.Notice,
]
"""They are secret, mean nothing on another server, or can be computed again."""

# What open pages have been sent, by seat id. No page is open on a fight that has just been imported.
_STARTED_AFRESH = {(Encounter, "epoch"), (Encounter, "streams"), (Encounter, "languages")}
_OF_THIS_SERVER = {(Campaign, "erase_at")}
_MANY_SMALL_ROWS = (LogEntry, Checkpoint)


@dataclass(frozen=True)
class Table:
    model: type[Model]
    values: list[AnyField]
    links: dict[str, type[Model]]
    """The foreign keys to carried models."""
    owners: list[str]
    """The foreign keys to an account, which become the importer's."""

    @property
    def label(self) -> str:
        return self.model._meta.label_lower

    @property
    def batch(self) -> int:
        """How many rows to hold in memory at once. Any binary field may be a large picture."""
        heavy = any(field.get_internal_type() == "BinaryField" for field in self.values)
        return 1 if heavy and self.model not in _MANY_SMALL_ROWS else 200

    def field(self, name: str) -> AnyField:
        return next(field for field in self.model._meta.concrete_fields if field.name == name)


def carried() -> list[Table]:
    return [_table(model) for model in CARRIED]


def rows_of(campaign: Campaign, tables: list[Table]) -> dict[type[Model], QuerySet[Any]]:
    rows: dict[type[Model], QuerySet[Any]] = {Campaign: Campaign.objects.filter(pk=campaign.pk)}
    for table in tables[1:]:
        links = [name for name, target in table.links.items() if target in rows]
        required = [name for name in links if not table.field(name).null]
        belongs = Q(pk__in=[])
        for name in required[:1] or links:
            belongs |= Q(**{f"{name}__in": rows[table.links[name]].values("pk")})
        rows[table.model] = table.model._base_manager.filter(belongs).order_by("pk")
    # The file goes to the GM, who may not read what players whisper to each other.
    rows[LogEntry] = rows[LogEntry].filter(for_gm=True)
    return rows


def _table(model: type[Model]) -> Table:
    keys = [field for field in model._meta.concrete_fields if isinstance(field, ForeignKey)]
    values = [field for field in model._meta.concrete_fields if not (field.is_relation or _is_renewed(field))]
    return Table(
        model,
        values,
        {key.name: key.related_model for key in keys if key.related_model in CARRIED},
        [key.name for key in keys if key.related_model._meta.label == settings.AUTH_USER_MODEL],
    )


def _is_renewed(field: AnyField) -> bool:
    """Ids, the secrets of links and names that must be unique on a server are made anew by an import."""
    is_generated = field.default is new_token or (field.unique and callable(field.default))
    return field.primary_key or is_generated or (field.model, field.name) in _STARTED_AFRESH | _OF_THIS_SERVER
