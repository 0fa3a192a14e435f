"""A fight or a campaign's free play, and what undo needs of its past."""

from __future__ import annotations

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from encounters.models.campaigns import Campaign
from encounters.models.defaults import new_uid
from encounters.models.formats import CHARACTER, POSITION
from rules.engine.values.schema import MAX_NAME_LENGTH


class Encounter(models.Model):
    class Stage(models.TextChoices):
        SETUP = "setup", _("Draft")
        RUNNING = "running", _("In progress")
        PAUSED = "paused", _("Paused")
        ENDED = "ended", _("Ended")
        FREE = "free", _("Free play")
        """The table between fights. A campaign has one, which stays in this stage."""

    UNDER_WAY = (Stage.RUNNING, Stage.PAUSED)
    OPEN = (Stage.SETUP, Stage.FREE, *UNDER_WAY)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.SETUP)
    format = models.PositiveSmallIntegerField(default=POSITION.version)
    position = models.BinaryField()
    """The engine's `Position`, as JSON."""
    round = models.PositiveIntegerField(default=0)
    first_step = models.PositiveIntegerField(default=0)
    """Undo goes back no further."""
    entry_count = models.PositiveIntegerField(default=0)
    awaited = models.JSONField(default=dict, blank=True)
    """For each fighter that the table waits on: the prompt's key, and since when in Unix time."""
    party = models.JSONField(default=dict, blank=True)
    """In a draft or in free play: a digest of each player character, as it was when last copied here."""
    epoch = models.CharField(max_length=12, default=new_uid)
    """Renewed when push numbers may repeat, as after a restore."""
    streams = models.BinaryField(default=b"{}")
    """Each audience's push number, and a digest of each part last pushed to it."""
    languages = models.JSONField(default=list, blank=True)
    """Those that someone has watched this fight in. Pushes are rendered in no other."""
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(stage="free"), name="one_free_play_per_campaign"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_free_play(self) -> bool:
        return self.stage == self.Stage.FREE

    @property
    def title(self) -> str:
        return self.campaign.name if self.is_free_play else self.name


class StoredSheet(models.Model):
    """A version of a sheet that a fight's checkpoints point to."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="sheets")
    key = models.CharField(max_length=24)
    format = models.PositiveSmallIntegerField(default=CHARACTER.version)
    sheet = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "key"], name="one_sheet_per_key")]

    def __str__(self) -> str:
        return self.key


class Checkpoint(models.Model):
    """Where undoing a step returns to."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="checkpoints", db_index=False)
    step = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=POSITION.version)
    position = models.BinaryField()
    """The engine's `Position`, as compressed JSON."""
    deliberate = models.BooleanField()
    edit = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "step"], name="one_checkpoint_per_step")]

    def __str__(self) -> str:
        return f"step {self.step}"


class Receipt(models.Model):
    """A command that has been carried out, so that a repeat of it changes nothing."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="receipts", db_index=False)
    command = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "command"], name="one_receipt_per_command")
        ]

    def __str__(self) -> str:
        return self.command
