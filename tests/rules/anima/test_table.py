"""What an Anima table proposes, where a fight script's words say otherwise."""

import msgspec
import pytest

from rules.engine.play import edits
from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Script
from rules.engine.values.text import Objection
from rules.registry import GAMES
from tests.support.duels import arena, confirm, declare, fifty, headlines, question_of, until

ATTACK = {"do": "attack", "target": "Foe"}
RIPOSTE = {"do": "attack", "target": "Hero"}
BOW = {"name": "Bow", "kind": "fired", "range": 40}
SWORD = {"name": "Sword", "damage": 100}
SPARE = {"name": "Spare", "side": "foes"}
CASTER = {"dodge": 50, "magic_projection": 115, "supernatural_shield": {}}
ARCHER = {"dodge": 100, "attack": 20, "weapons": [BOW, {"name": "Dagger", "quality": 5}]}


def asked(attempt, kind):
    return next(each for each in attempt.asked if each.question.kind == kind)


def scripted(hero, foe, *others):
    combatants = [{"name": "Hero", "side": "heroes", **hero}, {"name": "Foe", "side": "foes", **foe}, *others]
    return replay(msgspec.convert({"system": "anima", "combatant": combatants}, Script), GAMES)


@pytest.mark.parametrize("finish", [False, True])
def test_a_second_blow_spares_whom_the_first_has_felled_unless_it_is_meant(finish):
    play = arena(
        "anima",
        {"attack": 150, "weapons": [SWORD]},
        {"hp": 120, "constitution": 20, "physical_resistance": 500},
        SPARE,
    )
    declare(play, Hero=[ATTACK | {"attacks": 2, "finish": finish}])
    assert until(play, "Hero").fight["Foe"].status.state == "unconscious"
    second = confirm(play)
    assert second.fight["Foe"].status.state == ("dead" if finish else "unconscious")
    assert (headlines(second) == ["{actor}’s attack lapses: {target} is down"]) != finish


def test_striking_the_fallen_has_to_be_asked_for():
    play = arena("anima", {}, {}, SPARE | {"start": {"hp": 0}})
    question = question_of(play, "Hero")
    with pytest.raises(Objection):
        question.check([ATTACK | {"target": "Spare"}])
    assert question.accepts([ATTACK | {"target": "Spare", "finish": True}])


def test_whoever_is_surprised_after_declaring_does_not_attack():
    play = arena("anima")
    declare(play, Hero=[ATTACK])
    play.edit(lambda fight: fight["Hero"].status.passing.append("surprised"))
    assert headlines(until(play, "Hero")) == ["{actor}’s attack on {target} lapses"]


@pytest.mark.parametrize(
    ("foe", "best"),
    [
        (CASTER, "supernatural_shield"),
        (CASTER | {"dodge": 120}, "dodge"),
        ({"dodge": 60, "parry": 55, "weapons": [SWORD | {"quality": 10}]}, "parry"),
        ({"dodge": 10, "parry": 90, "weapons": [BOW, SWORD]}, "Sword"),
    ],
)
def test_the_best_defence_is_proposed(foe, best):
    play = arena("anima", {}, foe)
    declare(play, Hero=[ATTACK])
    assert asked(until(play, "Hero"), "defence").value == best


def test_a_script_still_defends_with_the_higher_of_parry_and_dodge():
    hero = {"turns": [[ATTACK]], "dice": {"initiative": [60], "attack": [10]}}
    result = scripted(hero, {"sheet": CASTER, "dice": {"initiative": [10], "defence": [10]}})
    assert result.combatants()["Foe"]["totals"]["defence"] == [60]


def test_a_bow_starts_at_a_usual_distance():
    form = question_of(arena("anima", {"weapons": [SWORD, BOW]}), "Hero").form()
    _sword, bow = form.slots[1].options[0].fields[1].options
    assert (bow.fields[-1].name, bow.fields[-1].initial) == ("distance", 10)


@pytest.mark.parametrize(("answer", "weapon"), [(True, "Dagger"), ("Dagger", "Dagger"), ("Bow", "Bow")])
def test_a_counter_is_made_with_the_weapon_in_hand_unless_another_is_chosen(answer, weapon):
    play = arena("anima", {}, ARCHER)
    declare(play, Hero=[ATTACK], Foe=[RIPOSTE | {"weapon": "Dagger"}])
    counter = asked(until(play, "Hero"), "counter")
    assert [each.value for each in counter.form.options] == ["Dagger", "Bow", False]
    play.answer(play.find(counter.question.key), answer)
    assert confirm(play).fight.record.cards[0].rolls[0].caption.values["weapon"] == weapon


def test_a_script_still_counters_with_the_first_weapon():
    hero = {"turns": [[ATTACK]], "dice": {"initiative": [60], "attack": [10], "defence": [80]}}
    foe = {
        "sheet": ARCHER,
        "turns": [[RIPOSTE | {"weapon": "Dagger"}]],
        "answers": {"counter": [True]},
        "dice": {"initiative": [10], "defence": [10], "attack": [10]},
    }
    assert scripted(hero, foe).combatants()["Foe"]["totals"]["attack"] == [20 + 50 + 10]


def test_a_disarm_takes_the_weapon_in_hand():
    play = arena("anima", {"attack": 300, "strength": 15}, ARCHER)
    declare(play, Hero=[ATTACK | {"manoeuvre": "disarm"}], Foe=[RIPOSTE | {"weapon": "Dagger"}])
    assert until(play, "Hero").fight["Foe"].status.lost_weapons == ["Dagger"]


def test_whoever_strikes_from_hiding_can_be_countered_on_a_map():
    play = arena("anima", {"dodge": 100}, {"initiative": 99}, places={"Hero": (0, 0), "Foe": (1, 0)})
    play.edit(lambda fight: edits.disguise(fight, fight["Foe"], hidden=True, mask=""))
    declare(play, Foe=[RIPOSTE])
    play.answer(play.find(asked(until(play, "Foe"), "counter").question.key), True)
    confirm(play)
    assert play.advance(fifty).fight.record.cards[0].rolls


def test_the_odds_and_the_preview_count_point_blank_as_the_card_does():
    play = arena("anima", {"weapons": [BOW]}, places={"Hero": (0, 0), "Foe": (1, 0)})
    question, fight = question_of(play, "Hero"), play.load()
    answer = question.read(question.default)
    assert fight.game.odds_rules.declared(fight, fight["Hero"], answer).action.shooting == ["point_blank"]
    assert "Point blank" in repr(list(question.preview(answer)))
