"""What users may mark up: Markdown in a note, and emphasis alone in what is said at the table."""

from collections.abc import Callable
from html import escape

from markdown_it import MarkdownIt
from markupsafe import Markup

# This preset escapes HTML and drops script links. A picture from elsewhere would tell its host who reads.
_NOTES = MarkdownIt("js-default", {"breaks": True}).disable("image")
_EMPHASIS = MarkdownIt("zero").enable("emphasis")

HTML_MARKS = {"em_open": "<em>", "em_close": "</em>", "strong_open": "<strong>", "strong_close": "</strong>"}


def markdown(text: str) -> Markup:
    return Markup(_NOTES.render(text))


def emphasise(line: str, quote: Callable[[str], str], marks: dict[str, str]) -> str:
    """`quote` makes the words safe, and `marks` opens and closes each kind of emphasis."""
    if "*" not in line and "_" not in line:
        return quote(line)
    tokens = _EMPHASIS.parseInline(line)[0].children or []
    return "".join(marks.get(token.type) or quote(token.content) for token in tokens)


def spoken(words: str) -> Markup:
    return Markup("<br>".join(emphasise(line, escape, HTML_MARKS) for line in words.splitlines()))
