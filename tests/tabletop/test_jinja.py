import pytest
from django.conf import settings
from django.template import engines
from django.utils import translation
from jinja2 import UndefinedError

from encounters.screens import html_cache
from encounters.screens.forms.widgets import Widget
from encounters.screens.template_helpers import translators
from encounters.text.pages import PageTranslator
from rules.engine.values.text import _, _n
from rules.registry import GAMES


def render(source, language="en", **values):
    with translation.override(language):
        return engines["jinja2"].from_string(source).render(values)


def test_every_template_compiles_and_has_lines_that_a_person_can_read():
    environment = engines["jinja2"].env
    for name in environment.list_templates():
        environment.get_template(name)
        lines = (settings.ASSETS / "templates" / name).read_text("utf-8").splitlines()
        assert max(map(len, lines)) <= 160, name


def test_indentation_costs_nothing_and_a_line_break_still_parts_words_and_attributes():
    source = """<p>
      {% for word in "ab" %}
        <b class="x"{% if word == "a" %} hidden{% endif %}
           id="{{ word }}">
          {{ word }}
        </b>
      {% endfor %}
    </p>"""
    assert render(source) == '<p><b class="x" hidden\nid="a">a</b>\n<b class="x"\nid="b">b</b>\n</p>'


def fields(widget, form="form", language="en"):
    source = (
        '{% from "table/widgets.html" import widget_fields with context %}{{ widget_fields(widget, form) }}'
    )
    return render(
        source, language, widget=widget, form=form, translators=translators(GAMES["yuimen"], language)
    )


def test_the_same_fields_take_the_id_and_language_of_each_form_and_typed_text_stays_as_typed():
    widget = Widget("group", "", shown=[Widget("stepper", "note", value="<form-id>")])
    for form, language, less in ("one", "en", "Less"), ("two", "en", "Less"), ("two", "fr", "Moins"):
        html = fields(widget, form, language)
        assert f'id="{form}-note"' in html
        assert f'aria-label="{less}"' in html
        assert 'value="&lt;form-id&gt;"' in html


def test_no_more_widgets_are_kept_than_the_limit_allows(monkeypatch):
    monkeypatch.setattr(html_cache, "MAX_CHARACTERS", 3000)
    for number in range(100):
        assert f'value="{number}"' in fields(Widget("words", "note", value=str(number)))
    assert len(html_cache._kept) < 15


def test_a_name_that_the_page_was_not_given_is_an_error():
    with pytest.raises(UndefinedError):
        render("{% if fighter %}{% endif %}")


def test_a_phrase_follows_the_language_and_its_values_stay_text():
    source = '{{ _("Undo") }} {{ name }} {% trans %}Whispered to {{ name }}{% endtrans %}'
    assert render(source, name="<b>") == "Undo &lt;b&gt; Whispered to &lt;b&gt;"
    assert render(source, "fr", name="<b>").startswith("Annuler &lt;b&gt; ")
    assert render('{{ ngettext("%(n)s fight", "%(n)s fights", 2) }}', "fr") == "2 combats"
    assert render('{{ _("Shift right, %%") }}') == "Shift right, %"


def test_a_speaker_keeps_to_its_own_language_and_to_each_count():
    english, french = PageTranslator(None, "en"), PageTranslator(None, "fr")
    with translation.override("en"):
        assert (french.say(_("Unhurt")), english.say(_("Unhurt"))) == ("Indemne", "Unhurt")
    left = [english.say(_n("{n} round left", "{n} rounds left", n)) for n in (1, 2, 1)]
    assert left == ["1 round left", "2 rounds left", "1 round left"]
