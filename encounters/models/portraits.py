from hashlib import sha256
from typing import Self

from django.db import models

from encounters.models.campaigns import Character


class Portrait(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="portraits", db_index=False)
    digest = models.CharField(max_length=24, db_index=True)
    """Its name in addresses. It tells nothing of the character, and changes with the picture."""
    image = models.BinaryField()
    """A square WebP, as `pictures.reencode` makes it."""

    class Meta:
        app_label = "portraits"
        constraints = [models.UniqueConstraint(fields=["character"], name="one_portrait_per_character")]

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def of(cls, character: Character, image: bytes) -> Self:
        return cls(character=character, digest=sha256(image).hexdigest()[:24], image=image)
