"""How something stored by an earlier release becomes what this one reads. See docs/stored-formats.md."""

from collections.abc import Callable
from typing import Generic, TypeAlias, TypeVar

from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _

T = TypeVar("T")
Step: TypeAlias = Callable[[T], None]

NEWER = _("A newer Riposte made this. Upgrade this server to read it.")


def unchanged(document: object) -> None:
    """The step to a version that only adds fields with defaults."""


class Format(Generic[T]):
    """A stored format, as the steps from each version to the next. A step changes its document in place."""

    def __init__(self, *steps: Step[T]) -> None:
        self.version = len(steps) + 1
        self._steps = {version: [("", step)] for version, step in enumerate(steps, 2)}

    def step(self, to: int, game: str = "") -> Callable[[Step[T]], Step[T]]:
        """Decorates one more step to a version. With a game's id, it is for that game's documents only."""

        def add(step: Step[T]) -> Step[T]:
            self._steps[to].append((game, step))
            return step

        return add

    def steps_from(self, version: object, game: str = "") -> list[Step[T]]:
        if type(version) is not int or version < 1:
            raise Refusal(_("This does not say which version of its format it is in."))
        if version > self.version:
            raise Refusal(NEWER)
        later = (each for to, steps in self._steps.items() if to > version for each in steps)
        return [step for only, step in later if only in {"", game} and step is not unchanged]

    def upgrade(self, document: T, version: object, game: str = "") -> T:
        for step in self.steps_from(version, game):
            step(document)
        return document


CHARACTER: Format[Json] = Format(unchanged)
"""Holds a `sheet` and a `start`."""
OPTIONS: Format[Json] = Format(unchanged)
"""Holds a campaign's `options`."""
POSITION: Format[Json] = Format(unchanged)
"""Holds a `position`. The checkpoint inside it has a format of its own."""
