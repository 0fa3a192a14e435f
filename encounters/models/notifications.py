"""Who is to be told what, away from the table. All of it is secret, and none travels in a campaign file."""

from django.db import models

from encounters.models.campaigns import Campaign, Seat
from encounters.models.fights import Encounter

MAX_ADDRESS_LENGTH = 1000


class PushKey(models.Model):
    """The one key that the server signs Web Push messages with. Browsers subscribe to its public half."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "push key"


class Subscription(models.Model):
    """A browser that takes Web Push messages for a seat or, with no seat, for the GM."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="subscriptions")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    endpoint = models.CharField(max_length=MAX_ADDRESS_LENGTH)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=40)
    language = models.CharField(max_length=2)
    credential = models.CharField(max_length=64)
    """A digest of the seat's link or the GM's password. A new one ends the subscription."""

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class Webhook(models.Model):
    """The Discord channel that a campaign posts to."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    address = models.CharField(max_length=MAX_ADDRESS_LENGTH, blank=True)
    """Emptied once Discord says that it is gone, so that the GM can be told."""
    language = models.CharField(max_length=2)

    def __str__(self) -> str:
        return f"webhook {self.pk}"


class Notice(models.Model):
    """Something to tell a subscription or a webhook. It is put in words only as it is sent."""

    class Kind(models.TextChoices):
        WANTED = "wanted"
        NUDGE = "nudge"
        DECLARED = "declared"
        ROUND = "round"
        AWAITED = "awaited"

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="notices")
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, null=True, blank=True, related_name="notices"
    )
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, blank=True, related_name="notices")
    kind = models.CharField(max_length=10, choices=Kind)
    round = models.PositiveIntegerField()
    step = models.PositiveIntegerField()
    due_at = models.DateTimeField(null=True, db_index=True)
    """Put off by the process that takes it. Empty for a round that has been posted, and must not be again."""
    failures = models.PositiveSmallIntegerField(default=0)
    unsent = models.JSONField(null=True, blank=True)
    """The messages of a long post that Discord has yet to take."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind
