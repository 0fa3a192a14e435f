import pytest

from encounters.commands import checks
from encounters.screens.checks import askable
from rules.engine.play import calls
from tests.support.fights import english

saga = pytest.mark.parametrize("game", ["saga"], indirect=True)


@pytest.fixture
def free(new_table, game):
    table = new_table(game).sit_down()
    table.gm.do("say", message="You reach a door.")
    return table


def traits(table, hero=0):
    return table.game.checks.traits(table.fight, table.fight[table.heroes[hero].uid])


def everyone(table):
    return [hero.uid for hero in table.heroes]


def test_every_button_behind_the_name_rolls_in_free_play(free):
    player, who = free.players[0], free.heroes[0].uid
    assert "do/check/" in player.get("dialogs/character/", who=who).text
    for trait in traits(free)[::3]:
        player.do("check", who=who, trait=trait.id)
        assert free.cards()[-1].rolls[0].who == who
    assert "not your character" in free.players[1].refusal("check", who=who, trait=trait.id)
    assert "no longer" in player.refusal("check", who=who, trait="knitting")


@saga
@pytest.mark.parametrize(
    ("words", "label"),
    [("perception", "Perception"), ("DISCRETION", "Stealth"), ("use comp + 2", "Use Computer")],
)
def test_roll_takes_a_skill_in_either_language(free, words, label):
    free.players[0].do("say", message=f"/roll {words}")
    assert english(free.cards()[-1].rolls[0].label) == label
    assert "any of these" in free.players[0].refusal("say", message="/roll knowledge")
    assert "Speak as" in free.gm.refusal("say", message=f"/roll {words}")
    free.players[0].refusal("say", message="/roll knitting")


def test_in_a_fight_a_tap_is_the_action(table):
    who, trait = table.heroes[0].uid, traits(table)[0]
    intention = table.game.checks.intention(trait)
    table.until(
        lambda now: any(e.question.who.id == who and e.question.accepts(intention) for e in now.awaited)
    )
    table.players[0].do("check", who=who, trait=trait.id)
    assert not any(roll.purpose in {"check", "skill"} for card in table.cards() for roll in card.rolls)
    table.until(
        lambda now: any(
            roll.who == who and roll.purpose in {"check", "skill"}
            for card in now.fight.record.cards
            for roll in card.rolls
        )
    )


def test_a_call_gives_each_phone_a_button_and_the_gm_every_result(free):
    trait, first = traits(free)[0].id, free.heroes[0].uid
    free.gm.get("dialogs/ask_check/")
    free.gm.do("check-ask", trait=trait, who=everyone(free), difficulty="7")
    assert all("check-answer" in player.html for player in free.players)
    free.players[0].do("check-answer", who=first, trait=trait)
    assert "check-answer" not in free.players[0].html
    assert "Waiting for the GM" not in free.players[0].received
    assert "no longer awaited" in free.players[0].refusal("check-answer", who=first, trait=trait)
    free.gm.do("check-late", call=free.fight.calls[0].number)
    (call,) = free.fight.calls
    assert all(calls.outcome(free.fight, call, who) for who in everyone(free))
    free.undo()
    assert "check-answer" in free.players[1].html
    free.gm.do("check-close", call=call.number)
    assert "check-answer" not in free.players[1].html


@saga
def test_an_opposed_check_waits_for_a_player_who_opposes_it(free, monkeypatch):
    faces = iter([20, 1])
    monkeypatch.setattr(checks, "roll_die", lambda _sides: next(faces))
    one, other = everyone(free)[:2]
    free.gm.do("check-ask", trait="wisdom", who=[one], opponent=other, opposing="charisma")
    free.players[0].do("check-answer", who=one, trait="wisdom")
    assert calls.outcome(free.fight, free.fight.calls[0], one) is None
    free.players[1].do("check-answer", who=other, trait="charisma")
    assert english(calls.outcome(free.fight, free.fight.calls[0], one)) == "Success"


def test_a_call_leaves_the_open_card_and_its_dice_alone(table):
    before = table.until_a_card().fight.record.cards
    table.gm.do("check-ask", trait=next(iter(askable(table.fight))), who=everyone(table), audience="secret")
    assert table.attempt().fight.record.cards == before


@saga
def test_first_aid_in_free_play_works_once_a_day(free, monkeypatch):
    monkeypatch.setattr(checks, "roll_die", lambda sides: sides)
    medic, patient = everyone(free)[:2]
    free.gm.do("values", who=patient, hp="1")
    free.players[0].do("check", who=medic, trait=f"first_aid:{patient}")
    free.heroes[1].refresh_from_db()
    assert free.heroes[1].start["hp"] > 1
    free.players[0].refusal("check", who=medic, trait=f"first_aid:{patient}")


@saga
def test_a_called_check_takes_real_dice(new_table, game):
    table = new_table(game, own_dice="everyone").sit_down()
    player, who = table.players[0], table.heroes[0].uid
    player.do("own-dice", on="true")
    table.gm.do("check-ask", trait="climb", who=[who])
    player.refusal("check-answer", who=who, trait="climb", faces="21")
    player.do("check-answer", who=who, trait="climb", faces="17")
    assert table.cards()[-1].rolls[0].faces == [17]
