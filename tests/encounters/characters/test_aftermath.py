import pytest

from encounters.access import GM
from encounters.commands import roster
from encounters.screens import aftermath
from tests.encounters.sheets.posting import posted
from tests.support.gear import coins, stored
from tests.support.table import one_game


@pytest.fixture
def ended(cast):
    """Two heroes, the first of them hurt, have beaten two like enemies. A third is unhurt."""
    cast.open([(cast.heroes[0], 1), (cast.heroes[1], 1), (cast.enemies[0], 3)])
    cast.gm.do("values", who=cast.heroes[0].uid, damage="3")
    for enemy in cast.fight.present[-2:]:
        cast.gm.do("values", who=enemy.id, hp="=0")
        if cast.fight[enemy.id].active:
            cast.gm.do("values", who=enemy.id, state="dead")
    cast.gm.do("end")
    return cast


def card(table):
    snapshot = table.loaded().snapshot()
    return aftermath.card(snapshot, snapshot.lens(GM))


def form(table, name, **changes):
    html = table.gm.html
    start = html.index(f'<form class="aftermath__part" id="{name}"')
    return dict(posted(html[start : html.index("</form>", start)], changes).lists())


def undo(table):
    table.gm.do("after-undo", step=card(table).table_step)


def test_the_fallen_are_looted_once_and_undo_offers_it_again(ended):
    first, second, *_ = ended.heroes
    offered = card(ended).loot
    rope = next(each for each in offered if each.title == "Rope")
    assert (offered[0].quantity, rope.quantity) == (202, 4)
    data = form(ended, "loot", **{f"to-{each.key}": second.uid for each in offered[1:]})
    before = stored(second)
    ended.gm.do("after-loot", data)
    assert [getattr(stored(each), coins(ended.game)) for each in (first, second)] == [202, 101]
    assert [each.ammunition for each in stored(second).weapons if each.name == "Dart"] == [6]
    assert card(ended).loot == []
    assert "Choose who" in ended.gm.refusal("after-loot", data)
    undo(ended)
    assert (stored(second), card(ended).loot) == (before, offered)


def test_experience_is_suggested_and_awarded_once(ended):
    suggested, data = card(ended).experience, form(ended, "experience")
    ended.gm.do("after-experience", data)
    assert [stored(each).experience for each in ended.heroes[:2]] == [suggested] * 2 != [0, 0]
    assert "already" in ended.gm.refusal("after-experience", data)
    undo(ended)
    ended.gm.do("after-experience", form(ended, "experience", points="1 500", who=[ended.heroes[1].uid]))
    assert [stored(each).experience for each in ended.heroes[:2]] == [0, 1500]


def test_a_rest_can_be_undone(ended):
    hero = ended.heroes[0]
    hero.refresh_from_db()
    hurt = hero.start
    ended.gm.do("after-rest", form(ended, "rest", days="9"))
    assert card(ended).heroes[0].rested_to == stored(hero).hp
    assert "hp" not in hero.start
    undo(ended)
    hero.refresh_from_db()
    assert (hero.start, card(ended).undo) == (hurt, "")


@one_game
def test_the_next_fight_starts_with_what_was_given(ended):
    draft = roster.create_encounter(ended.campaign, "Ambush", [(ended.enemies[0], 1)], start=False)
    assert "Ambush" in ended.gm.html
    ended.gm.do("after-experience", form(ended, "experience", points="7"))
    assert ended.gm.do("after-next", draft=draft.pk)["X-Table"] == f"/fights/{draft.pk}/gm/"
    assert "no longer at the table" in ended.gm.refusal("after-rest", form(ended, "rest"))
    assert ended.sit_down().fight[ended.heroes[0].uid].sheet.experience == 7


@one_game
def test_a_reopened_fight_keeps_the_loot_and_does_not_offer_it_again(ended):
    ended.gm.do("after-loot", form(ended, "loot"))
    ended.gm.do("reopen")
    ended.gm.do("end")
    assert stored(ended.heroes[1]).money == 101
    assert not any(each.is_money for each in card(ended).loot)


def test_the_summary_counts_what_each_dealt_and_took(yuimen):
    (hero, rat), life = yuimen.fight.present, yuimen.heroes[0].sheet["hp"]
    yuimen.until(lambda attempt: attempt.over)
    yuimen.gm.do("end")
    (line,), fight = card(yuimen).heroes, yuimen.fight
    assert line.dealt == rat.status.hp - fight[rat.id].status.hp > 0
    assert line.taken == hero.status.hp - line.life.value
    assert (line.felled, line.life.maximum) == (int(not fight[rat.id].active), life)
