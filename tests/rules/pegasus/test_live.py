"""What only a live table can do: previews, hazards, stepping in, latecomers."""

import pytest

from rules.engine.play import edits
from rules.engine.play.attempt import Attendance
from rules.engine.state.fight import Fight
from rules.engine.values.cards import EVERYONE
from rules.engine.values.text import Refusal, _
from rules.pegasus.combat import damage, rulings
from rules.pegasus.options import Options
from rules.pegasus.state import Agenda
from tests.rules.pegasus.helpers import GAME, say
from tests.support.fights import english, recruit, start

CAST = {english(character.name): character for character in GAME.sample.characters}


def fifty(sides):
    return sides // 2


def planned(*names):
    """The sample's characters, all attended, once everyone has planned one action."""
    fight = Fight(GAME, Options(), Agenda())
    for name in names:
        edits.enlist(fight, recruit(GAME, CAST[name], [name], player=True))
    play = start(fight, Attendance(attended=frozenset(names)))
    play.apply_defaults(play.advance(fifty))
    return play


def question(play):
    return play.find(play.advance(fifty).awaited[0].question.key).question


def answer(play, value):
    play.answer(play.find(question(play).key), value)


def confirm(play):
    play.confirm(play.fingerprint(play.advance(fifty)))


def offered(fight, who):
    return {each.question.kind: each for each in GAME.interventions(fight, fight[who])}


def intervene(play, who, kind, value):
    def change(fight):
        intervention = offered(fight, who)[kind]
        intervention.apply(intervention.question.check(value))

    play.advance(fifty)
    play.edit(change)


def to_play(play):
    play.advance(fifty)
    return [slot.who for slot in play.load().agenda.slots if not slot.done]


def wagers(play):
    attack = question(play).form().slots[0].options[0]
    return [field.against for field in attack.fields if field.name == "wager"]


def test_the_wager_is_offered_only_against_those_who_have_yet_to_act():
    play = planned("Interceptor", "Ilka", "Raider")
    answer(play, [{"do": "pass"}])
    assert wagers(play) == [["Raider"]]
    answer(play, [{"do": "pass"}])
    assert wagers(play) == []


def test_a_wager_previews_both_chances_and_keeps_the_targets_own_to_it():
    asked = question(planned("Ilka", "Raider"))
    notes = asked.preview(asked.read([{"do": "attack", "target": "Raider", "wager": -7}]))
    assert [(say(note.text), note.of) for note in notes] == [
        ("To hit: 70% → 35%", "Ilka"),
        ("Raider dodges at 50% → 15%", "Raider"),
        ("−7 to the dodge of Raider", EVERYONE),
    ]


def test_a_hazard_takes_the_reflex_action_so_that_a_second_cannot_be_avoided():
    play = planned("Doran", "Pirate")
    fall = {"name": "a fall", "damage": "2d6", "type": "Physique"}
    intervene(play, "Doran", "call_hazard", fall)
    answer(play, True)
    confirm(play)
    assert (play.load()["Doran"].status.hp, play.load()["Doran"].status.reflex) == (20, "spent")
    intervene(play, "Doran", "call_hazard", fall)
    confirm(play)
    assert play.load()["Doran"].status.hp == 20 - (6 - 4)
    assert to_play(play) == ["Doran", "Pirate"]


def test_a_hazard_with_unreadable_damage_is_refused():
    with pytest.raises(Refusal):
        intervene(planned("Doran", "Pirate"), "Doran", "call_hazard", {"damage": "lots"})


def test_a_run_out_of_turn_leaves_no_dodge_and_no_second_run():
    play = planned("Doran", "Pirate")
    intervene(play, "Pirate", "run", True)
    assert "run" not in offered(play.load(), "Pirate")
    answer(play, [{"do": "attack", "target": "Pirate"}])
    confirm(play)
    assert play.load()["Pirate"].status.hp == 12 - (4 + 2 - 2)


def test_a_waiter_re_enters_after_the_slot_under_way():
    play = planned("Ilka", "Doran", "Pirate", "Raider")
    answer(play, [{"do": "wait", "wait_for": "Raider"}])
    assert to_play(play) == ["Doran", "Pirate", "Raider", "Ilka"]
    intervene(play, "Ilka", "step_in", True)
    assert to_play(play) == ["Doran", "Ilka", "Pirate", "Raider"]
    assert "step_in" not in offered(play.load(), "Ilka")


@pytest.mark.parametrize(("name", "place"), [("Interceptor", 1), ("Seer", 2), ("Pégasus", 2)])
def test_a_latecomer_is_placed_by_speed_but_never_takes_the_turn(name, place):
    play = planned("Ilka", "Raider")
    play.advance(fifty)
    play.edit(lambda fight: edits.add(fight, recruit(GAME, CAST[name], [name])))
    assert to_play(play).index(name) == place


def test_each_simultaneous_hit_shows_its_own_loss():
    fight = Fight(GAME, Options(), Agenda())
    edits.enlist(fight, recruit(GAME, CAST["Doran"], ["a"]))
    edits.enlist(fight, recruit(GAME, CAST["Doran"], ["b"], side="foes"))
    target, after = fight["b"], []
    full = target.status.hp
    for lost in (2, 0, 3, 0):
        fight.card("aim", _("Hit"), fight["a"], target)
        damage.wound(fight, target, lost, after)
    for change in after:
        change()
    fight.record.close(fight)
    losses = [[(each.before, each.gauge.value) for each in card.changes] for card in fight.record.cards[-4:]]
    assert losses == [[(full, full - 2)], [], [(full - 2, full - 5)], []]


def test_simultaneous_actions_are_declared_under_seal():
    fight = Fight(GAME, Options(), Agenda())
    edits.enlist(fight, recruit(GAME, CAST["Doran"], ["a"]))
    edits.enlist(fight, recruit(GAME, CAST["Doran"], ["b"], side="foes"))
    play = start(fight, Attendance(attended=frozenset("ab")))
    play.apply_defaults(play.advance(fifty))
    answer(play, [{"do": "attack", "target": "b"}])
    attempt = play.advance(fifty)
    assert [(asked.sealed, asked.awaited) for asked in attempt.asked] == [(True, False), (True, True)]
    assert attempt.fight.record.cards == []


@pytest.mark.parametrize(("hidden", "tags"), [(False, ["Simultaneous"]), (True, [])])
def test_a_tie_shows_in_the_order_unless_it_is_with_someone_hidden(hidden, tags):
    fight = Fight(GAME, Options(), Agenda())
    edits.enlist(fight, recruit(GAME, CAST["Doran"], ["a"]))
    edits.enlist(fight, recruit(GAME, CAST["Doran"], ["b"], side="foes", hidden=hidden))
    play = start(fight, Attendance(attended=frozenset("a")))
    play.apply_defaults(play.advance(fifty))
    play.advance(fifty)
    fight = play.load()
    assert [say(tag.text) for tag in GAME.tags(fight, fight["a"])] == tags


def test_the_gm_types_a_psychic_effect_in_hit_points():
    question = rulings.psychic_effect(planned("Seer", "Doran").load()["Doran"])
    assert say(question.describe(question.check("4"))) == "4 hit points"
    assert not question.accepts("lots")
