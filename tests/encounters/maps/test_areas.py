"""Areas and runs that a player places on the map, through the form."""

import lxml.html

from rules.registry import GAMES
from tests.encounters.maps.playing import card_of, declare, place_of, put


def on_open_ground(new_table, game, **sheet):
    table = new_table(GAMES[game])
    hero = table.heroes[0]
    hero.sheet |= sheet
    for each in (hero, table.enemies[0]):
        each.sheet["hp"], each.start = 5000, {}
        each.save()
    table.open([(hero, 1), (table.enemies[0], 3)], start=False)
    table.gm.do("map-blank", columns=12, rows=8)
    foes = [each for each in table.fight.present if not each.player]
    for name, cell in zip(
        [hero.name, *(each.name for each in foes)], [(0, 3), (5, 3), (5, 4), (11, 0)], strict=True
    ):
        put(table, name, cell)
    table.gm.do("present", who=foes[1].id, hidden="on")
    table.gm.do("start")
    return table, hero.name, [each.id for each in foes]


def test_a_spell_catches_the_hidden_and_tells_the_players_nothing_of_them(new_table):
    spells = [{"name": "Ball", "kind": "attack", "grades": [{"damage": 50, "area": 3}]}]
    table, hero, foes = on_open_ground(new_table, "anima", spells=spells, initiative=900)
    declare(table, hero, [{"do": "cast", "spell": "Ball", "target": foes[2], "at": [[5, 4]]}])
    assert card_of(table, hero).targets == foes[:2]
    table.confirm()
    page = table.players[0].get().text
    assert "Ball" in page
    assert "Someone" not in page


def test_only_a_grade_that_has_an_area_asks_for_a_point(new_table):
    grades = [{"damage": 50}, {"damage": 60, "area": 3}]
    spells = [{"name": "Dart", "kind": "attack", "grades": grades}]
    table, hero, foes = on_open_ground(new_table, "anima", spells=spells, initiative=900)
    (key,) = (each.question.key for each in table.attempt().awaited if each.question.who.player)
    page = lxml.html.fromstring(table.players[0].get("dialogs/question/", key=key).text)
    point = page.xpath("//*[@data-spots='point']")[0]
    assert (
        "radius 3 m" in point.xpath("ancestor::*[contains(@class, 'option__inner')][1]/..")[0].text_content()
    )
    cast = {"do": "cast", "spell": "Dart", "grade": "intermediate", "target": foes[2], "at": [[5, 4]]}
    declare(table, hero, [cast])
    assert card_of(table, hero).targets == foes[:2]


def test_force_slam_is_aimed_at_a_point(new_table):
    table, hero, foes = on_open_ground(new_table, "saga", abilities=["Force Slam"])
    declare(table, hero, {"do": "power", "power": "Force Slam", "targets": [foes[2]], "at": [[5, 4]]})
    assert card_of(table, hero).targets == foes[:2]


def test_a_pegasus_run_moves_the_token_once_confirmed(new_table):
    table, hero, _foes = on_open_ground(new_table, "pegasus", speed=90)
    who = table.named(hero).id
    attempt = table.until(lambda now: any(each.question.kind == "turn" for each in now.awaited))
    key = next(each.question.key for each in attempt.awaited if each.question.who.id == who)
    screen = table.screen_of(who)
    screen.do("answer", screen.form(key, [{"do": "pass"}, {"do": "run", "path": [[2, 5]]}]))
    card_of(table, hero)
    assert place_of(table, hero) == (0, 3)
    table.confirm()
    assert place_of(table, hero) == (2, 5)
