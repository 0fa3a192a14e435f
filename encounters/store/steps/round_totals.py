"""Keeps the state that each round ended in, for its closing totals."""

from collections.abc import Sequence

from encounters.models import Closing, Encounter
from rules.engine.play.play import FinishedStep


def record(encounter: Encounter, steps: Sequence[FinishedStep]) -> None:
    """A round closes as the next one opens. If it is undone and played again, the new ending wins."""
    closings = [
        Closing(encounter=encounter, round=step.after.round - 1, checkpoint=bytes(step.before.checkpoint))
        for step in steps
        if step.after.round > 1 and any(card.opens_round for card in step.cards)
    ]
    Closing.objects.bulk_create(
        closings, update_conflicts=True, unique_fields=["encounter", "round"], update_fields=["checkpoint"]
    )
