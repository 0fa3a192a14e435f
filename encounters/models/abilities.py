"""The abilities and house rules that a GM has written for a campaign."""

import msgspec
from django.db import models

from encounters.models.campaigns import Campaign
from encounters.models.formats import ABILITY
from rules.engine.abilities.definitions import Ability


class CustomAbility(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="abilities")
    format = models.PositiveSmallIntegerField(default=ABILITY.version)
    definition = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.definition.get("name", ""))

    def read(self) -> Ability:
        return msgspec.convert(self.definition, Ability)
