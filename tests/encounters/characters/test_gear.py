import pytest

from rules.engine.values.gear import Possession
from tests.support.gear import coins, key_of, shots, stored
from tests.support.table import one_game


def move(table, screen, name, to, count=1, *, who=None, kind=None, send="do"):
    who = who or table.heroes[0].uid
    data = {"who": who, "thing": key_of(table, who, name, kind), "to": to, "count": count}
    return getattr(screen, send)("gear-move", data)


def test_a_player_hands_over_items_and_money_and_undo_takes_them_back(free):
    giver, taker, *_ = free.heroes
    before = stored(giver), stored(taker)
    move(free, free.players[0], "Rope", taker.uid)
    move(free, free.players[0], coins(free.game), taker.uid, 40)
    assert stored(giver).possessions == stored(taker).possessions == [Possession("Rope", 1, "Silk")]
    assert [getattr(stored(each), coins(free.game)) for each in (giver, taker)] == [61, 40]
    assert "Rope" in free.players[1].get("dialogs/character/", who=taker.uid).text
    free.undo()
    free.undo()
    assert (stored(giver), stored(taker)) == before


def test_a_weapon_changes_hands_with_its_shots_and_without_its_owners_figures(free):
    giver, taker, *_ = free.heroes
    move(free, free.players[0], "Dart", "use-up", kind="shots" if free.game.id == "yuimen" else None)
    move(free, free.players[0], "Dart", taker.uid, 1 if free.game.id == "yuimen" else 2)
    assert (shots(free, giver.uid) or 0, shots(free, taker.uid)) == (0, 2)
    assert getattr(stored(taker).weapons[-1], "printed_attack", None) is None


def test_everything_that_a_sample_character_has_can_be_handed_over(free):
    giver, taker, *_ = free.heroes
    while things := [each for each in free.game.gear.things(free.fight[giver.uid]) if each.quantity]:
        free.gm.do("gear-move", who=giver.uid, thing=things[0].key, to=taker.uid, count=things[0].quantity)
    assert stored(giver).possessions == []
    assert free.gm.get("dialogs/fighter/", who=taker.uid).status_code == 200


def test_an_attack_spends_a_shot_and_undo_gives_it_back(cast):
    hero = cast.heroes[0]
    hero.sheet = {name: hero.sheet[name] for name in hero.sheet.keys() & {"weapons", "skills"}} | {"hp": 5000}
    hero.sheet["weapons"], hero.start = hero.sheet["weapons"][:1], {"ammunition": {"Dart": 2}}
    hero.save()
    cast.open([(hero, 1), (cast.enemies[-1], 1)])
    cast.until(lambda _attempt: shots(cast, hero.uid) == 1)
    cast.undo()
    assert shots(cast, hero.uid) == 2
    cast.gm.do("end")
    hero.refresh_from_db()
    assert hero.start["ammunition"] == {"Dart": 2}


@one_game
def test_a_player_gives_only_what_is_theirs_and_only_to_the_party(free):
    giver, taker, *_ = free.heroes
    free.gm.do("add", {f"copies-{free.enemies[0].pk}": 1, "hidden": "on"})
    lurker = free.fight.present[-1].id
    player = free.players[0]
    assert "only 2" in move(free, player, "Rope", taker.uid, 3, send="refusal")
    assert "from 1 to" in move(free, player, "Rope", taker.uid, -1, send="refusal")
    assert "not your character" in move(free, free.players[1], "Rope", taker.uid, send="refusal")
    assert "not your character" in move(free, player, "Rope", giver.uid, who=lurker, send="refusal")
    unseen, unknown = (move(free, player, "Rope", to, send="refusal") for to in (lurker, "nobody"))
    assert unseen == unknown
    assert "Ask the GM" in move(free, player, "money", "get-more", send="refusal")
    assert "Ask the GM" in player.refusal("gear-add", who=giver.uid, name="Crown", count=1)


@one_game
def test_in_a_fight_the_gm_hands_things_over_and_they_outlast_it(cast):
    taker = cast.open().heroes[1]
    assert "takes an action" in move(cast, cast.players[0], "Rope", taker.uid, send="refusal")
    move(cast, cast.gm, "Rope", taker.uid, 2)
    cast.undo()
    assert stored(taker).possessions == []
    cast.gm.do("gear-add", who=taker.uid, name="<b>Key", count=1, note="Iron")
    assert "<b>Key" not in cast.players[1].get("dialogs/character/", who=taker.uid).text
    cast.gm.do("end")
    assert stored(taker).possessions == [Possession("<b>Key", 1, "Iron")]


@pytest.mark.parametrize("game", ["saga"], indirect=True)
def test_a_weapon_that_is_listed_among_the_possessions_is_one_thing(cast):
    giver, taker, *_ = cast.heroes
    giver.sheet |= {"weapons": [{"name": "Pike"}], "possessions": [{"name": "pike"}], "full_attack": []}
    giver.save()
    cast.sit_down().gm.get()
    assert [each.name for each in cast.game.gear.things(cast.fight[giver.uid])] == ["money", "Pike"]
    move(cast, cast.gm, "Pike", taker.uid)
    assert (stored(giver).weapons, stored(giver).possessions) == ([], [])


@pytest.mark.parametrize("game", ["saga"], indirect=True)
def test_a_second_weapon_is_a_spare_which_arms_whoever_has_none(free):
    giver, taker, *_ = free.heroes
    name = stored(giver).weapons[1].name
    free.gm.do("gear-add", who=giver.uid, name=name, count=1)
    move(free, free.gm, name, taker.uid, kind="possession")
    for each in (giver, taker):
        things = free.game.gear.things(free.fight[each.uid])
        assert [(thing.kind, thing.quantity) for thing in things if thing.name == name] == [("weapon", 1)]
