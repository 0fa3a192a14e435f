"""The filters and functions of a fight's templates. They read `translators` and `base` from the page."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from urllib.parse import urlencode

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from encounters.text import arithmetic
from encounters.text.pages import HtmlTranslator, RichTranslator
from encounters.text.rounds import ABOUT_ROUNDS
from encounters.visibility.cards import SeenCard, SeenRoll, Term
from rules.engine.game import AnyGame
from rules.engine.values.text import Text


@dataclass(frozen=True, eq=False)
class Translators:
    """Both escape what they are given, so what they say is safe HTML."""

    plain: HtmlTranslator
    rich: RichTranslator


@cache
def translators(game: AnyGame, language: str) -> Translators:
    return Translators(HtmlTranslator(game, language), RichTranslator(game, language))


@pass_context
def say(context: Context, message: object) -> Markup:
    """A message of the rules, in the page's language."""
    return Markup(context["translators"].plain.say(message))


@pass_context
def rich(context: Context, message: object) -> Markup:
    """Like `say`, with the names in their side's colour."""
    return Markup(context["translators"].rich.say(message))


@pass_context
def about_rounds(context: Context, name: str, **values: int) -> Markup:
    return say(context, Text(ABOUT_ROUNDS[name].key, dict(values)))


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


@pass_context
def consequences(context: Context, card: SeenCard) -> list[Markup]:
    return [Markup(line) for line in arithmetic.consequences(context["translators"].plain, card)]


@pass_context
def working(context: Context, roll: SeenRoll) -> Markup:
    return Markup(arithmetic.roll_working(context["translators"].plain, roll))


@pass_context
def tappable_sums(context: Context, card: SeenCard) -> list[tuple[Markup, ...]]:
    """The arithmetic of a log entry, where a tap on a modifier opens its rule."""
    translator = context["translators"].plain

    def button(term: Term) -> str:
        rule, label = escape(term.rule), translator.say(term.label)
        return f'<button class="rule" type="button" data-rule="{rule}">{label}</button>'

    return [tuple(map(Markup, line)) for line in arithmetic.sums(translator, card, button)]


@pass_context
def command(
    context: Context, name: str, address: dict[str, str] | None = None, /, **values: object
) -> Markup:
    """The attributes that make an element send a command."""
    sent = {key: str(value) for key, value in ((address or {}) | values).items()}
    url = f"{context['base']}do/{name}/"
    return Markup(f'hx-post="{escape(url)}" hx-vals="{escape(json.dumps(sent))}"')


@pass_context
def opens(context: Context, name: str, address: dict[str, str] | None = None, /, **values: object) -> Markup:
    """The attributes that make an element open a dialog."""
    return _opening(context["base"], name, *((address or {}) | values).items())


@lru_cache(maxsize=4096)
def _opening(base: str, name: str, *query: tuple[str, object]) -> Markup:
    url = f"{base}dialogs/{name}/?{urlencode(query)}"
    return Markup(
        f'hx-get="{escape(url)}" hx-target="#dialog-body" hx-swap="innerHTML" aria-haspopup="dialog"'
    )


def defers(name: str, version: str = "", query: dict[str, str] | None = None, /) -> Markup:
    """The attributes that say where the deferred parts inside an element are fetched from.

    The page adds its own address, since players and spectators share the public pushes.
    """
    url = f"dialogs/{name}/?{urlencode(query or {})}"
    return Markup(f'data-source="{escape(url)}" data-version="{escape(version)}"')
