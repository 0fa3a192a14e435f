"""A fight's maps, which never change so that undo can return to one, and a campaign's library of maps."""

from django.db import models

from encounters.models.campaigns import Campaign
from encounters.models.fights import Encounter
from encounters.models.formats import MAP
from rules.engine.values.schema import MAX_NAME_LENGTH


class BattleMap(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="maps")
    key = models.CharField(max_length=12)
    """What the fight's checkpoints call it."""
    format = models.PositiveSmallIntegerField(default=MAP.version)
    plan = models.BinaryField()
    """A `Plan`, as JSON."""

    class Meta:
        app_label = "maps"
        constraints = [models.UniqueConstraint(fields=["encounter", "key"], name="one_map_per_key")]

    def __str__(self) -> str:
        return self.key


class MapTile(models.Model):
    """A square of a map's picture. Lifting some fog redraws only the tiles under it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="map_tiles", db_index=False)
    picture = models.CharField(max_length=12)
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    webp = models.BinaryField()

    class Meta:
        app_label = "maps"
        constraints = [
            models.UniqueConstraint(
                fields=["encounter", "picture", "column", "row"], name="one_tile_per_place"
            )
        ]

    def __str__(self) -> str:
        return f"{self.picture} {self.column},{self.row}"


class LibraryMap(models.Model):
    """A fight that uses it takes a copy."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    digest = models.CharField(max_length=24)
    """Of the file or the plan that it came from, so that a map is kept once."""
    format = models.PositiveSmallIntegerField(default=MAP.version)
    plan = models.BinaryField()
    """A `Plan`, as JSON."""

    class Meta:
        app_label = "maps"
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name


class LibraryTile(models.Model):
    map = models.ForeignKey(LibraryMap, models.CASCADE, related_name="tiles")
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    webp = models.BinaryField()

    class Meta:
        app_label = "maps"

    def __str__(self) -> str:
        return f"{self.column},{self.row}"
