"""How templates are compiled, so that what is written for their readers costs pages and pushes nothing."""

import re
from collections.abc import MutableMapping
from itertools import pairwise
from typing import Any

from django.utils import translation
from jinja2 import Environment, pass_environment
from jinja2.ext import Extension


class FastEnvironment(Environment):
    language: str | None = None

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own is a ChainMap, which every render, include and import then copies slowly."""
        return {**self.globals, **(d or {})}

    def in_language(self, language: str) -> "FastEnvironment":
        """One whose templates have their fixed phrases and icons compiled in."""
        overlay = self.overlay(extensions=[FoldConstants])
        overlay.language, overlay.filters = language, self.filters | {"folded": _folded}
        return overlay


class FoldConstants(Extension):
    """Jinja works out a filter of a constant as it compiles, but never a call."""

    CALL = re.compile(r'(?<![\w.])(_|icon|static)\(("[^"]*")\)')

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return self.CALL.sub(r'(\2|folded("\1"))', source)


@pass_environment
def _folded(environment: Any, constant: str, function: str) -> Any:
    with translation.override(environment.language):
        return environment.globals[function](constant)


class StripIndentation(Extension):
    """A line break is one space, as always in HTML, except just inside an element, where it is nothing."""

    ONLY_A_STATEMENT = re.compile(r"\{%(?!-? include)[^%]*%\}|\{#.*#\}")
    OPENING_TAG = re.compile(r"<(?!input|img|br|hr|link|meta|textarea)[a-z].*(?<!/)>")

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        stripped, open_tag = [], ""
        for line, following in pairwise([*map(str.strip, source.splitlines()), "</"]):
            open_tag = line[line.rindex("<") :] if "<" in line else f"{open_tag} {line}"
            opens = line.endswith(">") and bool(self.OPENING_TAG.fullmatch(open_tag))
            stripped.append(self._ended(line, following, opens))
        return "".join(stripped)

    def _ended(self, line: str, following: str, opens: bool) -> str:
        # Each break stays in the source, if only as a comment, so that errors give the right line.
        if self.ONLY_A_STATEMENT.fullmatch(line) or line.endswith(("-%}", "-}}")):
            return f"{line}\n"
        if following.startswith(("{%-", "{{-")):
            return f"{line}\n"
        if not line or following.startswith(("</", "{% endmacro")) or opens:
            return f"{line}{{#\n#}}"
        # trim_blocks would join this line to the next.
        return f"{line[:-2]}+%}}\n" if line.endswith("%}") else f"{line}\n"
