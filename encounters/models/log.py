"""A fight's log, and how far each player has read it."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from encounters.models.campaigns import Seat
from encounters.models.defaults import new_uid
from encounters.models.fights import Encounter
from encounters.models.formats import ENTRY


class LogEntry(models.Model):
    class Kind(models.TextChoices):
        CARD = "card"
        NARRATION = "narration"
        CHAT = "chat"
        ROLL = "roll"

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    uid = models.CharField(max_length=12, default=new_uid, db_index=True)
    kind = models.CharField(max_length=10, choices=Kind)
    round = models.PositiveIntegerField()
    step = models.PositiveIntegerField(null=True, blank=True)
    words = models.TextField(blank=True)
    format = models.PositiveSmallIntegerField(default=ENTRY.version)
    detail = models.BinaryField(default=b"")
    """A card with its cast, or a roll, as JSON."""
    public = models.BooleanField(default=True)
    for_gm = models.BooleanField(default=True)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    author_name = models.CharField(max_length=40, blank=True)
    """Empty for the GM."""
    recipient = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    recipient_name = models.CharField(max_length=40, blank=True)
    undone = models.BooleanField(default=False)
    edited = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "number"], name="one_entry_per_number")]
        indexes = [models.Index(fields=["encounter", "step"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Visit(models.Model):
    """How far a player had read a fight's log when they last left it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="visits", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    last_entry = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "seat"], name="one_visit_per_seat")]

    def __str__(self) -> str:
        return f"up to entry {self.last_entry}"
