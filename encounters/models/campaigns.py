"""A campaign, with its seats and its characters."""

from __future__ import annotations

from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from encounters.models.defaults import new_token, new_uid
from encounters.models.formats import CHARACTER, OPTIONS
from rules.engine.game import AnyGame
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.registry import GAMES

MAX_SEATS = 30


class VisibleCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet[Campaign]:
        return super().get_queryset().filter(erase_at=None)


class Campaign(models.Model):
    class OwnDice(models.TextChoices):
        NOBODY = "nobody", _("The server rolls for everyone")
        PLAYERS = "players", _("Players may type their own dice")
        EVERYONE = "everyone", _("Players and the GM type their own dice")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    system = models.CharField(_("Game"), max_length=40)
    format = models.PositiveSmallIntegerField(default=OPTIONS.version)
    options = models.JSONField(default=dict, blank=True)
    own_dice = models.CharField(_("Dice"), max_length=10, choices=OwnDice, default=OwnDice.NOBODY)
    auto_reveal = models.BooleanField(_("Reveal the declarations once all are in"), default=True)
    auto_confirm = models.BooleanField(_("Confirm automatically, for solo play"), default=False)
    secret_rolls = models.BooleanField(_("Keep the enemies’ rolls secret"), default=False)
    open_odds = models.BooleanField(_("Open odds: show players their full chances"), default=False)
    trust_players = models.BooleanField(_("Trust players with their own sheets"), default=False)
    join_token = models.CharField(max_length=40, unique=True, default=new_token)
    spectator_token = models.CharField(max_length=40, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)
    erase_at = models.DateTimeField(null=True, blank=True)
    """Set while it is being imported or deleted, which hides it. What is left of it by then is erased."""

    objects = VisibleCampaigns()
    with_hidden = models.Manager["Campaign"]()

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
    format = models.PositiveSmallIntegerField(default=CHARACTER.version)
    sheet = models.JSONField(default=dict, blank=True)
    start = models.JSONField(default=dict, blank=True)
    """The wounds and spent resources that it takes into its next fight."""
    orders = models.JSONField(default=dict, blank=True)
    """Its player's standing orders."""
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="characters")
    encounter = models.ForeignKey("Encounter", models.SET_NULL, null=True, blank=True, related_name="heroes")
    """The one fight under way that a player character is in. Drafts and free play only hold copies."""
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
