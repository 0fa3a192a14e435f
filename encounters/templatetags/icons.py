from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@cache
def sprite_url() -> str:
    return static("icons.svg")


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative symbol from static/icons.svg: `{% icon "sword" %}` draws `i-sword`."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#i-{}"/></svg>', sprite_url(), name)
