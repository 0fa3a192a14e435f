"""The Jinja environment: every global and filter that templates may use."""

import json
from datetime import datetime
from functools import cache
from typing import Any

from django.conf import settings
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from jinja2 import Environment, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from encounters.exports.formats import FORMATS
from encounters.models import Character
from encounters.screens import template_helpers as fight
from encounters.screens.html_cache import cached_widget
from encounters.store.portraits import of_characters
from encounters.text import prose
from encounters.text.pages import language
from encounters.visibility.lens import SeenFighter
from encounters.web.links import qr_svg
from rules.engine.values.phrases import percent
from tabletop.accounts.people import shown_name
from tabletop.jinja_compiling import FastEnvironment, StripIndentation


def environment(**options: Any) -> Environment:
    options |= {"autoescape": True, "undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = FastEnvironment(extensions=["jinja2.ext.i18n", StripIndentation], **options)
    # With this, {% trans %} leaves its values to the functions below, which escape them.
    env.newstyle_gettext = True  # type: ignore[attr-defined]
    env.globals.update(
        _=gettext,
        gettext=gettext,
        ngettext=ngettext,
        pgettext=pgettext,
        current_language=language,
        static=cache(static),
        url=url,
        querystring=querystring,
        icon=icon,
        command=fight.command,
        opens=fight.opens,
        defers=fight.defers,
        about_rounds=fight.about_rounds,
        cached_widget=cached_widget,
        LANGUAGES=settings.LANGUAGES,
        EXPORT_FORMATS=FORMATS,
    )
    env.filters.update(
        date=date,
        floatformat=defaultfilters.floatformat,
        linebreaksbr=defaultfilters.linebreaksbr,
        timesince=defaultfilters.timesince_filter,
        truncatechars=defaultfilters.truncatechars,
        json=json.dumps,
        qr_svg=qr_svg,
        markdown=prose.markdown,
        spoken=prose.spoken,
        shown_name=shown_name,
        face_of=face_of,
        percent=percent,
        say=fight.say,
        rich=fight.rich,
        signed=fight.signed,
        working=fight.working,
        consequences=fight.consequences,
        tappable_sums=fight.tappable_sums,
    )
    return env


# As in Django's templates, a translation is trusted and the values put into it are escaped.
@cache
def _translated(language: str | None, context: str, message: str) -> Markup:
    return Markup(translation.pgettext(context, message) if context else translation.gettext(message))


def gettext(message: str, /, **values: object) -> Markup:
    return pgettext("", message, **values)


def pgettext(context: str, message: str, /, **values: object) -> Markup:
    words = _translated(translation.get_language(), context, message)
    return words % values if "%" in words else words


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    """The count is `%(n)s` in the message."""
    return Markup(translation.ngettext(singular, plural, count)) % {"n": count, **values}


def url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


@pass_context
def querystring(context: Context, **changes: object) -> str:
    """The query of the page's own address, with some values changed."""
    query = context["request"].GET.copy()
    for name, value in changes.items():
        query[name] = str(value)
    return f"?{query.urlencode()}"


@cache
def icon(name: str) -> Markup:
    """A decorative symbol from static/icons.svg: `icon("sword")` draws `i-sword`."""
    drawing = Markup('<svg class="icon" aria-hidden="true"><use href="{}#i-{}"/></svg>')
    return drawing.format(static("icons.svg"), name)


def date(moment: datetime) -> str:
    return defaultfilters.date(timezone.localtime(moment))


def face_of(character: Character) -> SeenFighter:
    portrait = of_characters(character.campaign_id, [character.uid]).get(character.uid, "")
    return SeenFighter(character.uid, character.name, ally=character.is_player, portrait=portrait)
