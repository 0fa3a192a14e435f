"""The French of the rules' messages. Each game has its own catalogue, since each has its own terms."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.pofile import read_po

from rules.engine.values.text import Text

LANGUAGES = ("en", "fr")
ENGINE = "rules.engine"


@cache
def _catalogue(package: str, language: str) -> Mapping[str, tuple[str, ...]]:
    """Everything translated in a package and those inside it."""
    messages: list[Message] = []
    for source in sorted(Path(str(files(package))).rglob(f"{language}.po")):
        with source.open("rb") as po_file:
            messages += (message for message in read_po(po_file) if message.id and message.string)
    return {_forms(message.id)[0]: _forms(message.string or "") for message in messages}


def _forms(words: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def pattern(text: Text, package: str, language: str) -> str | None:
    """A message's wording, placeholders unfilled, from a game's catalogue or else the engine's."""
    forms = _catalogue(package, language).get(text.key) or _catalogue(ENGINE, language).get(text.key)
    return forms[-1 if is_plural(text, language) else 0] if forms else None


def is_plural(text: Text, language: str) -> bool:
    count = text.values.get("n")
    if not text.plural or not isinstance(count, int):
        return False
    return abs(count) > 1 if language == "fr" else abs(count) != 1
