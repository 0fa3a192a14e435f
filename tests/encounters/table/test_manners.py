"""What other tabletops get wrong, in every game. The manners that need a browser are in tests/browser/."""

import re

import msgspec
import pytest

from encounters.screens import prompts
from rules.engine.state.fighter import PARTY
from rules.engine.steps.rounds import next_slot
from rules.registry import GAMES
from tests.support.table import Screen, one_game


def slots(table):
    return table.game.slots(table.fight)


def acting(table):
    return next_slot(slots(table)).who


def shown_order(screen):
    return re.findall(r'id="unit-(\w+)"', screen.html)


def until_the_second_acts(table):
    table.until(
        lambda _: len({slot.who for slot in slots(table) if slot.done}) >= 1 and next_slot(slots(table))
    )


def add_enemies(table, copies=1, **fields):
    before = set(table.fight.fighters)
    table.gm.do("add", {f"copies-{table.enemies[0].pk}": copies}, **fields)
    return [fighter for fighter in table.fight.present if fighter.id not in before]


def headings(table):
    return re.findall(
        r"<h3>(Round \d+)", table.gm.get("refetch/", oldest=table.encounter.entries.first().uid).text
    )


def test_removing_someone_earlier_in_the_order_leaves_the_turn_where_it_is(table):
    add_enemies(table, 2)
    until_the_second_acts(table)
    actor = acting(table)
    earlier = next(slot.who for slot in slots(table) if slot.done and slot.who != actor)
    table.gm.do("remove", who=earlier)
    assert acting(table) == actor


def test_removing_the_last_in_its_own_turn_starts_the_next_round_once(table):
    add_enemies(table, 2)
    table.until(lambda _: len({slot.who for slot in slots(table) if not slot.done}) == 1)
    round_before = table.fight.round
    table.gm.do("remove", who=acting(table))
    assert table.fight.round == round_before + 1
    assert headings(table).count(f"Round {round_before + 1}") == 1


def test_an_emptied_fight_still_shows(table):
    table.until_a_card()
    for fighter in table.fight.present:
        table.gm.do("remove", who=fighter.id)
    assert table.attempt().over
    assert "Nobody stands" in table.gm.html
    assert "The fight is over" in table.spectator.html


def test_a_latecomer_gets_a_place_and_nothing_ticks(table):
    until_the_second_acts(table)
    actor, round_before = acting(table), table.fight.round
    table.gm.do("add-effect", who=actor, name="Hex", rounds=1, owner=actor)
    effects = table.fight.effects
    (latecomer,) = add_enemies(table)
    table.gm.do("move", who=latecomer.id, places=1)
    assert (acting(table), table.fight.round, table.fight.effects) == (actor, round_before, effects)
    assert latecomer.id in shown_order(table.spectator)
    table.until(lambda _: any(slot.who == latecomer.id for slot in slots(table)))
    assert table.fight.round <= round_before + 1


def test_every_screen_shows_one_order_when_combatants_tie(table):
    add_enemies(table, 4)
    table.until(lambda now: now.fight.round == 2 and now.complete)
    assert shown_order(table.gm) == shown_order(table.players[0]) == shown_order(table.spectator)


def test_the_dead_take_no_place_in_a_new_round(table):
    dead, _other = add_enemies(table, 2)
    state = next(state for state in ("dead", "out") if state in table.game.states)
    table.gm.do("values", who=dead.id, hp=0, state=state)
    table.until(lambda now: now.fight.round == 2 and now.complete)
    assert table.fight[acting(table)].active
    assert dead.id not in {roll.who for card in table.cards(round=2) for roll in card.rolls}


def test_answers_prepared_from_the_same_page_all_survive(table):
    attempt = table.until(lambda now: any(asked.question.who.player for asked in now.awaited))
    prepared = [
        (table.screen_of(asked.question.who.id), asked.question.key, asked.value)
        for asked in attempt.awaited
        if asked.question.who.player
    ]
    forms = [(screen, screen.form(key, value)) for screen, key, value in prepared]
    for place, (screen, form) in enumerate(forms):
        screen.do("answer", form, narration=f"Words {place}")
    table.until(lambda _: table.encounter.entries.filter(kind="narration").count() == len(forms))
    assert all(f"Words {place}" in table.spectator.html for place in range(len(forms)))


@one_game
def test_labels_stay_unique_and_never_change(table):
    first, second, third = add_enemies(table, 3)
    table.gm.do("remove", who=second.id)
    (fourth,) = add_enemies(table)
    numbers = [int(table.fight[each.id].name.rsplit(" ", 1)[1]) for each in (first, second, third, fourth)]
    assert numbers == list(range(numbers[0], numbers[0] + 4))


@one_game
def test_pushes_are_numbered_without_gaps_and_a_refetch_holds_each_entry_once(table):
    first_seen = msgspec.json.decode(table.spectator.get("refetch/")["X-Bookmark"])["numbers"]["public"]
    for _ in range(8):
        table.go_on()
    numbers = [push["number"] for push in table.spectator.pushes]
    assert numbers == list(range(first_seen + 1, first_seen + 1 + len(numbers)))
    response = table.spectator.get("refetch/")
    assert msgspec.json.decode(response["X-Bookmark"])["numbers"]["public"] == numbers[-1]
    entries = re.findall(r'id="entry-(\w+)"', response.text)
    assert len(entries) == len(set(entries)) == table.encounter.entries.filter(public=True).count()


@one_game
def test_a_retried_confirm_happens_once(table):
    table.until_a_card()
    card = {"card": table.fingerprint()}
    assert table.gm.post("do/confirm/", card, x_command_id="one").status_code == 204
    once = table.stored()
    assert table.gm.post("do/confirm/", card, x_command_id="one").status_code == 204
    assert table.stored() == once


@one_game
def test_two_tabs_resolve_a_card_once_and_undo_once(table):
    other_tab = Screen(table, table.gm.viewer)
    table.until_a_card()
    card = table.fingerprint()
    table.gm.do("confirm", card=card)
    assert "has changed" in other_tab.refusal("confirm", card=card)
    step = table.step
    table.gm.do("undo", step=step)
    assert "moved on" in other_tab.refusal("undo", step=step)
    assert other_tab.pushes == table.gm.pushes != []


def test_nothing_done_about_a_hidden_enemy_is_pushed_until_it_attacks(table):
    table.until_a_card()
    pushed = len(table.players[0].pushes)
    (lurker,) = add_enemies(table, hidden="on")
    table.gm.do("values", who=lurker.id, hp=-1)
    table.gm.do("add-effect", who=lurker.id, name="Hex", rounds=5)
    table.gm.do("present", who=lurker.id, hidden="on", mask="Shadow")
    assert len(table.players[0].pushes) == pushed

    while getattr(table.attempt().fight.record.opening, "actor", "") != lurker.id:
        assert "Someone" not in table.spectator.received
        table.go_on()
    table.until(lambda _: "Someone" in table.spectator.received)
    assert lurker.id not in table.spectator.received

    table.gm.do("present", who=lurker.id)
    assert f"{lurker.name}</b> appears" in table.spectator.html


@one_game
def test_a_mask_reaches_back_through_the_log(table):
    enemy = next(fighter for fighter in table.fight.present if fighter.side != PARTY)
    table.gm.do("values", who=enemy.id, hp=-1)
    assert enemy.name in table.spectator.get("log/").text
    table.gm.do("present", who=enemy.id, mask="Stranger")
    assert table.spectator.pushes[-1]["refetch"]
    for page in (table.spectator.html, table.spectator.get("log/").text):
        assert not re.search(rf">{enemy.name}<", page)
        assert "Stranger" in page


def test_an_effect_ends_on_its_owners_turn(table):
    until_the_second_acts(table)
    owner, bearer = acting(table), table.heroes[0].uid
    table.gm.do("add-effect", who=bearer, name="Hex", rounds=1, owner=owner)
    began = table.fight.round
    table.until(lambda now: not any(effect.name == "Hex" for effect in now.fight.effects))
    assert table.fight.round == began + 1
    assert table.fight.rounds_done == began
    assert owner in {acting(table), *(slot.who for slot in slots(table) if slot.done)}


def test_an_effect_whose_owner_has_left_ends_with_the_round(table):
    (owner,) = add_enemies(table)
    table.until_a_card()
    table.gm.do("add-effect", who=table.heroes[0].uid, name="Hex", rounds=1, owner=owner.id)
    began = table.fight.round
    table.gm.do("remove", who=owner.id)
    table.until(lambda _: not any(effect.name == "Hex" for effect in table.fight.effects))
    assert table.fight.rounds_done == began + 1


def test_an_upkeep_stepped_back_over_applies_once(table):
    table.gm.do("add-effect", who=table.heroes[0].uid, name="Hex", rounds=1)
    table.until(lambda _: table.fight.round == 2)
    after = table.loaded().play.position.checkpoint
    table.undo()
    assert table.fight.round == 1
    assert any(effect.name == "Hex" for effect in table.fight.effects)
    table.go_on()
    assert table.loaded().play.position.checkpoint == after
    assert sum(b"wears off" in each.detail for each in table.encounter.entries.filter(undone=False)) == 1


def test_undoing_a_capped_hit_restores_the_fight_exactly(table):
    attempt = table.until(
        lambda now: now.complete and any(type(each.value) is int for each in now.fight.record.verdicts)
    )
    damage = next(each for each in attempt.fight.record.verdicts if type(each.value) is int)
    table.gm.do("override", verdict=damage.key, value=999_999)
    table.until(lambda now: now.complete)
    before, card = table.loaded().play.position.checkpoint, table.fingerprint()
    table.confirm()
    assert any(fighter.status.hp <= 0 for fighter in table.fight.present)
    table.undo()
    assert (table.loaded().play.position.checkpoint, table.fingerprint()) == (before, card)
    assert "entry--undone" in table.spectator.html


def test_a_typed_die_is_the_same_answer_as_a_thrown_one(table):
    attempt = table.until(lambda now: now.complete and now.thrown)
    thrown = attempt.fight.record.cards
    roll = next(roll for card in thrown for roll in card.rolls if roll.faces)
    table.gm.do("reroll", roll=roll.key, faces=" + ".join(map(str, roll.faces)))
    roll.typed = True
    assert table.attempt().fight.record.cards == thrown


def test_only_the_owner_and_the_gm_may_answer(table):
    attempt = table.until(lambda now: any(asked.question.who.player for asked in now.awaited))
    asked = next(asked for asked in attempt.awaited if asked.question.who.player)
    owner = table.screen_of(asked.question.who.id)
    other = next(player for player in table.players if player is not owner)
    form = owner.form(asked.question.key, asked.value)
    assert "no longer open" in other.refusal("answer", form)
    assert asked.question.key not in other.html
    assert table.spectator.attempt("answer", form).status_code == 403
    owner.do("answer", form)


def test_an_initiative_of_zero_or_below_counts(table):
    hero = table.heroes[0].uid
    stat = next(stat for stat in ("initiative", "speed") if stat in table.game.effect_stats)
    table.gm.do("add-effect", {"stat-0": stat, "value-0": -900}, who=hero, name="Slow", rounds="")
    table.until(lambda _: table.fight.round == 3)
    assert any(roll.who == hero for card in table.cards(round=2) for roll in card.rolls)


@pytest.mark.parametrize("typed", ["00", "0"])
def test_a_typed_double_zero_is_a_hundred(new_table, typed):
    table, throw = awaiting_a_d100(new_table, "yuimen")
    table.gm.do("dice", throw=prompts.handle(throw.key), faces=typed)
    assert table.loaded().play.position.ledger[throw.key].faces == [100]


def test_a_typed_hundred_and_one_is_refused(new_table):
    table, throw = awaiting_a_d100(new_table, "yuimen")
    assert (
        table.gm.refusal("dice", throw=prompts.handle(throw.key), faces="101")
        == "A d100 shows 1 to 100, not 101."
    )


def test_an_open_roll_typed_alone_asks_for_the_next_die(new_table):
    table, throw = awaiting_a_d100(new_table, "anima", lambda each: each.dice.again is not None)
    table.gm.do("dice", throw=prompts.handle(throw.key), faces="94")
    assert "So far: 94. Throw the next die." in table.gm.html
    table.gm.do("dice", throw=prompts.handle(throw.key), faces="37")
    assert table.loaded().play.position.ledger[throw.key].faces == [94, 37]


def awaiting_a_d100(new_table, system, fits=lambda throw: throw.purpose == "attack"):
    table = new_table(GAMES[system], own_dice="everyone").open()
    attempt = table.until(lambda now: any(fits(throw) for throw, _ in now.throws))
    return table, next(throw for throw, _ in attempt.throws if fits(throw))


def test_markup_in_a_name_or_a_message_stays_text(table):
    nasty = "<img src=x>[b]{who}**="
    table.enemies[0].name = nasty
    table.enemies[0].save()
    (enemy,) = add_enemies(table)
    table.gm.do("add-effect", who=enemy.id, name=nasty, rounds=1)
    table.players[0].do("say", message=nasty)
    table.players[0].do("say", message=f"/roll d6 # {nasty}")
    table.until(lambda _: table.fight.round == 2)
    table.gm.get("dialogs/fighter/", who=enemy.id)
    for screen in (table.gm, table.players[0], table.spectator):
        assert "&lt;img src=x&gt;[b]{who}**=" in screen.html
        assert "<img src=x>" not in screen.received


@one_game
def test_a_players_gm_command_or_one_for_another_table_changes_nothing(table, new_table):
    elsewhere = new_table(table.game).open()
    table.until_a_card()
    before, player = table.stored(), table.players[0]
    card = {"card": table.fingerprint()}
    assert player.attempt("confirm", card).status_code == 403
    assert player.client.post(f"{table.gm.base}do/confirm/", card).status_code == 403
    assert elsewhere.gm.client.post(f"{table.gm.base}do/confirm/", card).status_code == 403
    assert elsewhere.players[0].client.post(f"{player.base}do/say/", {"message": "Hi"}).status_code == 403
    assert table.stored() == before


def test_an_action_whose_target_has_left_finds_another_or_lapses(table):
    add_enemies(table, 2)
    target = table.until_a_card().fight.record.opening.targets[0]
    hp = table.fight[target].status.hp
    table.gm.do("remove", who=target)
    began = table.fight.round
    table.until(lambda _: table.fight.round > began)
    assert table.fight[target].status.hp == hp


def test_ending_the_fight_and_removing_a_combatant_can_be_undone(table):
    table.until_a_card()
    card, hero = table.fingerprint(), table.heroes[0]
    table.gm.do("remove", who=hero.uid)
    table.undo()
    assert table.fingerprint() == card
    table.gm.do("end")
    assert "has ended" in table.gm.refusal("confirm", card=card)
    table.gm.do("reopen")
    assert table.fingerprint() == card
    hero.refresh_from_db()
    assert hero.encounter_id == table.encounter_id
