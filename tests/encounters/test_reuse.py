from django.template import Context, Engine
from django.utils import translation

from encounters.screens.forms.widgets import Widget
from encounters.templatetags import reuse
from encounters.templatetags.words import voices
from encounters.text.pages import PageTranslator
from encounters.visibility.lens import SeenFighter
from rules.engine.values.text import _, _n
from rules.registry import GAMES

FACE = '{% piece "table/face.html" face=face size="sm" %}'


def renderer(source):
    template = Engine.get_default().from_string(source)

    def render(language="en", **values):
        with translation.override(language):
            return template.render(Context({"v": voices(GAMES["yuimen"], language), **values}))

    return render


def test_a_piece_is_what_an_include_gives_whatever_was_rendered_before():
    piece, include = renderer(FACE), renderer('{% include "table/face.html" with size="sm" %}')
    faces = [
        SeenFighter("a", "Phil", ally=True),
        SeenFighter("a", "<b> Phil"),
        SeenFighter("a", "Phil", portrait="/p.webp"),
    ]
    shown = [(language, face) for language in ("en", "fr") for face in faces] * 2
    pieces = [piece(language, face=face) for language, face in shown]
    assert pieces == [include(language, face=face) for language, face in shown]
    assert len(set(pieces)) == 6


def test_a_piece_sees_nothing_of_the_page_that_could_then_reach_another():
    render = renderer('{% piece "table/face.html" size="lg" %}')
    assert "secret" not in render(face=SeenFighter("a", "Lich", portrait="/secret.webp"))


def test_the_same_fields_take_the_id_of_each_form_and_typed_text_stays_as_typed():
    render, widget = renderer("{% fields widget form %}"), Widget("words", "note", value="<form-id>")
    for form in "one", "two":
        html = render(widget=widget, form=form)
        assert f'id="{form}-note"' in html
        assert 'value="&lt;form-id&gt;"' in html


def test_no_more_pieces_are_kept_than_the_limit_allows(monkeypatch):
    monkeypatch.setattr(reuse, "MAX_CHARACTERS_KEPT", 3000)
    render = renderer(FACE)
    for number in range(100):
        assert f">R{number}<" in render(face=SeenFighter("a", f"Rat {number}"))
    assert len(reuse._pieces) < 15


def test_a_literal_follows_the_language_and_any_other_message_its_value():
    render = renderer('{% translate "Undo" %} {% translate word %} {% translate ""|default:word %}')
    assert render("en", word="Ally") == "Undo Ally Ally"
    assert render("fr", word="Confirm").startswith("Annuler Confirmer")
    assert render("en", word="Foe") == "Undo Foe Foe"


def test_a_speaker_keeps_to_its_own_language_and_to_each_count():
    english, french = PageTranslator(None, "en"), PageTranslator(None, "fr")
    with translation.override("en"):
        assert (french.say(_("Unhurt")), english.say(_("Unhurt"))) == ("Indemne", "Unhurt")
    left = [english.say(_n("{n} round left", "{n} rounds left", n)) for n in (1, 2, 1)]
    assert left == ["1 round left", "2 rounds left", "1 round left"]
