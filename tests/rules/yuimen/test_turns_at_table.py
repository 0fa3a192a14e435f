"""Yuimen's turns, as a table plays them."""

from rules.engine.play import edits
from tests.support.duels import arena, declare, headlines, until

ATTACK = {"do": "attack", "target": "Foe"}
FLEE = {"do": "flee"}


def pursuers(attempt):
    return next(each for each in attempt.asked if each.question.kind == "pursuers")


def test_the_hidden_and_those_beyond_a_wall_do_not_pursue_unasked():
    others = [{"name": name, "side": "foes"} for name in ("Lurker", "Cook")]
    places = {"Hero": (4, 2), "Foe": (0, 0), "Lurker": (4, 3), "Cook": (7, 2)}
    play = arena("yuimen", {}, {}, *others, places=places)
    play.edit(lambda fight: edits.disguise(fight, fight["Lurker"], hidden=True, mask=""))
    declare(play, Hero=[FLEE])
    assert pursuers(until(play, "Hero")).value == ["Foe"]


def test_whoever_has_fallen_since_declaring_loses_the_attack():
    play = arena("yuimen")
    declare(play, Hero=[ATTACK])
    play.edit(lambda fight: setattr(fight["Hero"].status, "fallen", True))
    assert headlines(until(play, "Hero")) == ["{actor} loses the action: it is no longer possible"]


def test_a_potion_tells_what_it_really_healed():
    play = arena("yuimen", {"potions": [{"name": "Tonic", "healing": 4}]})
    declare(play, Hero=[{"do": "drink"}])
    assert until(play, "Hero").fight.record.cards[0].notes[0].text.key == "{name} finds no wound to heal."
    play.edit(lambda fight: setattr(fight["Hero"].status, "hp", 9))
    assert until(play, "Hero").fight.record.cards[0].notes[0].text.values["healing"] == 1
