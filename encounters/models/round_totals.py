from django.db import models

from encounters.models.fights import Encounter


class Closing(models.Model):
    """A fight as one of its rounds left it. Unlike the checkpoints of undo, it is never pruned."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="closings", db_index=False)
    round = models.PositiveIntegerField()
    checkpoint = models.BinaryField()
    """The engine's checkpoint, which states its own version."""

    class Meta:
        app_label = "exports"
        constraints = [models.UniqueConstraint(fields=["encounter", "round"], name="one_closing_per_round")]

    def __str__(self) -> str:
        return f"round {self.round}"
