"""Tags that keep what they have rendered, since rendering is the largest part of a command's time."""

from functools import cached_property
from hashlib import blake2b

import msgspec
from django import template
from django.template import Context, Engine, Node, Template
from django.template.base import Parser, Token
from django.template.loader_tags import IncludeNode, do_include
from django.templatetags.i18n import do_translate
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()

MAX_CHARACTERS_KEPT = 8_000_000
# Nothing that a user typed can pass for it, since that is escaped.
ANY_FORM = SafeString("<form-id>")

_encoder = msgspec.json.Encoder(enc_hook=lambda safe: {"safe": str.__str__(safe)})


class _Pieces(dict[object, SafeString]):
    characters = 0

    def keep(self, key: object, html: SafeString) -> SafeString:
        self.characters += len(html) + 200
        if self.characters > MAX_CHARACTERS_KEPT:
            self.clear()
            self.characters = 0
        self[key] = html
        return html


_pieces = _Pieces()


@register.simple_tag(takes_context=True)
def piece(context: Context, name: str, /, **values: object) -> SafeString:
    """Like `include … only`, with the page's voices. The same values are rendered only once."""
    voices = context["v"]
    key = name, voices, blake2b(_encoder.encode(values)).digest()
    if html := _pieces.get(key):
        return html
    alone = Context({"v": voices, **values}, use_l10n=False)
    return _pieces.keep(key, Engine.get_default().get_template(name).render(alone))


@register.simple_tag(takes_context=True)
def fields(context: Context, widget: object, form_id: str) -> SafeString:
    """A form has a new id each round, but most of its fields are as they were."""
    html = piece(context, "table/widgets/widget.html", widget=widget, form=ANY_FORM)
    return SafeString(html.replace(ANY_FORM, escape(form_id)))


@register.tag
def include(parser: Parser, token: Token) -> Node:
    """Django's tag, except that a template named by a literal is looked up once."""
    node = do_include(parser, token)
    is_literal = isinstance(node.template.var, str) and not node.template.filters
    return _Included(node) if is_literal and not node.isolated_context else node


class _Included(Node):
    def __init__(self, node: IncludeNode) -> None:
        self.name, self.values = str(node.template.var), node.extra_context

    @cached_property
    def included(self) -> Template:
        return Engine.get_default().get_template(self.name)

    def render(self, context: Context) -> str:
        with context.push({name: value.resolve(context) for name, value in self.values.items()}):
            return self.included.render(context)


@register.tag
def translate(parser: Parser, token: Token) -> Node:
    """Django's tag, except that a bare literal is looked up and escaped once in each language."""
    node = do_translate(parser, token)
    _tag, message, *options = token.split_contents()
    is_literal = message[0] in "\"'" and "|" not in message
    return _OncePerLanguage(node) if is_literal and not options else node


class _OncePerLanguage(Node):
    def __init__(self, node: Node) -> None:
        self.node = node
        self.rendered: dict[str | None, str] = {}

    def render(self, context: Context) -> str:
        language = get_language()
        if language not in self.rendered:
            self.rendered[language] = self.node.render(context)
        return self.rendered[language]
