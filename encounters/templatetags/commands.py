"""Attributes that make an element send a command, or open a dialog."""

import json
from functools import lru_cache
from html import escape
from urllib.parse import urlencode

from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def command(
    context: template.Context, name: str, address: dict[str, str] | None = None, /, **values: object
) -> SafeString:
    sent = {key: str(value) for key, value in ((address or {}) | values).items()}
    url = f"{context['base']}do/{name}/"
    return SafeString(f'hx-post="{escape(url)}" hx-vals="{escape(json.dumps(sent))}"')


@register.simple_tag(takes_context=True)
def opens(
    context: template.Context, name: str, address: dict[str, str] | None = None, /, **values: object
) -> SafeString:
    return _opening(context["base"], name, *((address or {}) | values).items())


@lru_cache(maxsize=4096)
def _opening(base: str, name: str, *query: tuple[str, object]) -> SafeString:
    url = f"{base}dialogs/{name}/?{urlencode(query)}"
    return SafeString(
        f'hx-get="{escape(url)}" hx-target="#dialog-body" hx-swap="innerHTML" aria-haspopup="dialog"'
    )


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)
