"""Find the translatable strings in Python files and Jinja templates, without GNU gettext."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment
from jinja2.ext import extract_from_ast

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
    environment = Environment(extensions=["jinja2.ext.i18n"])
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    for _line, name, arguments in extract_from_ast(environment.parse(source, filename=str(path))):
        yield name, arguments if isinstance(arguments, tuple) else [arguments]
