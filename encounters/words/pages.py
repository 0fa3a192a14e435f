"""The speakers of the web pages, which also know Django's catalogue."""

from html import escape

from django.utils.translation import get_language, gettext, ngettext, override

from encounters.secrecy.lens import Face
from encounters.words.catalogue import LANGUAGES
from encounters.words.speaker import Speaker
from rules.engine.game import AnyGame
from rules.engine.values.text import Text


class PageSpeaker(Speaker):
    def untranslated(self, text: Text) -> str:
        count = text.values.get("n")
        with override(self.language):
            if text.plural and isinstance(count, int):
                return ngettext(text.key, text.plural, count)
            return gettext(text.key)


class HtmlSpeaker(PageSpeaker):
    def quote(self, words: str) -> str:
        return escape(words)


class RichSpeaker(HtmlSpeaker):
    def name(self, face: Face) -> str:
        return f'<b class="{face.side}">{super().name(face)}</b>'


def language() -> str:
    code = (get_language() or "")[:2]
    return code if code in LANGUAGES else LANGUAGES[0]


def say(game: AnyGame | None, message: object) -> str:
    """A message as plain text, in the language of the request."""
    return PageSpeaker(game, language()).say(message)
