"""What is long and folded away is left out of pages and pushes, and fetched when it is unfolded."""

import pytest
from lxml.html import fromstring

from encounters.screens import prompts
from encounters.screens.forms.abridging import abridgement_of
from encounters.screens.forms.reading import Reader
from rules.engine.values.text import Refusal
from rules.registry import GAMES


def crowded(table, enemies):
    return table.open([*((hero, 1) for hero in table.heroes), (table.enemies[-1], enemies)])


def asked_of_a_player(table):
    def intentions(attempt):
        return [
            each for each in attempt.awaited if each.question.who.player and each.question.role == "intention"
        ]

    asked = intentions(table.until(intentions))[0]
    return asked, table.players[[each.uid for each in table.heroes].index(asked.question.who.id)]


def inputs(html):
    fields = fromstring(html).xpath("//input[starts-with(@name, 'answer')][not(@type='hidden')]")
    return {(each.get("name"), each.get("value")) for each in fields}


def actions(widget):
    return next(each.picks for each in (widget, *widget.shown) if each.kind == "tiles")


def read(lens, sent, form):
    try:
        return Reader(lens, sent).read(form)
    except Refusal as refusal:
        return refusal.reason


def test_the_parts_of_a_pushed_form_add_up_to_the_whole_and_it_sends_the_same(new_table, game):
    table = crowded(new_table(game), 45)
    asked, player = asked_of_a_player(table)
    page, whole = player.html, player.get("dialogs/question/", key=asked.question.key).text
    assert inputs(player.unfold(page)) == inputs(whole)
    # Pégasus's form has nothing folded.
    assert inputs(page) < inputs(whole) or game.id == "pegasus"

    loaded = table.loaded()
    lens, form = loaded.lens(player.viewer), asked.question.form()
    widget, abridged = (
        prompts.widget_builder(loaded.play.fight, lens, abridgement).draw(form, asked.value)
        for abridgement in (None, abridgement_of(lens, form, mapped=False))
    )
    for pick in (None, *actions(widget)):
        answers = []
        for each in (widget, abridged):
            for option in actions(each) if pick else ():
                option.checked = option.token == pick.token
            sent = prompts.untouched(each)
            answers.append(read(lens, sent, form))
        assert answers[0] == answers[1]


def test_a_short_form_is_pushed_whole(yuimen):
    asked, player = asked_of_a_player(yuimen)
    assert inputs(player.html) == inputs(player.get("dialogs/question/", key=asked.question.key).text)


def test_hidden_enemies_do_not_make_a_form_long(new_table):
    table = new_table(GAMES["yuimen"])
    table.open([*((hero, 1) for hero in table.heroes), (table.enemies[-1], 45)], start=False)
    for enemy in [each for each in table.fight.present if not each.player][1:]:
        table.gm.do("present", who=enemy.id, hidden="on")
    table.gm.do("start")
    _asked, player = asked_of_a_player(table)
    assert not fromstring(player.html).xpath("//form//*[@data-missing]")


def test_only_whoever_may_answer_gets_the_fields(new_table):
    table = crowded(new_table(GAMES["anima"]), 9)
    asked, player = asked_of_a_player(table)
    other = next(each for each in table.players if each is not player)
    query = {"key": asked.question.key, "part": "answer"}
    assert player.get("dialogs/fields/", **query).status_code == 200
    assert other.get("dialogs/fields/", **query).status_code == 422
    assert player.get("dialogs/fields/", **query | {"part": "nothing"}).status_code == 422


def test_the_working_of_an_entry_goes_only_to_those_who_may_read_it(yuimen):
    yuimen.gm.do("say", message="/gmroll 1d6")
    uid = yuimen.encounter.entries.get(public=False).uid
    assert yuimen.gm.get("dialogs/working/", part=uid).status_code == 200
    assert yuimen.spectator.get("dialogs/working/", part=uid).status_code == 422


@pytest.mark.parametrize("game", GAMES, indirect=True)
def test_a_page_with_200_combatants_is_under_300_kb(new_table, game):
    table = new_table(game)
    crowded(table, 200 - len(table.heroes))
    _asked, player = asked_of_a_player(table)
    assert len(player.html.encode()) < 300_000
    table.until_a_card()
    assert len(table.gm.html.encode()) < 300_000
