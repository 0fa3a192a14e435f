"""What the table offers, proposes and refuses, on a map and off it."""

import msgspec
import pytest

from rules.engine.play.attempt import Attendance
from rules.engine.scripts.script import Script, set_up
from rules.engine.values.text import Objection
from tests.rules.pegasus.helpers import GAME, say
from tests.support.boards import EAST, HALLS, lay
from tests.support.fights import start

WEAPONS = [
    {"name": "gun", "skill": "aim", "damage": "1d6+1d4"},
    {"name": "bomb", "skill": "aim", "damage": "2d6x2", "area": True},
]


def low(_sides):
    return 1


def opened(places=None, *, ana=None, auto_reveal=True, **board):
    """Ana is a player and acts first. Bo and Cy are level with each other."""
    sheet = {"hp": 30, "dodge": 5, "skills": {"aim": 10}, "weapons": WEAPONS}
    cast = [{"name": "Ana", "side": "heroes", "sheet": sheet | {"speed": 9} | (ana or {})}]
    cast += [{"name": name, "side": "foes", "sheet": sheet} for name in ("Bo", "Cy")]
    fight = set_up(msgspec.convert({"system": "pegasus", "combatant": cast}, Script), {"pegasus": GAME})
    fight["Ana"].player = True
    play = start(
        lay(fight, places, **board) if places else fight,
        Attendance(frozenset({"Ana"}), auto_reveal=auto_reveal),
    )
    play.terrains = lambda _key: HALLS
    return play


def planned(*places, **keys):
    play = opened(*places, **keys)
    play.apply_defaults(play.advance(low))
    return play


def asked(play):
    return play.find(play.advance(low).awaited[0].question.key)


def shot(target, **keys):
    return [{"do": "attack", "weapon": "gun", "target": target, **keys}]


@pytest.mark.parametrize(
    ("board", "reason"), [({}, "closed door"), ({"fogged": EAST, "door_open": True}, "sight")]
)
def test_the_nearest_in_sight_is_proposed_and_the_others_refused(board, reason):
    play = planned({"Ana": (7, 4), "Bo": (8, 4), "Cy": (0, 0)}, **board)
    assert asked(play).value == shot("Cy")
    for turn in (shot("Bo"), [{"do": "attack", "weapon": "bomb", "targets": ["Cy", "Bo"]}]):
        with pytest.raises(Objection, match=reason):
            play.answer(asked(play), turn)


def test_a_shot_declared_at_someone_who_then_falls_is_asked_again():
    play = planned()
    play.answer(asked(play), shot("Bo"))
    play.edit(lambda fight: setattr(fight["Bo"].status, "state", "unconscious"))
    assert asked(play).value == shot("Cy")
    play.answer(asked(play), shot("Bo", finishing=True))
    assert play.advance(low).complete


def test_a_blind_throw_catches_whom_the_gm_says():
    play = planned()
    play.answer(asked(play), [{"do": "attack", "weapon": "bomb", "targets": []}])
    ruling = play.advance(low).asked[1].question
    play.edit(lambda fight: setattr(fight["Bo"].status, "surprised", True))
    play.answer(play.find(ruling.key), ["Bo"])
    assert play.advance(low).fight["Bo"].status.hp == 26


def test_simultaneous_enemies_wait_for_the_reveal():
    play = planned(auto_reveal=False)
    play.answer(asked(play), [{"do": "pass"}])
    attempt = play.advance(low)
    assert attempt.seal
    assert [each.question.who.id for each in attempt.asked if each.sealed] == ["Bo", "Cy"]
    assert not attempt.thrown


@pytest.mark.parametrize(("dodge", "default"), [(1, True), (0, False)])
def test_a_dodge_is_the_default_if_it_has_a_chance(dodge, default):
    play = planned(ana={"dodge": dodge})
    play.answer(asked(play), [{"do": "pass"}])
    assert asked(play).value is default


@pytest.mark.parametrize(("sheet", "able"), [({"can_react": False}, False), ({"psychic_attack": 3}, True)])
def test_a_plan_promises_only_what_the_fighter_can_do(sheet, able):
    one_action, *_others, psychic = asked(opened(ana=sheet)).question.form().options
    assert ("dodge" in say(one_action.hint)) == able
    assert (psychic.barred is None) == able
