"""Puts a message in one reader's language."""

import re
from dataclasses import dataclass
from functools import lru_cache

from babel.lists import format_list

from encounters.text import catalogue
from encounters.visibility.lens import SeenFighter
from rules.engine.game import AnyGame
from rules.engine.values.phrases import SOMEONE
from rules.engine.values.text import Text, Who

_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^}]*))?\}")


@dataclass(unsafe_hash=True)
class Translator:
    """Speaks plain text. Subclasses mark it up by overriding `quote` and `name`."""

    game: AnyGame | None
    language: str

    def say(self, value: object, style: str = "") -> str:
        if isinstance(value, Text):
            # A lens takes the secrecy off what its reader may learn.
            return self.say(value.secrecy.otherwise) if value.secrecy else self._fill(value)
        if isinstance(value, SeenFighter):
            return self.name(value)
        if isinstance(value, Who):
            # No lens has said what this reader may call it.
            return self.say(SOMEONE)
        if isinstance(value, list):
            words = [self.say(item) for item in value]
            is_listed = len(words) > 1 and style != "spaced"
            return format_list(words, locale=self._locale) if is_listed else " ".join(words)
        if isinstance(value, int | float):
            return self.number(value, style)
        return "" if value is None else self.quote(str(value))

    def quote(self, words: str) -> str:
        """Make words safe for the output, so that what a user wrote stays text."""
        return words

    def prose(self, line: str) -> str:
        """What someone said at the table. Outputs that have emphasis keep theirs."""
        return self.quote(line)

    def name(self, face: SeenFighter) -> str:
        return self.say(face.name)

    def number(self, value: float, style: str = "") -> str:
        digits = str(abs(value)) if isinstance(value, int) else f"{abs(value):.2f}".rstrip("0").rstrip(".")
        sign = "−" if value < 0 else "+" if style in {"+", "±"} else ""
        return (
            sign
            + (" " if style == "±" else "")
            + (digits.replace(".", ",") if self.language == "fr" else digits)
        )

    def pattern(self, text: Text) -> str:
        package = type(self.game).__module__.rpartition(".")[0] if self.game else catalogue.ENGINE
        return catalogue.pattern(text, package, self.language) or self.untranslated(text)

    def untranslated(self, text: Text) -> str:
        """A key that no catalogue knows is its own English, so an entry from any version still reads."""
        return text.plural if catalogue.is_plural(text, "en") else text.key

    def _fill(self, text: Text) -> str:
        count = text.values.get("n") if text.plural else None
        words, blanks = _wording(self, text.key, text.plural, count if isinstance(count, int) else None)
        for name, style, after in blanks:
            words += self.say(text.values.get(name), style) + after
        return words

    @property
    def _locale(self) -> str:
        return "en_GB" if self.language == "en" else self.language


@lru_cache(maxsize=10_000)
def _wording(
    translator: Translator, key: str, plural: str, count: int | None
) -> tuple[str, list[tuple[str, str, str]]]:
    """A message's opening words, then each placeholder with its style and the words that follow it."""
    pattern = translator.pattern(Text(key, {} if count is None else {"n": count}, plural))
    pieces = _PLACEHOLDER.split(pattern)
    opening, *following = map(translator.quote, pieces[::3])
    styles = (style or "" for style in pieces[2::3])
    return opening, list(zip(pieces[1::3], styles, following, strict=True))
