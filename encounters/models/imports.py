"""An import between its reading and its saving, so that a long one can be corrected page by page."""

from typing import Any

import msgspec
from django.db import models
from django.utils import timezone

from encounters.models.campaigns import Campaign, Character
from encounters.models.defaults import new_uid
from encounters.models.formats import BATCH, CHARACTER
from rules.engine.values.schema import MAX_NAME_LENGTH
from rules.engine.values.text import Text


def read_texts(stored: Any) -> list[Text]:
    return msgspec.convert(stored, list[Text])


class Batch(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    uid = models.CharField(max_length=12, default=new_uid, unique=True)
    format = models.PositiveSmallIntegerField(default=BATCH.version)
    formats = models.JSONField(default=list)
    warnings = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "imports"
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.uid


class Candidate(models.Model):
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="candidates")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    kind = models.CharField(max_length=10, choices=Character.Kind, blank=True)
    """Empty unless the file said."""
    format = models.PositiveSmallIntegerField(default=CHARACTER.version)
    sheet = models.JSONField()
    start = models.JSONField()
    abilities = models.JSONField(default=list)
    """The definitions that came with it."""
    portrait = models.BinaryField(default=b"")
    source = models.TextField(blank=True, default="")
    warnings = models.JSONField()
    to_check = models.BooleanField()
    """It has warnings, and the GM has not been through its sheet."""
    left_out = models.BooleanField(default=False)

    class Meta:
        app_label = "imports"
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
