"""A round as a forum post."""

import re

from encounters.store.steps import history
from rules.engine.play import edits
from rules.engine.state.fighter import Effect
from tests.support.table import one_game


def post(screen, **query):
    response = screen.get("log/post/", **query)
    assert response.status_code == 200
    return response.text


def reach(table, number):
    table.until(lambda _now: table.encounter.round == number)


def totals(screen, number, **query):
    rounds = screen.get("log/export/", format="json", round=number, **query).json()["rounds"]
    return {each["who"]: each for each in rounds[0]["totals"]}


def change(table, name, how):
    who = table.named(name).id
    with table.locked() as locked:
        locked.play.edit(lambda fight: how(fight, fight[who]))


def set_life(table, name, hp):
    change(table, name, lambda _fight, fighter: setattr(fighter.status, "hp", hp))


def test_a_post_tells_one_round_with_its_narration_and_closing_totals(yuimen):
    phil = yuimen.players[0]
    asked = next(each for each in yuimen.attempt().asked if each.question.who.player)
    phil.do("answer", phil.form(asked.question.key, asked.value), narration="I swing wide.\nThen I duck.")
    reach(yuimen, 2)
    yuimen.gm.do("say", message="/me Night falls.")
    life = yuimen.game.gauges(yuimen.named("Phil"))[0]

    text = post(yuimen.gm, round=1)
    assert text.startswith("[b][u]Round 1[/u][/b]\n")
    assert "[b]Phil[/b][/color]\n[i]I swing wide.\nThen I duck.[/i][/quote]" in text
    assert f" {life.value}/{life.maximum}" in text.partition("[u]Closing totals[/u]")[2]
    assert "Night falls" in text
    assert "Night falls" not in post(yuimen.gm)
    assert "[u]Totals so far[/u]" in post(yuimen.gm)
    assert "[u]Bilan[/u]" in post(yuimen.gm, round=1, language="fr")


def test_a_post_of_any_game_uses_only_the_tags_of_phpbb_and_closes_them(table):
    reach(table, 2)
    opened = []
    for closing, tag in re.findall(r"\[(/?)(\w+)[^\]]*\]", post(table.gm, round=1, audience="gm")):
        assert tag in {"b", "i", "u", "color", "quote", "list"}
        if closing:
            assert opened.pop() == tag
        else:
            opened.append(tag)
    assert opened == []
    assert totals(table.gm, 1, audience="gm").keys() == {each.name for each in table.fight.present}


@one_game
def test_a_past_round_keeps_its_totals_after_its_checkpoints_are_pruned(table, monkeypatch):
    monkeypatch.setattr(history, "STEPS_KEPT", 1)
    hero = table.heroes[0].name
    reach(table, 2)
    closing = totals(table.gm, 1, audience="gm")
    assert closing[hero]["gauges"]["hp"]["value"] > 4000
    set_life(table, hero, 3000)
    reach(table, 3)
    assert table.encounter.checkpoints.count() <= 2
    assert totals(table.gm, 1, audience="gm") == closing
    assert totals(table.gm, 2, audience="gm")[hero]["gauges"]["hp"]["value"] <= 3000


@one_game
def test_a_round_that_is_undone_and_played_again_closes_anew(table):
    hero = table.heroes[0].name
    reach(table, 2)
    while table.encounter.round == 2:
        table.undo()
    set_life(table, hero, 3000)
    reach(table, 2)
    assert totals(table.gm, 1)[hero]["gauges"]["hp"]["value"] <= 3000


@one_game
def test_totals_give_each_audience_what_it_knew_then(new_table, game):
    table = new_table(game)
    for character in table.heroes + table.enemies:
        character.sheet["hp"] = 5000
        character.name = "Lurker" if character == table.enemies[0] else character.name
        character.save()
    table.open([(table.heroes[0], 1), (table.enemies[0], 2)])
    change(table, "Lurker 1", lambda fight, who: edits.disguise(fight, who, hidden=True, mask=""))
    change(table, "Lurker 2", lambda fight, who: edits.add_effect(fight, Effect(who.id, "Hex", secret=True)))
    reach(table, 2)
    change(table, "Lurker 1", lambda fight, who: edits.disguise(fight, who, hidden=False, mask=""))
    change(table, "Lurker 2", lambda fight, who: edits.disguise(fight, who, hidden=False, mask="Shape"))

    for screen in (table.gm, table.players[0], table.spectator):
        seen = totals(screen, 1)
        assert seen.keys() == {table.heroes[0].name, "Shape"}
        assert seen["Shape"]["gauges"] == {}
        assert "Hex" not in post(screen, round=1)
        assert "Lurker 1" in totals(screen, 2)
    known = totals(table.gm, 1, audience="gm")
    assert known["Lurker 1"]["gauges"]["hp"]["maximum"] == 5000
    assert "Hex" in known["Lurker 2"]["conditions"]


def test_an_undone_entry_is_left_out_of_a_post_and_marked_in_the_record(yuimen):
    change(yuimen, "Phil", lambda fight, who: edits.add_effect(fight, Effect(who.id, "Blessing")))
    assert "Blessing" in post(yuimen.gm)
    yuimen.undo()
    assert "Blessing" not in post(yuimen.gm)
    entries = yuimen.gm.get("log/export/", format="json").json()["rounds"][0]["entries"]
    assert [each["undone"] for each in entries if "Blessing" in each["text"]] == [True]


def test_a_post_holds_no_whisper(yuimen):
    yuimen.players[0].do("say", message="/w GM Xyzzy")
    assert "Xyzzy" not in post(yuimen.players[0]) + post(yuimen.gm, audience="gm")
