"""The arithmetic of a log entry, where a tap on a modifier opens its rule."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from encounters.templatetags.words import Voices
from encounters.text import arithmetic
from encounters.visibility.cards import SeenCard, Term

register = template.Library()


@register.filter
def tappable_sums(card: SeenCard, voice: Voices) -> list[tuple[SafeString, ...]]:
    def button(term: Term) -> str:
        label = SafeString(voice.plain.say(term.label))
        return format_html('<button class="rule" type="button" data-rule="{}">{}</button>', term.rule, label)

    return [tuple(map(SafeString, line)) for line in arithmetic.sums(voice.plain, card, button)]
