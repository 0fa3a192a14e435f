from django.db import models

from encounters.models.campaigns import Character, Seat
from encounters.models.defaults import new_uid
from encounters.models.formats import CHARACTER
from rules.engine.values.schema import MAX_NAME_LENGTH

MAX_REPLY_LENGTH = 500


class Submission(models.Model):
    """A player's changes to their character, or a new one, until the GM accepts it. Only they two see it."""

    class State(models.TextChoices):
        DRAFT = "draft"
        PENDING = "pending"
        DECLINED = "declined"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="submissions")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="submissions"
    )
    uid = models.CharField(max_length=12, default=new_uid)
    """That of its character, or the one that a new character will have."""
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    """Empty if it does not change."""
    format = models.PositiveSmallIntegerField(default=CHARACTER.version)
    before = models.BinaryField()
    """The sheet that was changed, as JSON. Like a fight's copy, each is upgraded when it is read."""
    after = models.BinaryField()
    picture = models.BinaryField(default=b"")
    removes_portrait = models.BooleanField(default=False)
    source = models.TextField(blank=True)
    """The text that a new character was imported from."""
    warnings = models.TextField(blank=True)
    """Those of that import, one on each line."""
    reply = models.CharField(max_length=MAX_REPLY_LENGTH, blank=True)
    """Why the GM declined it."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["seat", "uid"], name="one_submission_per_character")]

    def __str__(self) -> str:
        return self.name or str(self.character)
