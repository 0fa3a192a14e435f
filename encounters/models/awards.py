from django.db import models

from encounters.models.fights import Encounter


class Award(models.Model):
    """What the party was given after a fight, so that it is not offered again. An undo deletes it."""

    EXPERIENCE, REST = "experience", "rest"

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="awards")
    step = models.PositiveIntegerField()
    """The step of free play that gave it."""
    what = models.CharField(max_length=24)
    """One of the two words above, or the key of a piece of loot."""
    amount = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.what
