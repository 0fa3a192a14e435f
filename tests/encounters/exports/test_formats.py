"""The log as a file: who may have which view, and that what users wrote stays text."""

import csv
import io
import re
from html.parser import HTMLParser

import pytest
from django.test import Client
from markdown_it import MarkdownIt

from encounters.exports.formats import FORMATS
from rules.engine.play import edits
from rules.registry import GAMES

NAME = "=[b]*<i>R</i>*[/b]"
LINES = [
    "=HYPERLINK(1);+2,@x",
    "<script>alert(1)</script> &amp; <img src=x>",
    "[url=https://example.org]a[/url][/i][/quote][*]",
    "** b * `c` [d](e) ![f](g) ~~h~~ {words}",
    "# i",
    "---",
    "    1. j",
    "> k | l \\",
]


def export(screen, kind, **query):
    response = screen.get("log/export/", format=kind, **query)
    assert response.status_code == 200
    return response.text


def everything(screen, **query):
    return [export(screen, kind, **query) for kind in FORMATS]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def hostile(new_table):
    """A round in which every name and every message is markup."""
    table = new_table(GAMES["yuimen"])
    table.campaign.characters.update(name=NAME)
    table.campaign.seats.update(name=NAME)
    table.open([(table.campaign.characters.get(pk=each[0].pk), 1) for each in (table.heroes, table.enemies)])
    table.campaign.encounters.update(name=NAME)
    table.players[0].do("say", message="\n".join(LINES))
    table.gm.do("say", message="/me " + "\n".join(LINES))
    table.players[0].do("say", message=f"/roll d6 # {LINES[1]}")
    table.until(lambda _now: table.encounter.round == 2)
    return table


def assert_reads_as_typed(text):
    assert f"{NAME} rolls d6" in text
    assert [line for line in LINES if text.count(line.strip()) < 2] == []


def test_markup_in_a_name_or_a_message_stays_text_in_every_export(hostile):
    page = Page(export(hostile.gm, "html"))
    assert_reads_as_typed(page.text)
    assert page.tags.isdisjoint({"script", "img", "i", "link", "a"})

    page = Page(
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(export(hostile.gm, "markdown"))
    )
    assert_reads_as_typed(page.text)
    assert page.tags <= {"h1", "h2", "h3", "ul", "li", "p", "br", "strong", "blockquote"}

    bbcode = export(hostile.gm, "bbcode")
    ours = r"\[(/?(b|i|u|color|quote|list)|color=#\w{6}|\*)\]"
    assert_reads_as_typed(re.sub(ours, "", bbcode).replace("\N{ZERO WIDTH SPACE}", ""))
    assert "[url" not in bbcode

    entries = hostile.gm.get("log/export/", format="json").json()["rounds"][0]["entries"]
    assert (entries[0]["who"], entries[0]["text"]) == (NAME, "\n".join(LINES))

    for language, delimiter, first in (("en", ",", "Time"), ("fr", ";", "Heure")):
        text = export(hostile.gm, "csv", language=language)
        header, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=delimiter)
        assert (text[0], header[1], {len(row) for row in rows}) == ("\ufeff", first, {len(header)})
        assert rows[0][2:5] == ["chat", f"'{NAME}", "'" + "\n".join(LINES)]
        assert [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))] == []


def test_every_format_is_written_in_either_language_whole_or_by_round(yuimen):
    yuimen.until(lambda _now: yuimen.encounter.round == 2)
    yuimen.gm.do("say", message="Xyzzy")
    for language, words in (("en", "The declarations are revealed"), ("fr", "Indemne")):
        assert all(words in text and "Xyzzy" in text for text in everything(yuimen.gm, language=language))
    assert not any("Xyzzy" in text for text in everything(yuimen.gm, round=1))
    assert not any("revealed" in text for text in everything(yuimen.gm, round=2))
    response = yuimen.gm.get("log/export/", format="markdown", round=2)
    assert response["Content-Disposition"] == 'attachment; filename="fight-2.md"'


def test_each_audience_gets_what_it_may_read_and_the_gm_gains_no_players_whisper(yuimen):
    phil, maelis = yuimen.players
    rat = yuimen.named("Rat").id
    with yuimen.locked() as locked:
        locked.play.edit(lambda fight: edits.disguise(fight, fight[rat], hidden=False, mask="Shadow"))
    yuimen.gm.do("say", message="Note1", secret="on")
    yuimen.gm.do("say", message="/w Player 1 Hint2")
    phil.do("say", message="/w Player 2 Plot3")
    yuimen.until(lambda _now: yuimen.encounter.round == 2)

    def known(screen, **query):
        found = {
            frozenset(re.findall(r"Note1|Hint2|Plot3|\bRat\b", text)) for text in everything(screen, **query)
        }
        assert len(found) == 1
        return found.pop()

    assert known(yuimen.gm, audience="gm") == {"Note1", "Hint2", "Rat"}
    assert known(yuimen.gm, audience=phil.viewer.seat.pk) == {"Hint2"}
    assert known(yuimen.gm) == known(yuimen.spectator) == set()
    assert known(phil) == {"Hint2", "Plot3"}
    assert known(maelis) == {"Plot3"}


@pytest.mark.parametrize("path", ["log/post/", "log/export/"])
def test_only_the_gm_chooses_the_audience_and_outsiders_get_nothing(yuimen, new_table, path):
    phil, maelis = yuimen.players
    other = new_table(yuimen.game)
    for screen in (phil, yuimen.spectator):
        assert 'name="audience"' not in screen.get("log/").text
        for audience in ("gm", maelis.viewer.seat.pk):
            assert screen.get(path, audience=audience).status_code == 403
        assert screen.client.get(yuimen.gm.base + path).status_code == 403
    for client in (other.gm.client, other.players[0].client, Client()):
        assert {client.get(each.base + path).status_code for each in (yuimen.gm, phil, yuimen.spectator)} == {
            403
        }
    assert yuimen.gm.get(path, audience=other.players[0].viewer.seat.pk).status_code == 400


def test_a_choice_that_does_not_exist_is_named(yuimen):
    for name, value in {"round": "9", "format": "pdf", "language": "de"}.items():
        response = yuimen.gm.get("log/export/", **{name: value})
        assert (response.status_code, f"“{value}” to choose for “{name}”" in response.text) == (400, True)


def test_a_fight_that_is_being_set_up_is_exported_by_its_gm_alone(yuimen):
    yuimen.open([(yuimen.enemies[0], 1)], start=False).gm.do("say", message="Xyzzy")
    assert all("Xyzzy" in text for text in everything(yuimen.gm))
    assert yuimen.players[0].get("log/export/").status_code == 403
