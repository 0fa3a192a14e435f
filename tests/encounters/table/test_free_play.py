"""The table between fights: talk, walks, the way into a fight and out of it, parleys and drafts."""

import json
import re

import pytest

from encounters.commands import roster
from encounters.models import Encounter
from encounters.store import party
from tests.encounters.maps.playing import upload
from tests.support.maps import rooms_with_a_door


@pytest.fixture
def free(yuimen_cast):
    return yuimen_cast.sit_down()


def add_enemy(table, copies=1, **fields):
    table.gm.do("add", {f"copies-{table.enemies[0].pk}": copies}, **fields)
    return [each for each in table.fight.present if not each.player][-1].id


def lay_rooms(table, **fields):
    assert upload(table, rooms_with_a_door(), **fields).status_code == 204
    table.gm.do("map-place", who=table.heroes[0].uid, to="1,1")
    table.gm.do("map-place", who=table.heroes[1].uid, to="1,6")


def places(table):
    return table.fight.board.layout.places


def test_the_table_is_open_with_no_fight_and_locks_nobody(free):
    player, hero = free.players[0], free.heroes[0]
    player.do("say", message="Well met", speaker=hero.uid)
    player.do("say", message="/roll 2d6")
    free.gm.do("say", message="What will it be?", speaker="Innkeeper")
    for screen in (free.gm, free.players[1], free.spectator):
        assert re.search(f">{hero.name}</b>\\s*Well met", screen.html)
        assert "Innkeeper" in screen.html
        assert "2d6" in json.dumps(screen.pushes)
    assert not free.campaign.characters.exclude(encounter=None)
    assert "own character" in player.refusal("say", message="Hi", speaker=free.heroes[1].uid)


def test_the_gm_speaks_as_a_masked_or_hidden_fighter_without_naming_it(free):
    add_enemy(free, mask="Shadow")
    add_enemy(free, hidden="on")
    for fighter in free.fight.present[-2:]:
        free.gm.do("say", message="Boo", speaker=fighter.name)
    html = free.spectator.html
    assert "Shadow</b>" in html
    assert "Someone</b>" in html
    assert free.enemies[0].name not in html + free.spectator.received


def test_a_player_walks_at_once_and_opens_a_door_from_beside_it(free):
    lay_rooms(free)
    player, who = free.players[0], free.heroes[0].uid
    door = re.search(r'data-door="([^"]+)"', player.html)[1]
    assert "no way" in player.refusal("map-ask", who=who, path="10,3")
    assert "Walk up" in player.refusal("map-swing", line=door)
    assert "not yours" in player.refusal("map-ask", who=free.heroes[1].uid, path="2,2")
    player.do("map-ask", who=who, path="7,3")
    player.do("map-swing", line=door)
    player.do("map-ask", who=who, path="10,3")
    assert places(free)[who] == (10, 3)
    free.undo()
    assert places(free)[who] == (7, 3)


def test_a_fight_starts_where_everyone_stands_and_gives_back_map_wounds_and_effects(new_table, game):
    table = new_table(game).sit_down()
    free_id, hero = table.encounter_id, table.heroes[0]
    lay_rooms(table)
    foe = add_enemy(table)
    table.gm.do("map-gather", around="3,3")
    table.gm.do("add-effect", who=hero.uid, name="Cursed")
    table.gm.do("add-effect", who=hero.uid, name="Hasted", rounds=9)
    stood, life = dict(places(table)), table.fight[hero.uid].status.hp

    address = table.gm.do("initiative").headers["X-Table"]
    assert table.sit_down().gm.base == address
    assert table.encounter.stage == "running"
    assert places(table) == stood
    assert [each.name for each in table.fight.effects] == ["Cursed", "Hasted"]
    table.until_a_card()
    table.gm.do("values", who=hero.uid, damage=1)
    table.gm.do("map-place", who=hero.uid, to="5,5")
    hurt = table.fight[hero.uid].status.hp
    table.gm.do("end")

    assert table.sit_down().encounter_id == free_id
    assert table.fight[hero.uid].status.hp == hurt < life
    assert places(table)[hero.uid] == (5, 5)
    assert foe in places(table)
    assert [each.name for each in table.fight.effects] == ["Cursed"]
    assert "nothing left" in table.gm.refusal("undo", step=table.step)


def test_those_under_the_fog_are_not_listed_and_stay_out_of_the_fight(free):
    lay_rooms(free, fogged="on")
    free.gm.do("map-fog", shape="room", to="0,0")
    near, far = add_enemy(free), add_enemy(free)
    free.gm.do("map-place", who=near, to="3,3")
    free.gm.do("map-place", who=far, to="12,3")
    assert far not in free.spectator.html
    free.gm.do("initiative")
    assert far not in free.sit_down().fight.fighters
    free.gm.do("end")
    assert places(free.sit_down())[far] == (12, 3)


def test_initiative_needs_two_sides_and_leaves_no_fight_behind(free):
    assert "two sides" in free.gm.refusal("initiative")
    assert free.campaign.encounters.count() == 1


def test_a_reopened_fight_takes_everyone_back_from_the_table(yuimen):
    fight_id = yuimen.encounter_id
    yuimen.gm.do("end")
    free_id = yuimen.sit_down().encounter_id
    yuimen.encounter_id = fight_id
    yuimen.gm.do("reopen")
    yuimen.encounter_id = free_id
    assert [each.id for each in yuimen.fight.present] == [yuimen.heroes[1].uid]


def test_a_parley_keeps_the_open_card(yuimen):
    yuimen.until_a_card()
    card, player = yuimen.fingerprint(), yuimen.players[0]
    yuimen.gm.do("pause")
    assert "The fight is paused" in player.html
    assert player.visit(f"/campaigns/{yuimen.campaign.pk}/play/").url == player.base
    yuimen.gm.refusal("confirm", card=card)
    player.do("say", message="Wait!")
    yuimen.gm.do("resume")
    yuimen.gm.do("confirm", card=card)


def test_wounds_and_rests_at_the_table_reach_the_character_and_can_be_undone(free):
    hero = free.heroes[0]

    def carried():
        hero.refresh_from_db()
        return hero.read_start().hp

    free.gm.do("values", who=hero.uid, damage=3)
    hurt = carried()
    assert hurt == free.fight[hero.uid].status.hp
    free.gm.do("rest", who=hero.uid, days=1)
    assert carried() is None
    free.undo()
    assert carried() == hurt
    free.gm.client.post(f"/campaigns/{free.campaign.pk}/", {"days": 1})
    assert free.fight[hero.uid].status.hp == hero.read_sheet().hp
    assert "nothing left" in free.gm.refusal("undo", step=free.step)


def test_drafts_lock_nobody_and_take_the_party_as_it_is_when_they_start(free):
    hero, enemy = free.heroes[0], free.enemies[0]
    first, second = (roster.create_encounter(free.campaign, name, [(enemy, 2)], start=False) for name in "AB")
    assert not free.campaign.characters.exclude(encounter=None)
    lay_rooms(free)
    free.gm.do("initiative", draft=first.pk)
    assert len(places(free.sit_down())) == len(free.heroes) + 2
    assert places(free)[hero.uid] == (1, 1)
    free.gm.do("values", who=hero.uid, damage=4)
    hurt = free.fight[hero.uid].status.hp

    free.encounter_id = second.pk
    assert hero.name in free.gm.html
    assert "already in “A”" in free.gm.refusal("start")
    free.sit_down().gm.do("end")
    free.sit_down().gm.do("initiative", draft=second.pk)
    assert free.sit_down().encounter_id == second.pk
    assert free.fight[hero.uid].status.hp == hurt


def test_a_character_that_the_first_release_locked_in_a_draft_is_let_go(yuimen_cast):
    hero = yuimen_cast.heroes[0]
    table = yuimen_cast.open([(hero, 1), (yuimen_cast.enemies[0], 1)], start=False)
    table.gm.do("values", who=hero.uid, damage=4)
    hurt = table.fight[hero.uid].status.hp
    Encounter.objects.update(party={})
    table.campaign.characters.filter(pk=hero.pk).update(encounter=table.encounter_id)
    party.release_from_drafts(table.campaign.characters.all())
    assert not table.campaign.characters.exclude(encounter=None)
    table.gm.do("start")
    assert [each.status.hp for each in table.fight.present if each.player] == [hurt]


def test_a_hero_who_left_a_fight_early_is_at_the_table_after_it(free):
    add_enemy(free)
    free.gm.do("initiative")
    free.sit_down().gm.do("remove", who=free.heroes[0].uid)
    free.gm.do("end")
    free.sit_down().gm.do("dismiss", foes="on")
    assert {each.id for each in free.fight.present} == {each.uid for each in free.heroes}


def test_a_draft_is_simulated_against_the_party_even_while_they_fight(yuimen):
    yuimen.open([(yuimen.enemies[0], 2)], start=False)
    assert yuimen.gm.get("simulate/").status_code == 200
    assert {each.id for each in yuimen.fight.present if each.player} == {each.uid for each in yuimen.heroes}
