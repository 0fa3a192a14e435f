"""Filters that put the rules' messages in words. Their argument is the page's `Voices`."""

from dataclasses import dataclass
from functools import cache

from django import template
from django.utils.safestring import SafeString

from encounters.text import arithmetic
from encounters.text.pages import HtmlTranslator, RichTranslator
from encounters.text.rounds import ABOUT_ROUNDS
from encounters.visibility.cards import SeenCard, SeenRoll
from rules.engine.game import AnyGame
from rules.engine.values import phrases
from rules.engine.values.text import Text

register = template.Library()


@dataclass(frozen=True, eq=False)
class Voices:
    plain: HtmlTranslator
    rich: RichTranslator


@cache
def voices(game: AnyGame, language: str) -> Voices:
    return Voices(HtmlTranslator(game, language), RichTranslator(game, language))


@register.filter
def say(message: object, voice: Voices) -> SafeString:
    return SafeString(voice.plain.say(message))


@register.filter
def rich(message: object, voice: Voices) -> SafeString:
    """With the names in their side's colour."""
    return SafeString(voice.rich.say(message))


@register.simple_tag(takes_context=True)
def about_rounds(context: template.Context, name: str, **values: int) -> SafeString:
    return say(Text(ABOUT_ROUNDS[name].key, dict(values)), context["v"])


register.filter(phrases.percent)


@register.filter
def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


@register.filter
def consequences(card: SeenCard, voice: Voices) -> list[SafeString]:
    return [SafeString(line) for line in arithmetic.consequences(voice.plain, card)]


@register.filter
def working(roll: SeenRoll, voice: Voices) -> SafeString:
    return SafeString(arithmetic.roll_working(voice.plain, roll))
