"""A simulation's progress and result. They are stored so that any server process can show or cancel it."""

from __future__ import annotations

from datetime import timedelta
from functools import cached_property

import msgspec
from django.db import models
from django.utils import timezone

from encounters.models.fights import Encounter
from encounters.models.formats import SIMULATION
from rules.engine.simulation.tally import Tally

SILENCE = timedelta(seconds=15)
"""A run that has given no sign for so long has lost its server."""


class Simulation(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        CAPPED = "capped"
        CANCELLED = "cancelled"
        INTERRUPTED = "interrupted"
        FAILED = "failed"

    LIVE = (State.WAITING, State.RUNNING)

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="simulations")
    format = models.PositiveSmallIntegerField(default=SIMULATION.version)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING, db_index=True)
    fights = models.PositiveIntegerField()
    """How many were asked for."""
    round = models.PositiveIntegerField()
    step = models.PositiveIntegerField()
    """Where the real fight stood."""
    lineup = models.JSONField(default=list)
    """The key, name and number of each group of enemies."""
    result = models.BinaryField(default=b"{}")
    """The `Tally` so far, as JSON."""
    progress = models.FloatField(default=0)
    heard_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "simulations"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.fights} fights"

    @property
    def live(self) -> bool:
        return self.state in self.LIVE

    @cached_property
    def tally(self) -> Tally:
        return msgspec.json.decode(bytes(self.result), type=Tally)


def live_runs() -> models.QuerySet[Simulation]:
    return Simulation.objects.filter(state__in=Simulation.LIVE)


def close_orphans() -> None:
    orphans = live_runs().filter(heard_at__lt=timezone.now() - SILENCE)
    # Reading first spares SQLite a write lock.
    if orphans.exists():
        orphans.update(state=Simulation.State.INTERRUPTED)
