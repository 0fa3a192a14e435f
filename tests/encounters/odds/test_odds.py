"""The odds under a form: who gets which, and that they follow the form."""

import re

import pytest
from django.test import Client

from encounters.models import Campaign
from rules.engine.odds.attack import Attack
from rules.engine.play import edits
from rules.engine.state.fighter import Effect
from rules.registry import GAMES


def figures(response):
    assert response.status_code == 200
    return re.findall(r"<dd>(.*?)</dd>", response.text)


def heros_turn(table):
    """Play on until a hero is asked for an attack. Returns their screen and the form, as it stands."""
    odds_rules = table.game.odds_rules

    def attacks(attempt):
        return [
            asked
            for asked in attempt.awaited
            if asked.question.who.player
            and odds_rules.declared(attempt.fight, asked.question.who, asked.question.read(asked.value))
        ]

    asked = attacks(table.until(attacks))[0]
    screen = table.screen_of(asked.question.who.id)
    return screen, screen.form(asked.question.key, asked.value)


def gms_figures(table, form):
    """The GM's own form for the same question has more fields."""
    (key,) = form["key"]
    return figures(table.gm.post("odds/", table.gm.form(key, table.loaded().play.find(key).value)))


def bless(table, who, *, secret):
    with table.locked() as locked:
        effect = Effect(who, "Blessing", {"force": 3}, secret=secret)
        locked.play.edit(lambda fight: edits.add_effect(fight, effect))


def test_the_gm_gets_the_odds_of_the_form_as_it_is_filled_in(yuimen):
    _phil, form = heros_turn(yuimen)
    assert figures(yuimen.gm.post("odds/", form)) == ["53%", "2.12", "0%"]
    key, rat = form["key"][0], yuimen.fight.present[1].id
    helped = yuimen.gm.form(key, [{"do": "attack", "target": rat, "modifier": 10}])
    assert figures(yuimen.gm.post("odds/", helped)) == ["63%", "2.52", "0%"]
    assert yuimen.gm.post("odds/", yuimen.gm.form(key, [{"do": "flee"}])).text == ""


def test_what_a_player_is_told_does_not_depend_on_the_enemys_numbers(table):
    player, form = heros_turn(table)
    before, true_odds = player.post("odds/", form), gms_figures(table, form)

    def weaken(fight):
        for enemy in (each for each in fight.present if not each.player):
            sheet = table.game.sheet_type(hp=1)
            edits.rewrite(fight, enemy, enemy.status, sheet)

    with table.locked() as locked:
        locked.play.edit(weaken)
    assert gms_figures(table, form) != true_odds
    assert player.post("odds/", form).text == before.text
    assert "odds__notes" in before.text
    assert not figures(before)


def test_open_odds_give_a_player_what_the_gm_sees(table):
    Campaign.objects.update(open_odds=True)
    player, form = heros_turn(table)
    assert figures(player.post("odds/", form)) == gms_figures(table, form) != []


@pytest.mark.parametrize("open_odds", [False, True])
def test_a_secret_effect_counts_for_the_gm_alone(yuimen, open_odds):
    Campaign.objects.update(open_odds=open_odds)
    phil, form = heros_turn(yuimen)
    told = phil.post("odds/", form).text
    bless(yuimen, yuimen.heroes[0].uid, secret=True)
    assert phil.post("odds/", form).text == told
    assert figures(yuimen.gm.post("odds/", form))[1] == "3.71"
    bless(yuimen, yuimen.heroes[0].uid, secret=False)
    assert phil.post("odds/", form).text != told


def test_open_odds_keep_a_mask_on_and_tell_nothing_of_the_hidden(yuimen):
    Campaign.objects.update(open_odds=True)
    phil, form = heros_turn(yuimen)

    def disguised(**how):
        with yuimen.locked() as locked:
            locked.play.edit(lambda fight: edits.disguise(fight, fight.present[1], **how))
        return phil.post("odds/", form).text

    assert "One attack on Shadow<" in disguised(hidden=False, mask="Shadow")
    assert disguised(hidden=True, mask="") == ""


def test_only_whoever_may_answer_a_question_gets_its_odds(yuimen, new_table):
    Campaign.objects.update(open_odds=True)
    phil, form = heros_turn(yuimen)
    other_gm = new_table(GAMES["yuimen"]).gm.client
    assert yuimen.players[1].post("odds/", form).text == ""
    assert yuimen.spectator.post("odds/", form).status_code == 404
    for client in (Client(), other_gm, yuimen.spectator.client):
        for screen in (yuimen.gm, phil):
            assert client.post(f"{screen.base}odds/", form).status_code == 403
    assert phil.client.post(f"{yuimen.gm.base}odds/", form).status_code == 403
    assert phil.get("odds/").status_code == 405


def test_no_page_command_or_push_works_out_any_odds(yuimen, monkeypatch):
    monkeypatch.setattr(Attack, "odds", None)
    monkeypatch.setattr(Attack, "copy_fight", None)
    phil, form = heros_turn(yuimen)
    assert f'hx-post="{phil.base}odds/"' in phil.html
    assert phil.post("dialogs/preview/", form).status_code == 200
    phil.do("answer", form)
