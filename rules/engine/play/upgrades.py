"""How something stored by an earlier release becomes what this one reads."""

from collections.abc import Callable
from typing import Generic, TypeVar

from rules.engine.values.text import Refusal, _

T = TypeVar("T")


class Format(Generic[T]):
    """A stored format, as the steps from each version to the next. A step changes its document in place."""

    def __init__(self, *steps: Callable[[T], None]) -> None:
        self._steps = steps
        self.version = len(steps) + 1

    def upgrade(self, document: T, version: object) -> T:
        if type(version) is not int or version < 1:
            raise Refusal(_("This does not say which version of its format it is in."))
        if version > self.version:
            raise Refusal(_("A newer Riposte made this. Upgrade this server to read it."))
        for step in self._steps[version - 1 :]:
            step(document)
        return document
