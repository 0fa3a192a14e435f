"""Undo says what it takes back, shows nothing by surprise, and leaves the characters with one value."""

import re

import pytest

from encounters.commands import roster
from rules.registry import GAMES


def takes_back(table):
    return re.search(r'id="undo-what"[^>]*>([^<]*)', table.gm.html)[1]


def raise_life(table, hero, hp):
    hero.refresh_from_db()
    hero.sheet["hp"] = hp
    hero.save()
    roster.apply_character(hero)


@pytest.mark.parametrize(
    ("disguise", "summary", "warning"),
    [
        ({"mask": "Shadow"}, "Rat is masked", "Players will see the true name of Rat."),
        ({"hidden": "on"}, "Rat is hidden", "Rat will no longer be hidden."),
    ],
)
def test_undo_asks_before_it_discloses(yuimen, disguise, summary, warning):
    rat = yuimen.named("Rat").id
    yuimen.gm.do("present", who=rat, **disguise)
    yuimen.gm.do("values", who=rat, damage="1")
    assert takes_back(yuimen) == "The GM adjusts Rat"
    yuimen.undo()
    assert takes_back(yuimen) == summary
    assert yuimen.gm.refusal("undo", step=yuimen.step) == warning
    assert warning in yuimen.gm.get("dialogs/undo/").text
    yuimen.gm.do("undo", step=yuimen.step, overrule="on")
    assert not yuimen.fight[rat].mask
    assert not yuimen.fight[rat].hidden


def test_undo_asks_before_it_lifts_fog_but_not_before_it_lays_it_again(yuimen):
    yuimen.gm.do("map-blank", columns=6, rows=6)
    yuimen.gm.do("map-fog", shape="all", fogged="on")
    yuimen.gm.do("map-fog", shape="all")
    yuimen.undo()
    assert "under fog" in yuimen.gm.refusal("undo", step=yuimen.step)


def test_undoing_an_edit_of_a_heros_sheet_takes_it_back_everywhere(yuimen):
    phil = yuimen.heroes[0]
    life = phil.read_sheet().hp
    raise_life(yuimen, phil, 155)
    assert takes_back(yuimen) == "The GM edits Phil’s sheet"
    yuimen.undo()
    phil.refresh_from_db()
    assert phil.read_sheet().hp == yuimen.fight[phil.uid].sheet.hp == life


def test_undo_leaves_the_tables_options_as_the_campaign_has_them(yuimen):
    yuimen.gm.do("values", who=yuimen.named("Rat").id, damage="1")
    options = yuimen.campaign.options = {"criticals_decide": not yuimen.fight.options.criticals_decide}
    yuimen.campaign.save()
    roster.apply_options(yuimen.campaign)
    yuimen.undo()
    assert yuimen.fight.options.criticals_decide == options["criticals_decide"]
    assert yuimen.named("Rat").status.hp == yuimen.named("Rat").sheet.hp


@pytest.mark.parametrize("leaves_by", ["end", "remove"])
def test_a_hero_who_comes_back_to_a_fight_keeps_later_progress(table, leaves_by):
    hero = table.heroes[0]
    table.gm.do("values", who=hero.uid, damage="10")
    table.gm.do(leaves_by, who=hero.uid)
    hero.refresh_from_db()
    hero.sheet["hp"], hero.start = 6000, {"hp": 77}
    hero.save()
    table.gm.do("reopen") if leaves_by == "end" else table.undo()
    assert (table.fight[hero.uid].status.hp, table.fight[hero.uid].sheet.hp) == (77, 6000)
    assert table.gm.refusal("undo", step=table.step) == "There is nothing left to undo."
    table.gm.do("end")
    hero.refresh_from_db()
    assert (hero.start["hp"], hero.sheet["hp"]) == (77, 6000)


def test_reopening_a_fight_just_ended_keeps_its_undo(table):
    hero = table.heroes[0]
    life = table.fight[hero.uid].status.hp
    table.gm.do("values", who=hero.uid, damage="10")
    table.gm.do("end")
    table.gm.do("reopen")
    table.undo()
    assert table.fight[hero.uid].status.hp == life


def test_undo_names_a_step_that_wrote_no_card(new_table):
    table = new_table(GAMES["saga"]).open()
    question = table.until(lambda now: now.awaited and now.awaited[0].question.scripted).awaited[0].question
    table.gm.do("answer", table.gm.form(question.key, question.scripted([])))
    assert takes_back(table).startswith(question.who.name)


@pytest.mark.parametrize(
    ("system", "sheet", "turn", "spent"),
    [
        (
            "anima",
            {
                "initiative": 500,
                "zeon": 200,
                "magic_accumulation": 50,
                "spells": [{"name": "Glow", "grades": [{"cost": 40}]}],
            },
            [{"do": "cast", "spell": "Glow"}],
            lambda status: status.zeon < 200,
        ),
        (
            "saga",
            {"abilities": ["Battle Strike"]},
            {"do": "power", "power": "Battle Strike"},
            lambda status: status.uses_spent,
        ),
    ],
    ids=["zeon", "a Force power"],
)
def test_undo_gives_back_what_a_power_cost(new_table, system, sheet, turn, spent):
    table = new_table(GAMES[system])
    hero = table.heroes[0]
    hero.sheet, hero.start = {"hp": 5000} | sheet, {}
    hero.save()
    table.open([(hero, 1), (table.enemies[0], 1)])
    now = table.until(
        lambda now: any(each.question.who.player and each.question.scripted for each in now.awaited)
    )
    key = next(each.question.key for each in now.awaited if each.question.who.player)
    table.players[0].do("answer", table.players[0].form(key, turn))
    table.until(lambda _now: spent(table.fight[hero.uid].status))
    table.undo()
    assert not spent(table.fight[hero.uid].status)
