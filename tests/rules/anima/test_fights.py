"""Rules that need a fight around them: declarations, criticals, and what happens out of turn."""

import msgspec
import pytest

from rules.anima.choices.declare import declaration
from rules.anima.game import Anima
from rules.anima.sheet import Sheet, Start
from rules.engine.play import edits
from rules.engine.play.attempt import Attendance
from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script, set_up
from rules.engine.state.ledger import Override
from rules.engine.values.text import Objection
from tests.support.fights import start

GAME = Anima()
ATTACK = {"do": "attack", "target": "Foe"}
BOW = {"name": "Bow", "kind": "fired", "range": 40}
SPELL = {"name": "Spell", "supernatural": "magic"}


def script(hero=None, foe=None, *others, **settings):
    combatants = [
        {"name": "Hero", "side": "heroes", **(hero or {})},
        {"name": "Foe", "side": "foes", **(foe or {})},
        *others,
    ]
    return msgspec.convert({"system": "anima", "combatant": combatants, **settings}, Script)


def duel(hero=None, foe=None, *others):
    return set_up(script(hero, foe, *others), {"anima": GAME})


def dice(*faces):
    left = iter(faces)
    return lambda _sides: next(left)


def declare(play, **turns):
    """Reach the declarations, and give them. The GM allows whatever they break."""
    for asked in play.advance(dice()).awaited:
        play.answer(asked, turns.get(asked.question.who.id, []), overruled=True)


def confirm(play, roller):
    attempt = play.advance(roller)
    play.confirm(play.fingerprint(attempt))
    return attempt.fight


def intervene(fight, who, kind, answer):
    (offer,) = (each for each in GAME.interventions(fight, fight[who]) if each.question.kind == kind)
    offer.apply(offer.question.check(answer))


@pytest.mark.parametrize(
    ("turn", "entering", "reason"),
    [
        ([{"do": "move", "distance": 28.5}], {}, "farther than Agility"),
        ([{"do": "move", "distance": 4}, {"do": "move", "distance": 4}], {}, "twice"),
        ([{"do": "other", "name": "climb"}] * 2, {}, "twice"),
        ([{"do": "other", "name": name} for name in "abcd"], {}, "more actions"),
        ([ATTACK | {"distance": 41}], {}, "maximum range"),
        ([ATTACK | {"weapon": "Spell", "attacks": 2}], {}, "no extra attack"),
        ([ATTACK | {"fatigue": 3}], {}, "two fatigue points"),
        ([ATTACK | {"fatigue": 2}], {"fatigue": 1}, "Not enough fatigue"),
        ([ATTACK, {"do": "total_defence"}], {}, "total defence"),
        ([ATTACK], {"situations": ["surprised"]}, "surprised"),
        ([ATTACK | {"weapon": "Bow"}], {"broken": ["Bow"]}, "Broken or knocked away"),
        ([ATTACK], {"broken": ["Bow", "Spell"]}, "no weapon left"),
    ],
)
def test_an_illegal_declaration_gives_its_reason_and_the_gm_can_allow_it(turn, entering, reason):
    sheet = {"attack": 130, "agility": 8, "dexterity": 8, "weapons": [BOW, SPELL]}
    fight = duel({"sheet": sheet, "start": entering})
    with pytest.raises(Objection) as objection:
        declaration(fight, fight["Hero"]).check(turn)
    assert reason in objection.value.reason.key

    play = start(fight, Attendance(auto_confirm=True, attended=frozenset(fight.fighters)))
    declare(play, Hero=turn)
    while (attempt := play.advance(lambda _sides: 50)).fight.round == 1:
        assert attempt.fault is None
        play.apply_defaults(attempt)
    cards = [card for step in play.finished for card in step.cards if card.actor == "Hero"]
    assert len(cards) >= len(turn)
    assert not any("lapses" in card.headline.key for card in cards)


def test_passive_actions_and_a_split_free_move_cost_nothing():
    fight = duel()
    shout, step = {"do": "other", "name": "shout", "passive": True}, {"do": "move", "distance": 2.5}
    assert declaration(fight, fight["Hero"]).accepts([step, shout, ATTACK, shout, step])


def test_the_penalties_of_a_declaration_are_shown_before_it_is_made():
    fight = duel({"sheet": {"attack": 130, "agility": 9, "dexterity": 7}})
    question = declaration(fight, fight["Hero"])
    turn = question.check([{"do": "move", "distance": 15}, ATTACK | {"attacks": 2}])
    attack, budget = (note.text for note in question.preview(turn))
    assert attack.values["action"].values["score"].values == {"score": 80}
    assert budget.values == {"used": 2, "allowed": 3}


def critical(failure, *, aim=None, location=None, rounds=1, **settings):
    """A blow that takes 200 of 300 life points, whose critical is failed by `failure`."""
    hero = {
        "sheet": {"attack": 200, "initiative": 99, "weapons": [{"name": "Axe", "damage": 100}]},
        "turns": [[ATTACK | ({"aim": aim, "modifier": 60} if aim else {})]],
        "dice": {"initiative": [50] * rounds, "attack": [50], "critical": [1], "location": location or []},
    }
    foe = {
        "sheet": {"hp": 300, "constitution": 1, "physical_resistance": 200 - failure},
        "dice": {"initiative": [50], "defence": [50], "resistance": [1]},
    }
    witness = [{"name": "Witness", "side": "foes", "dice": {"initiative": [50] * rounds}}] * (rounds > 1)
    return replay(script(hero, foe, *witness, rounds=rounds, **settings), {"anima": GAME}).combatants()["Foe"]


@pytest.mark.parametrize(
    ("failure", "blow", "state", "destroyed"),
    [
        (50, {}, "active", []),
        (49, {"aim": "heart"}, "active", []),
        (50, {"aim": "heart"}, "dead", []),
        (50, {"aim": "heart", "gm": {"answers": {"death": [False]}}}, "active", []),
        (100, {"location": [1]}, "active", []),
        (101, {"location": [1]}, "active", ["ribs"]),
        (150, {"location": [1]}, "active", ["ribs"]),
        (151, {"location": [1]}, "unconscious", ["ribs"]),
        (151, {"location": [1], "rounds": 20}, "unconscious", ["ribs"]),
        (151, {"location": [1], "rounds": 21}, "dead", ["ribs"]),
    ],
)
def test_a_critical_worsens_with_the_margin_of_failure(failure, blow, state, destroyed):
    victim = critical(failure, **blow)
    assert (victim["state"], victim["destroyed"]) == (state, destroyed)


def test_emergency_care_stops_the_countdown_and_healing_ends_a_coma():
    fight = duel({"start": {"hp": 50, "dying": 3}}, {"start": {"hp": -4}})
    intervene(fight, "Hero", "care", answer=True)
    assert (fight["Hero"].status.state, fight["Hero"].status.dying) == ("unconscious", None)
    edits.rewrite(fight, fight["Foe"], msgspec.structs.replace(fight["Foe"].status, hp=1))
    assert fight["Foe"].active


def test_fatigue_promised_to_a_defence_is_spent_on_it():
    play = start(duel({"sheet": {"dodge": 50, "fatigue": 5}}))
    declare(play, Foe=[{"do": "attack", "target": "Hero"}])
    play.advance(dice(10, 90, 40, 50))
    play.edit(lambda fight: intervene(fight, "Hero", "effort", 2))
    fight = confirm(play, dice())
    assert fight.record.cards[0].rolls[1].total == 130
    assert GAME.report(fight, fight["Hero"])["penalty"] == 20


def test_a_counter_attack_interrupts_the_order_unless_the_gm_rules_it_out():
    play = start(duel({"sheet": {"dodge": 100}}))
    declare(play, Foe=[{"do": "attack", "target": "Hero"}])
    attempt = play.advance(dice(10, 90, 40, 50))
    play.answer(next(asked for asked in attempt.asked if asked.question.kind == "counter"), value=True)
    assert [slot.who for slot in play.attempt().fight.agenda.slots] == ["Hero", "Foe"]
    play.position.ledger[attempt.fight.record.verdicts[-1].key] = Override(value=False)
    assert [slot.who for slot in play.attempt().fight.agenda.slots] == ["Foe", "Hero"]


def test_the_gm_can_turn_a_second_attack_on_another_target():
    play = start(duel({"sheet": {"attack": 100}}, {}, {"name": "Other", "side": "foes"}))
    declare(play, Hero=[ATTACK | {"attacks": 2}])
    confirm(play, dice(90, 10, 10, 30, 50))
    asked = play.advance(dice(30, 50)).asked[0]
    play.answer(play.find(asked.question.key), [ATTACK | {"attacks": 2, "target": "Other"}])
    fight = confirm(play, dice(50))
    assert [fight[who].status.hp for who in ("Foe", "Other")] == [95, 95]
    assert fight.agenda.slots[0].done


def test_the_lasting_half_of_a_penalty_is_carried_and_heals_by_the_day():
    fight = duel({"start": {"penalty": 22, "hp": 40}})
    carried = GAME.carry(fight["Hero"])
    assert GAME.rest(Sheet(regeneration=10), carried, 2) == Start(hp=60, penalty=12)
    assert GAME.rest(Sheet(constitution=11), carried, 2) == Start(penalty=2)
    assert GAME.rest(Sheet(recovery=30), carried, 1) == Start()


def test_a_torch_meets_the_armour_against_heat_without_being_enchanted():
    sheet = {"attack": 100, "weapons": [{"name": "Torch", "damage": 20, "type": "heat"}]}
    hero = {"sheet": sheet, "turns": [[ATTACK]], "dice": {"initiative": [50], "attack": [50]}}
    foe = {"sheet": {"armour": {"cut": 9, "heat": 2}}, "dice": {"initiative": [10], "defence": [50]}}
    assert replay(script(hero, foe), {"anima": GAME}).combatants()["Foe"]["hp"] == 100 - 16


def test_a_script_whose_only_enemy_starts_in_a_coma_lasts_until_an_attack():
    hero = {"sheet": {"attack": 60}, "turns": [[ATTACK]], "dice": {"initiative": [50], "attack": [40]}}
    foe = {"sheet": {"dodge": 100}, "start": {"hp": 0}, "dice": {"defence": [50]}}
    result = replay(script(hero, foe, rounds=2), {"anima": GAME})
    assert (result.order, result.combatants()["Foe"]["hp"]) == ([["Hero"]], -5)
