"""The GM's notes and pictures. One that is shown to players is a handout."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from encounters.models.campaigns import Campaign, Character, Seat
from encounters.models.defaults import new_uid
from encounters.models.fights import Encounter
from rules.engine.values.schema import MAX_NAME_LENGTH

MAX_NOTE_LENGTH = 100_000


class Note(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, blank=True, related_name="notes")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="notes")
    uid = models.CharField(max_length=12, default=new_uid, db_index=True)
    """What players' pages call it, since the primary key would count the secret ones."""
    title = models.CharField(_("Title"), max_length=MAX_NAME_LENGTH)
    text = models.TextField(_("Text"), max_length=MAX_NOTE_LENGTH, blank=True)
    verbatim = models.BooleanField(default=False)
    """The text that a character was imported from, which is not Markdown."""
    picture = models.BinaryField(default=b"")
    for_all = models.BooleanField(_("Everyone, spectators included"), default=False)
    shared_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title


class Recipient(models.Model):
    """A player who has a note in their journal."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="recipients", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    unopened = models.BooleanField(default=False)
    """It was shown, and has yet to open on their screen."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note", "seat"], name="one_recipient_per_seat")]

    def __str__(self) -> str:
        return f"seat {self.seat_id}"
