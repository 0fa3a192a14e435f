"""What a server stores: campaigns with their seats and characters, and each fight with its history."""

from __future__ import annotations

import secrets
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules.engine.game import AnyGame
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.registry import GAMES

MOST_SEATS = 30

FORMAT = 1
"""The version of the JSON inside a row. Changing that JSON takes a new version and a data migration."""


def new_token() -> str:
    """A secret for a link."""
    return secrets.token_urlsafe(18)


def new_uid() -> str:
    """A name that pages may show. Being random, it tells nothing of how many there are."""
    return secrets.token_hex(6)


class Campaign(models.Model):
    class OwnDice(models.TextChoices):
        NOBODY = "nobody", _("The server rolls for everyone")
        PLAYERS = "players", _("Players may type their own dice")
        EVERYONE = "everyone", _("Players and the GM type their own dice")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    system = models.CharField(_("Game"), max_length=40)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    options = models.JSONField(default=dict, blank=True)
    own_dice = models.CharField(_("Dice"), max_length=10, choices=OwnDice, default=OwnDice.NOBODY)
    auto_reveal = models.BooleanField(_("Reveal the declarations once all are in"), default=True)
    auto_confirm = models.BooleanField(_("Confirm automatically, for solo play"), default=False)
    secret_rolls = models.BooleanField(_("Keep the enemies’ rolls secret"), default=False)
    open_odds = models.BooleanField(_("Open odds: show players their full chances"), default=False)
    join_token = models.CharField(max_length=40, unique=True, default=new_token)
    spectator_token = models.CharField(max_length=40, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> AnyGame:
        return GAMES[self.system]

    def read_options(self) -> Any:
        return msgspec.convert(self.options, self.game.options_type)


class Seat(models.Model):
    """A player. It has no account: whoever holds its token sits in it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    name = models.CharField(_("Name"), max_length=40)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    away = models.BooleanField(default=False)
    own_dice = models.BooleanField(default=True)
    seen_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Character(models.Model):
    class Kind(models.TextChoices):
        PLAYER = "player", _("Player character")
        ENEMY = "enemy", _("Enemy template")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    uid = models.CharField(max_length=12, default=new_uid)
    """A player character's id in every fight, and the origin of a template's copies."""
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    kind = models.CharField(_("Kind"), max_length=10, choices=Kind, default=Kind.PLAYER)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    sheet = models.JSONField(default=dict, blank=True)
    start = models.JSONField(default=dict, blank=True)
    """The wounds and spent resources that it takes into its next fight."""
    orders = models.JSONField(default=dict, blank=True)
    """Its player's standing orders."""
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="characters")
    encounter = models.ForeignKey("Encounter", models.SET_NULL, null=True, blank=True, related_name="heroes")
    """The one open fight that a player character is in."""
    archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="one_character_per_uid")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_player(self) -> bool:
        return self.kind == self.Kind.PLAYER

    def read_sheet(self) -> Any:
        return msgspec.convert(self.sheet, self.campaign.game.sheet_type)

    def read_start(self) -> Any:
        return msgspec.convert(self.start, self.campaign.game.start_type)


class Encounter(models.Model):
    class Stage(models.TextChoices):
        SETUP = "setup", _("Being set up")
        RUNNING = "running", _("In progress")
        ENDED = "ended", _("Ended")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.SETUP)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    position = models.BinaryField()
    """The engine's `Position`, as JSON."""
    round = models.PositiveIntegerField(default=0)
    first_step = models.PositiveIntegerField(default=0)
    """Undo goes back no further."""
    entry_count = models.PositiveIntegerField(default=0)
    awaited = models.JSONField(default=dict, blank=True)
    """For each fighter that the table waits on: the prompt's key, and since when in Unix time."""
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

    def __str__(self) -> str:
        return self.name


class StoredSheet(models.Model):
    """A version of a sheet that a fight's checkpoints point to."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="sheets")
    key = models.CharField(max_length=24)
    sheet = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "key"], name="one_sheet_per_key")]

    def __str__(self) -> str:
        return self.key


class Checkpoint(models.Model):
    """Where undoing a step returns to."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="checkpoints", db_index=False)
    step = models.PositiveIntegerField()
    position = models.BinaryField()
    """The engine's `Position`, as compressed JSON."""
    deliberate = models.BooleanField()
    edit = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "step"], name="one_checkpoint_per_step")]

    def __str__(self) -> str:
        return f"step {self.step}"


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
