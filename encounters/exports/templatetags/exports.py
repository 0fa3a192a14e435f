from django import template
from django.conf import settings

from encounters.exports.formats import FORMATS
from encounters.text.pages import language

register = template.Library()


@register.inclusion_tag("exports/panel.html", takes_context=True)
def export_panel(context: template.Context, shown: int) -> dict[str, object]:
    return {
        "base": context["base"],
        "gm": context["gm"],
        "v": context["v"],
        "seats": context["encounter"].campaign.seats.all() if context["gm"] else [],
        "shown": str(shown),
        "formats": FORMATS,
        "languages": settings.LANGUAGES,
        "language": language(),
    }
