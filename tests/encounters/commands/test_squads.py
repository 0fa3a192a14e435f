"""A squad at a live table: one card, one Confirm, one Undo, one entry, and one prompt for a defender."""

import re

import pytest

from encounters.exports.formats import FORMATS
from encounters.store import aftermath
from rules.engine.state.squads import squad_of
from rules.registry import GAMES


def with_a_squad(table, size=6, start=True):
    if hasattr(table.game.options_type(), "group_initiative"):
        table.campaign.options = {"group_initiative": True}
        table.campaign.save()
    for character in table.heroes + table.enemies:
        character.start, character.sheet["hp"] = {}, 5000
        character.save()
    return table.open([*((hero, 1) for hero in table.heroes[:2]), (table.enemies[0], size)], start=start)


def squad_card(table):
    return table.until(lambda now: now.squad and now.complete, most=20)


def attacked_by(attempt, who):
    return {target for card in attempt.fight.record.cards if card.actor == who for target in card.targets}


@pytest.fixture
def squad(new_table, game):
    return with_a_squad(new_table(game))


def test_one_confirm_writes_one_entry_and_one_undo_takes_it_back(squad):
    members = squad_card(squad).squad
    assert squad.gm.html.count('class="brief squad__row') == len(members) == 6
    before, card, step = bytes(squad.loaded().play.position.checkpoint), squad.fingerprint(), squad.step
    squad.confirm()
    assert squad.encounter.entries.filter(step=step).count() == 1
    assert " ×6" in squad.spectator.html
    assert 'class="entry__rows"' in squad.spectator.unfold(squad.spectator.html)
    export = squad.spectator.get("log/export/", format=next(iter(FORMATS))).text
    assert all(squad.fight[who].name in export for who in members)
    squad.undo()
    assert (bytes(squad.loaded().play.position.checkpoint), squad.fingerprint()) == (before, card)


def test_a_row_is_retargeted_skipped_and_adjusted(squad):
    now = squad_card(squad)
    who, heroes = now.squad[2], {hero.uid for hero in squad.heroes[:2]}
    (other,) = heroes - attacked_by(now, who)
    squad.gm.do("squad-row", step=squad.step, who=who, target=other)
    assert attacked_by(squad_card(squad), who) == {other}
    squad.gm.do("squad-row", step=squad.step, who=who, skip="on")
    assert not attacked_by(squad_card(squad), who)
    assert "Skipped" in squad.gm.html
    squad.gm.do("squad-row", step=squad.step, who=who)

    def last_roll():
        cards = squad_card(squad).fight.record.cards
        return next(roll for card in cards for roll in card.rolls if roll.who == who)

    before = last_roll()
    squad.gm.do("modify", roll=before.key, value=3)
    assert last_roll().bonus == before.bonus + 3
    assert "not an enemy" in squad.gm.refusal("squad-row", step=squad.step, who=who, target=now.squad[0])


@pytest.mark.parametrize("game", ["yuimen", "anima", "saga"], indirect=True)
@pytest.mark.parametrize("command", ["squad-row", "squad-order"])
def test_a_member_who_must_walk_to_its_new_target_still_attacks(new_table, game, command):
    table = with_a_squad(new_table(game), size=3, start=False)
    table.gm.do("map-blank", columns=12, rows=8)
    with table.locked() as locked:
        present = locked.play.fight.present
        places = {each.id: (2, 1 + 3 * n) if n < 2 else (5, n) for n, each in enumerate(present)}
        locked.play.edit(lambda fight: fight.board.layout.places.update(places))
    table.gm.do("start")
    now = squad_card(table)
    who = now.squad[0]
    (other,) = {hero.uid for hero in table.heroes[:2]} - attacked_by(now, who)
    table.gm.do(command, step=table.step, who=who, target=other, focus=other)
    assert attacked_by(squad_card(table), who) == {other}


def test_an_order_changes_the_open_card_and_lasts(squad):
    members, hero = squad_card(squad).squad, squad.heroes[1].uid
    squad.gm.do("squad-order", who=members[0], focus=hero)
    for _card in range(2):
        now = squad_card(squad)
        assert all(attacked_by(now, who) == {hero} for who in now.squad)
        squad.confirm()
    assert "orders" in squad.gm.refusal("squad-order", who=members[0], stance="dance")


def test_a_squad_is_split_under_a_name_that_players_never_see(squad):
    members = squad_card(squad).squad
    assert "Members" in squad.gm.get("dialogs/squad/", who=members[0]).text
    assert "name" in squad.gm.refusal("squad-form", member=members[:2])
    squad.gm.do("squad-form", member=members[:2], name="<Traitors>")
    fight = squad.fight
    assert len(squad_of(fight, fight[members[0]])) == 2
    assert squad_card(squad).squad[:2] == members[:2]
    assert "&lt;Traitors&gt;" in squad.gm.html
    squad.confirm()
    assert "Traitors" not in squad.spectator.html + squad.players[0].received


def test_the_entry_of_a_hidden_squad_sums_up_all_of_its_attacks(squad):
    for who in squad_card(squad).squad:
        squad.gm.do("present", who=who, side="foes", hidden="on")
    squad_card(squad)
    squad.confirm()
    summed_up = re.search(r" ×6(: [^<]+)</span>", squad.gm.html)[1]
    assert f"Unseen attackers{summed_up}" in squad.spectator.html


def test_the_summary_of_a_fight_counts_what_a_squad_dealt(squad):
    def lost():
        return {each.id: 5000 - each.status.hp for each in squad.fight.present if each.player}

    squad.until(lambda _now: any(lost().values()))
    taken = aftermath.tally(squad.encounter, squad.fight).taken
    assert {who: taken[who] for who in lost()} == lost()


def test_those_who_still_stand_are_counted(squad):
    squad.gm.do("end")
    assert re.search(f"Still standing.*?{squad.enemies[0].name} ×6</b></b>", squad.gm.html)


def test_defenders_answer_all_their_attacks_at_once_and_at_the_same_time(new_table):
    table = with_a_squad(new_table(GAMES["anima"]))
    now = table.until(lambda now: now.squad)
    for player, hero in zip(table.players, table.heroes[:2], strict=False):
        keys = [each.question.key for each in now.awaited if each.question.who.id == hero.uid]
        assert len(keys) == 3
        assert "Take the best for all" in player.html
        assert "Defence ×3" in table.gm.html
        assert "Counter-attack?" not in player.html
        stranger = next(each for each in table.players if each is not player)
        assert "no longer open" in stranger.refusal("defend-all", keys=" ".join(keys))
        player.do("defend-all", keys=" ".join(keys))
    assert not [each for each in table.attempt().awaited if each.question.kind == "defence"]


def test_one_initiative_for_a_squad_is_offered_where_everyone_rolls(new_table):
    table = new_table(GAMES["anima"])
    table.open([(table.heroes[0], 1), (table.enemies[0], 6)])
    assert "One initiative per squad" in table.gm.html
    table.gm.do("squad-initiative")
    assert "One initiative per squad" not in table.gm.html
    assert len(table.until(lambda now: now.squad).squad) == 6


def test_a_squad_flees_or_yields_on_one_card(squad):
    members = squad_card(squad).squad
    squad.gm.do("squad-order", who=members[0], stance="flee")
    assert {card.actor for card in squad_card(squad).fight.record.cards if card.icon == "flee"} == {*members}
    squad.gm.do("squad-order", who=members[0], stance="yield")
    squad.confirm()
    assert {squad.fight[who].status.state for who in members} == {"yielded"}
    assert " ×6: Yields" in squad.spectator.html


@pytest.mark.parametrize("system", ["saga", "anima"])
def test_a_round_of_four_against_twelve_on_a_map_takes_the_gm_at_most_ten_commands(new_table, system):
    table = new_table(GAMES[system])
    model, seat = table.heroes[0], table.players[0].viewer.seat
    heroes = [
        table.campaign.characters.create(
            name=f"Hero {n}", kind="player", sheet=model.sheet | {"hp": 5000}, seat=seat
        )
        for n in range(4)
    ]
    table.campaign.options, table.enemies[0].start = {"group_initiative": True}, {}
    table.campaign.save()
    table.open([*((hero, 1) for hero in heroes), (table.enemies[0], 12)], start=False)
    table.gm.do("map-blank", columns=16, rows=12)
    with table.locked() as locked:
        places = {
            each.id: (6, n - 4) if n > 3 else (3, 2 + 2 * n)
            for n, each in enumerate(locked.play.fight.present)
        }
        locked.play.edit(lambda fight: fight.board.layout.places.update(places))
    table.gm.do("start")
    assert all(each.count("Attack") <= 4 for each in re.findall("Proposed:[^<]*", table.gm.html))
    clicks = 0
    while table.fight.round == 1:
        if asked := next((each for each in table.attempt().awaited if each.question.who.player), None):
            table.players[0].do("answer", table.players[0].form(asked.question.key, asked.value))
        else:
            clicks += 1
            table.go_on()
    assert clicks <= 10
