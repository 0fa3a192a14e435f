from tooling.catalogues import Catalogue
from tooling.extraction import DJANGO_KEYWORDS, RULES_KEYWORDS, Phrase, phrases_in


def test_templates_give_contexts_plurals_and_trimmed_blocks(tmp_path):
    template = tmp_path / "page.html"
    template.write_text("""
            <p>{{ pgettext("theme", "Light") }}
      {% trans trimmed n=3 %}
        One
        rat
      {% pluralize %}{{ n }} rats{% endtrans %}
         {{ share_link(url, _("Link")) }} It's not marked.
    """)
    assert set(phrases_in(template, DJANGO_KEYWORDS)) == {
        Phrase("Light", context="theme"),
        Phrase("One rat", "%(n)s rats"),
        Phrase("Link"),
    }


def test_python_gives_nested_calls_and_only_literals(tmp_path):
    source = tmp_path / "attack.py"
    source.write_text('_("{who} hits", who=label("Rat", "hint"))\n_n("{n} die", "{n} dice", 2)\n_(name)')
    assert set(phrases_in(source, RULES_KEYWORDS)) == {
        Phrase("{who} hits"),
        Phrase("Rat"),
        Phrase("{n} die", "{n} dice"),
    }


def test_an_update_keeps_the_french_drops_the_obsolete_and_guesses_nothing(tmp_path):
    source = tmp_path / "attack.py"
    source.write_text('_("Hit"), _("Misses")')
    catalogue = Catalogue("game", tmp_path / "fr.po", [source], RULES_KEYWORDS)
    catalogue.path.write_text('msgid "Hit"\nmsgstr "Coup"\n\nmsgid "Miss"\nmsgstr "Manque"\n')

    assert catalogue.update() == 1
    assert catalogue.translations() == {Phrase("Hit"): ("Coup",), Phrase("Misses"): ("",)}
    written = catalogue.path.read_bytes()
    catalogue.update()
    assert catalogue.path.read_bytes() == written
