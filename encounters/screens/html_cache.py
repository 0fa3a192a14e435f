"""HTML that is drawn again and again from the same view, kept under a digest of that view."""

from collections.abc import Callable, Hashable
from hashlib import blake2b

import msgspec
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from encounters.screens.forms.widgets import Widget

MAX_CHARACTERS = 8_000_000
# Nothing that a user typed can pass for it, since that is escaped.
ANY_FORM = Markup("<form-id>")


class _Kept(dict[object, str]):
    characters = 0

    def keep(self, key: object, html: str) -> str:
        self.characters += len(html) + 200
        if self.characters > MAX_CHARACTERS:
            self.clear()
            self.characters = 0
        self[key] = html
        return html


_kept = _Kept()
_encoder = msgspec.json.Encoder(enc_hook=lambda safe: {"safe": str.__str__(safe)})


def cached(draw: Callable[[], str], view: object, *setting: Hashable) -> str:
    """`setting` is all that the HTML depends on, besides the view."""
    key = *setting, blake2b(_encoder.encode(view)).digest()
    return _kept.get(key) or _kept.keep(key, draw())


@pass_context
def cached_widget(context: Context, draw: Callable[[Widget, str], str], widget: Widget, form: str) -> Markup:
    """A form has a new id each round, but most of its fields are as they were."""
    html = cached(lambda: draw(widget, ANY_FORM), widget, context["translators"])
    return Markup(str.replace(html, ANY_FORM, escape(form)))
