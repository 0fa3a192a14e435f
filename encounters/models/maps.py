"""A fight's maps. No row ever changes, so undo can return to an earlier map."""

from django.db import models

from encounters.models.fights import Encounter
from encounters.models.formats import MAP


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
