"""The translators of the web pages, which also know Django's catalogue."""

from html import escape

from django.utils.translation import get_language, gettext, ngettext, override

from encounters.text.catalogue import LANGUAGES
from encounters.text.prose import HTML_MARKS, emphasise
from encounters.text.translator import Translator
from encounters.visibility.lens import SeenFighter
from rules.engine.game import AnyGame
from rules.engine.values.text import Text


class PageTranslator(Translator):
    def untranslated(self, text: Text) -> str:
        count = text.values.get("n")
        with override(self.language):
            if text.plural and isinstance(count, int):
                return ngettext(text.key, text.plural, count)
            return gettext(text.key)


class HtmlTranslator(PageTranslator):
    def quote(self, words: str) -> str:
        return escape(words)

    def prose(self, line: str) -> str:
        return emphasise(line, self.quote, HTML_MARKS)


class RichTranslator(HtmlTranslator):
    def name(self, face: SeenFighter) -> str:
        return f'<b class="{face.side}">{super().name(face)}</b>'


def language() -> str:
    code = (get_language() or "")[:2]
    return code if code in LANGUAGES else LANGUAGES[0]


def say(game: AnyGame | None, message: object) -> str:
    """A message as plain text, in the language of the request."""
    return PageTranslator(game, language()).say(message)
