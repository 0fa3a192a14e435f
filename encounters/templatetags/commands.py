"""Attributes that make an element send a command, or open a dialog."""

import json
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def command(
    context: template.Context, name: str, address: dict[str, str] | None = None, /, **values: object
) -> SafeString:
    sent = {key: str(value) for key, value in ((address or {}) | values).items()}
    return format_html('hx-post="{}do/{}/" hx-vals="{}"', context["base"], name, json.dumps(sent))


@register.simple_tag(takes_context=True)
def opens(
    context: template.Context, name: str, address: dict[str, str] | None = None, /, **values: object
) -> SafeString:
    return format_html(
        'hx-get="{}dialogs/{}/?{}" hx-target="#dialog-body" hx-swap="innerHTML" aria-haspopup="dialog"',
        context["base"],
        name,
        urlencode((address or {}) | values),
    )


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)
