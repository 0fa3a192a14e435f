"""Find the translatable strings in Python files and Django templates, without GNU gettext."""

import ast
import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract_python
from django.utils.translation.template import templatize

# For each marking function, what its leading arguments are.
Keywords = Mapping[str, tuple[str, ...]]

ENGINE_KEYWORDS: Keywords = {"_": ("text",), "_n": ("text", "plural")}
RULES_KEYWORDS: Keywords = {**ENGINE_KEYWORDS, "label": ("text",)}
DJANGO_KEYWORDS: Keywords = {
    **ENGINE_KEYWORDS,
    **dict.fromkeys(["gettext", "gettext_lazy", "gettext_noop"], ("text",)),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], ("text", "plural")),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], ("context", "text")),
    **dict.fromkeys(["npgettext", "npgettext_lazy"], ("context", "text", "plural")),
}

# A function's name and its arguments, with None for any that is not a string literal.
Call = tuple[str, Sequence[str | None]]


class Phrase(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""


def phrases_in(path: Path, keywords: Keywords) -> Iterator[Phrase]:
    source = path.read_text(encoding="utf-8")
    calls = python_calls(source, path) if path.suffix == ".py" else template_calls(source, path)
    for name, arguments in calls:
        roles = keywords.get(name, ())
        found = {role: argument for role, argument in zip(roles, arguments, strict=False) if argument}
        if roles and len(found) == len(roles):
            yield Phrase(**found)


def python_calls(source: str, path: Path) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source, path)):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=arguments):
                yield name, [literal(argument) for argument in arguments]


def literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def template_calls(source: str, path: Path) -> Iterator[Call]:
    # Python's tokenizer would trip on the indentation of the markup.
    code = "\n".join(line.strip() for line in templatize(source, origin=str(path)).splitlines())
    keywords = dict.fromkeys(DJANGO_KEYWORDS)
    for _line, name, arguments, _comments in extract_python(io.BytesIO(code.encode()), keywords, (), {}):
        yield str(name), arguments if isinstance(arguments, tuple | list) else [arguments]
