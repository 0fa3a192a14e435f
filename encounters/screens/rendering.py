"""The parts that a table's page is made of, and their HTML."""

import posixpath
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

from django.template import engines
from django.urls import reverse
from markupsafe import Markup
from msgspec import Struct

from encounters.access import Role
from encounters.models import Encounter
from encounters.screens.html_cache import cached
from encounters.screens.template_helpers import translators
from encounters.text.pages import language

# These go back and forth between a few states as the turns pass.
RECURRING = frozenset({"order/row", "pending", "player_panel"})


class Part(Struct, frozen=True):
    """A piece of a page that is pushed whole. Its view holds only what its audience may know."""

    id: str
    template: str
    view: Any
    within: str = ""
    """The part whose template draws it too."""
    outline: Any = None
    """For a part that holds others: all that it adds to them."""
    appended: bool = False
    """It goes at the end of the element with this id, instead of replacing it."""

    @property
    def identity(self) -> Any:
        return self.view if self.outline is None else self.outline


@lru_cache
def _environment(language: str) -> Any:
    backend: Any = engines["jinja2"]
    return backend.env.in_language(language)


def _template(name: str, language: str) -> Any:
    return _environment(language).get_template(posixpath.normpath(f"table/{name}.html"))


@lru_cache(maxsize=2000)
def _base(encounter_id: int, role: Role) -> str:
    return reverse("table", args=[encounter_id, role])


class Renderer:
    def __init__(self, encounter: Encounter, role: Role) -> None:
        self.language = language()
        self.context = {
            "base": _base(encounter.pk, role),
            "campaign_id": encounter.campaign_id,
            "gm": role == "gm",
            "translators": translators(encounter.campaign.game, self.language),
        }

    def html(self, template: str, view: object) -> Markup:
        def draw() -> str:
            return str(_template(template, self.language).render(self.context, view=view))

        return Markup(
            cached(draw, view, template, *self.context.values()) if template in RECURRING else draw()
        )

    def page(self, parts: Iterable[Part]) -> dict[str, Markup]:
        return {part.id: self.html(part.template, part.view) for part in parts if not part.within}

    def swaps(self, parts: Iterable[Part]) -> str:
        return "".join(map(self._swap, parts))

    def _swap(self, part: Part) -> str:
        how, html = "beforeend" if part.appended else "outerMorph", self.html(part.template, part.view)
        return f'<hx-partial hx-target="#{escape(part.id)}" hx-swap="{how}">{html}</hx-partial>'
