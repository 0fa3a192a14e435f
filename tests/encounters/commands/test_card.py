"""What the GM can do with declarations and with the card, on the tutorial's fight."""

import pytest
from django.utils.html import strip_tags

from encounters.commands import roster
from encounters.screens import prompts
from rules.engine.values.text import Refusal
from rules.registry import GAMES
from rules.yuimen.game import Yuimen


def key_of(table, name):
    return next(asked.question.key for asked in table.attempt().asked if asked.question.who.name == name)


def attack(table, name="Rat", **keys):
    return [{"do": "attack", "target": table.named(name).id, **keys}]


def roll_of(table):
    return table.attempt().fight.record.cards[-1].rolls[0]


def verdicts(table):
    return {each.key.split(":")[2]: each for each in table.attempt().fight.record.verdicts}


@pytest.fixture
def phil_attacks(yuimen):
    """Phil has rolled 49, which comes to 51: a hit for 4."""
    yuimen.go_on()
    yuimen.gm.do("reroll", roll=roll_of(yuimen).key, faces="43")
    yuimen.confirm()
    yuimen.gm.do("reroll", roll=roll_of(yuimen).key, faces="49")
    return yuimen


@pytest.mark.parametrize(("damage", "left"), [("3", 5), ("-3", 5), ("+1", 9), ("50", 0)])
def test_damage_typed_by_the_gm_comes_off_and_never_sets_the_life(yuimen, damage, left):
    rat = yuimen.named("Rat").id
    yuimen.gm.do("values", who=rat, hp="8")
    yuimen.gm.do("values", who=rat, damage=damage)
    assert yuimen.named("Rat").status.hp == left


def test_damage_and_an_effect_go_to_several_at_once_and_one_undo_takes_each_back(yuimen):
    rat, phil = yuimen.named("Rat").id, yuimen.named("Phil").id
    yuimen.gm.do("values", who=rat, also=[phil, rat], damage="3")
    yuimen.gm.do("add-effect", who=rat, also=[phil], name="Smoke", rounds=1)
    assert [yuimen.fight[who].status.hp for who in (rat, phil)] == [7, 17]
    assert [effect.on for effect in yuimen.fight.effects] == [rat, phil]
    wounds = [(change.who, change.gauge.value) for card in yuimen.cards() for change in card.changes]
    assert wounds == [(rat, 7), (phil, 17)]
    assert "not in the fight" in yuimen.gm.refusal("values", who=rat, also=["nobody"], damage="3")
    assert "Nothing was changed" in yuimen.gm.refusal("values", who=rat, also=[phil])

    yuimen.undo()
    assert yuimen.fight.effects == []
    yuimen.undo()
    assert [yuimen.fight[who].status.hp for who in (rat, phil)] == [10, 20]


def test_nothing_changes_until_the_gm_confirms(phil_attacks):
    table = phil_attacks
    assert "Hit for 4" in table.gm.html
    assert table.named("Rat").status.hp == 10
    assert "hits" not in table.players[0].html
    table.confirm()
    assert table.named("Rat").status.hp == 6


def test_a_player_sees_their_own_modifiers_and_the_enemys_as_one_term(phil_attacks):
    phil_attacks.confirm()
    page = strip_tags(phil_attacks.players[0].html)
    assert "d100 (49) + 5 Armed mastery + 1 Level − 4 Opposition · real dice" in page


def test_the_rule_behind_a_modifier_is_a_tap_away_and_only_the_gm_can_strike_it(phil_attacks):
    table, tapped = (
        phil_attacks,
        {"rule": "Armed dodge", "name": "Armed dodge", "roll": roll_of(phil_attacks).key},
    )
    assert 'data-rule="Armed dodge"' in table.gm.html
    for screen in (table.gm, table.players[0], table.spectator):
        dialog = screen.get("dialogs/rule/", **tapped).text
        assert "the dodge that matches the attacker’s mastery" in dialog
        assert ("Strike it out" in dialog) == screen.viewer.is_gm


def test_a_modifier_reruns_the_card_with_the_same_die(phil_attacks):
    table = phil_attacks
    table.gm.do("modify", roll=roll_of(table).key, value="−2", label="Dusk")
    assert (roll_of(table).faces, roll_of(table).total) == ([49], 49)
    assert "Miss" in table.gm.html
    table.gm.do("strike", roll=roll_of(table).key, name="Dusk")
    assert roll_of(table).total == 51


def test_a_modifier_of_the_rules_can_be_struck_out_and_restored(phil_attacks):
    table, key = phil_attacks, roll_of(phil_attacks).key
    table.gm.do("strike", roll=key, name="Armed dodge")
    assert roll_of(table).total == 53
    table.gm.do("strike", roll=key, name="Armed dodge", restore="on")
    assert roll_of(table).total == 51


def test_the_gm_overrides_the_damage_or_the_outcome(phil_attacks):
    table = phil_attacks
    table.gm.do("override", verdict=verdicts(table)["damage"].key, value=9)
    assert "Hit for 9" in table.gm.html
    table.gm.do("override", verdict=verdicts(table)["damage"].key, value="")
    assert "Hit for 4" in table.gm.html
    table.gm.do("override", verdict=verdicts(table)["success"].key, value=0)
    table.confirm()
    assert table.named("Rat").status.hp == 10
    assert "Overridden" not in table.spectator.html


def test_an_edit_reruns_the_open_card_and_keeps_its_die(phil_attacks):
    table = phil_attacks
    table.gm.do("values", who=table.named("Rat").id, hp="-7")
    assert table.named("Rat").status.hp == 3
    assert roll_of(table).faces == [49]
    table.confirm()
    assert table.attempt().over


@pytest.mark.parametrize(
    ("typed", "hp", "state"), [("4", 4, "active"), ("+50", 10, "active"), ("−99", 0, "out")]
)
def test_a_value_is_set_added_to_or_subtracted_from(yuimen, typed, hp, state):
    rat = yuimen.named("Rat").id
    yuimen.gm.do("values", who=rat, hp=typed)
    assert (yuimen.fight[rat].status.hp, yuimen.fight[rat].status.state) == (hp, state)


def test_a_value_that_is_no_number_is_refused_beside_its_field(yuimen):
    response = yuimen.gm.attempt("values", who=yuimen.named("Rat").id, hp="seven")
    assert (response.text, response["X-Field"]) == ("“seven” is not a number.", "hp")


def test_a_timed_effect_carries_its_modifier(phil_attacks):
    table = phil_attacks
    table.gm.do(
        "add-effect", {"stat-0": "masteries", "value-0": 10}, who=table.heroes[0].uid, name="Bless", rounds=2
    )
    assert roll_of(table).total == 61
    assert "2 rounds left" in table.players[0].html
    table.gm.do("end-effect", who=table.heroes[0].uid, effect=prompts.handle(table.fight.effects[0]))
    assert roll_of(table).total == 51


def test_an_intention_sent_back_reaches_its_player_with_the_note_and_keeps_the_die(phil_attacks):
    table, phil = phil_attacks, phil_attacks.players[0]
    key = key_of(table, "Phil")
    assert "no longer open" in phil.refusal("answer", phil.form(key, attack(table)))
    table.gm.do("send-back", key=key, note="Your staff is out of reach.")
    assert "Your staff is out of reach." in phil.html
    phil.do("answer", phil.form(key, attack(table, weapon="none")))
    assert (roll_of(table).faces, roll_of(table).total) == ([49], 43)


def test_a_critical_sits_on_the_card_already_answered(phil_attacks):
    table = phil_attacks
    table.gm.do("reroll", roll=roll_of(table).key, faces="2")
    critical = table.attempt().asked[-1]
    assert (critical.value, table.attempt().complete) == ("none", True)
    assert table.players[0].refusal("answer", table.gm.form(critical.question.key, "fall"))
    table.gm.do("answer", table.gm.form(critical.question.key, {"break": "staff"}))
    table.confirm()
    assert table.named("Phil").status.broken == ["staff"]


def test_the_gm_may_overrule_an_objection_and_a_player_may_not(yuimen):
    with yuimen.locked() as locked:
        locked.play.edit(lambda fight: setattr(fight[yuimen.heroes[0].uid].status, "fallen", True))
    form = yuimen.gm.form(key_of(yuimen, "Phil"), attack(yuimen))
    own = {name: value for name, value in form.items() if value != ["0"]}
    assert "cannot attack" in yuimen.players[0].refusal("answer", own, overrule="on")
    assert yuimen.gm.attempt("answer", form)["X-Overrulable"]
    yuimen.gm.do("answer", form, overrule="on")


def test_the_gms_own_fields_are_refused_from_a_seat(yuimen):
    form = yuimen.gm.form(key_of(yuimen, "Phil"), attack(yuimen, modifier=40))
    assert yuimen.players[0].refusal("answer", form) == "That is for the GM to decide."


def test_repeat_last_leaves_out_what_the_gm_added(yuimen):
    yuimen.gm.do("answer", yuimen.gm.form(key_of(yuimen, "Phil"), attack(yuimen, weapon="none", modifier=40)))
    yuimen.until(lambda now: now.fight.round == 2)
    key = key_of(yuimen, "Phil")
    yuimen.players[0].do("answer", key=key, repeat="on")
    (repeated,) = yuimen.loaded().play.position.ledger[key].value
    assert (repeated["weapon"], "modifier" in repeated) == ("none", False)


def test_a_declaration_can_be_changed_until_the_reveal(yuimen):
    phil, key = yuimen.players[0], key_of(yuimen, "Phil")
    phil.do("answer", phil.form(key, attack(yuimen)))
    late = phil.form(key, [{"do": "yield"}])
    phil.do("answer", phil.form(key, [{"do": "flee"}]))
    yuimen.gm.do("accept", keys=key_of(yuimen, "Rat"))
    assert "no longer open" in phil.refusal("answer", late)
    assert "Flee" in phil.html


def test_without_auto_reveal_the_table_waits_for_the_gm(new_table):
    table = new_table(GAMES["yuimen"], auto_reveal=False).open()
    table.gm.do("accept", keys=" ".join(asked.question.key for asked in table.attempt().asked))
    assert table.attempt().seal
    table.go_on()
    assert not table.attempt().seal


def test_a_group_is_declared_in_one_go(new_table):
    table = new_table(GAMES["yuimen"])
    table.open([(table.heroes[0], 1), (table.heroes[1], 1), (table.enemies[1], 8)])
    first, *others = (key_of(table, f"Bandit {number}") for number in range(1, 9))
    assert table.gm.get("dialogs/question/", key=first).text.count('name="also"') == 7
    table.gm.do("answer", table.gm.form(first, attack(table, "Maëlis")), also=others)
    targets = [asked.value[0]["target"] for asked in table.attempt().asked if asked.answer]
    assert targets == [table.heroes[1].uid] * 8


def test_undoing_the_reveal_keeps_what_was_declared_and_waits_again_for_the_late(yuimen):
    phil = yuimen.players[0]
    phil.do("answer", phil.form(key_of(yuimen, "Phil"), [{"do": "flee"}]))
    yuimen.go_on()
    yuimen.undo()
    attempt = yuimen.attempt()
    assert attempt.seal
    assert [asked.question.who.name for asked in attempt.awaited] == ["Rat"]
    assert "nothing left to undo" in yuimen.gm.refusal("undo", step=yuimen.step)


def test_a_seat_marked_away_is_not_waited_for(yuimen):
    yuimen.campaign.seats.update(away=True)
    roster.refresh_tables(yuimen.campaign)
    assert [asked.question.who.name for asked in yuimen.attempt().awaited] == ["Rat"]


def test_solo_play_needs_only_the_players_declaration(new_table):
    table = new_table(GAMES["yuimen"], auto_confirm=True)
    table.open([(table.heroes[0], 1), (table.enemies[0], 1)])
    table.players[0].do("answer", table.players[0].form(key_of(table, "Phil"), attack(table)))
    assert table.fight.round == 2


def test_automatic_play_pauses_after_a_round_that_nobody_played(new_table):
    table = new_table(GAMES["yuimen"], auto_confirm=True)
    table.campaign.seats.update(away=True)
    for character in (table.heroes[0], table.enemies[0]):
        character.sheet["hp"] = 5000
    table.open([(table.heroes[0], 1), (table.enemies[0], 1)])
    assert table.loaded().play.position.held
    assert table.fight.rounds_done <= 2


def test_a_player_types_their_own_dice_unless_they_opt_out(new_table):
    table = new_table(GAMES["yuimen"], own_dice="players")
    table.open([(table.heroes[0], 1), (table.enemies[0], 1)])
    phil, maelis = table.players
    ((throw, _faces),) = table.until(lambda now: now.throws).throws
    assert "no longer awaited" in maelis.refusal("dice", throw=prompts.handle(throw.key), faces=99)
    phil.do("own-dice", on="false")
    assert table.attempt().complete
    assert not roll_of(table).typed


def test_ending_a_fight_writes_wounds_back_and_frees_the_character(yuimen):
    phil = yuimen.heroes[0]
    yuimen.gm.do("values", who=phil.uid, hp=-7)
    with pytest.raises(Refusal, match="already in"):
        roster.create_encounter(yuimen.campaign, "Another", [(phil, 1), (yuimen.enemies[0], 1)], start=True)
    yuimen.gm.do("end")
    phil.refresh_from_db()
    assert (phil.start, phil.encounter) == ({"hp": 13}, None)
    yuimen.open([(phil, 1), (yuimen.enemies[0], 1)])
    assert yuimen.named("Phil").status.hp == 13


def test_a_fight_holds_two_hundred_combatants_and_says_so(yuimen):
    add = f"copies-{yuimen.enemies[1].pk}"
    yuimen.gm.do("add", {add: 198})
    assert yuimen.gm.refusal("add", {add: 1}) == "A fight holds at most 200 combatants."
    yuimen.go_on()
    assert yuimen.spectator.html.count('id="unit-') == 200


def test_a_fault_in_the_rules_leaves_the_fight_open(yuimen, monkeypatch):
    yuimen.go_on()
    step = Yuimen.step

    def faulty(self, fight):
        if fight.agenda.slots and not fight.agenda.slots[0].done:
            raise ZeroDivisionError
        return step(self, fight)

    monkeypatch.setattr(Yuimen, "step", faulty)
    assert "Skip this step" in yuimen.gm.html
    assert "Phil" in yuimen.players[0].html
    yuimen.gm.do("skip", step=yuimen.step)
    assert yuimen.attempt().complete


def test_commands_are_rate_limited(yuimen, settings):
    settings.RIPOSTE_RATE_LIMITS = 0.05
    statuses = {yuimen.players[0].attempt("say", message="Hi").status_code for _ in range(6)}
    assert statuses == {204, 429}
