"""Random fights on walled, fogged maps: whatever the table proposes can be done."""

import random

import msgspec
import pytest

from rules.engine.play.attempt import Attendance
from rules.engine.state.terrain import Door, Terrain
from rules.engine.values.geometry import between
from rules.registry import GAMES
from tests.support.boards import lay
from tests.support.fights import play_at_random, sample_fight, seeded_roller, start

SIDE = 12
CELLS = between((0, 0), (SIDE - 1, SIDE - 1))


def on_a_random_map(game, generator):
    x, y, door = (generator.randint(3, SIDE - 4) for _ in range(3))
    walls = [((x, 0), (x, door)), ((x, door + 1), (x, SIDE)), ((2, y), (SIDE - 2, y))]
    terrain = Terrain("random", SIDE, SIDE, walls, [Door(((x, door), (x, door + 1)))])
    fight = sample_fight(game)
    places = zip(fight.fighters, generator.sample(CELLS, len(fight.fighters)), strict=True)
    fogged = between(*generator.sample(CELLS, 2))
    lay(fight, places, fogged=fogged, door_open=generator.random() < 0.5, terrain=terrain)
    generator.choice([each for each in fight.present if not each.player]).hidden = True
    play = start(fight, Attendance(attended=frozenset(each.id for each in fight.present if each.player)))
    play.terrains = lambda _key: terrain
    return play


def check(fight, actor, action):
    board = fight.board
    for target in (fight[who] for who in [action.get("target"), *action.get("targets", [])] if who):
        start, space = board.space(actor), board.space(target)
        assert target.active
        assert not target.hidden
        assert board.shown(target) or not actor.player
        assert action.get("at") or board.barriers.share_out_of_sight(start, space) < 1
        weapon = next((each for each in actor.sheet.weapons if each.name == action.get("weapon")), None)
        if action.get("weapon") == "unarmed" or getattr(weapon, "melee", False):
            assert max(start.gap(space)) <= start.span


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["saga", "pegasus"])
def test_no_default_is_objected_to_out_of_reach_through_a_wall_or_on_the_fallen(game, seed):
    generator, roller = random.Random(seed), seeded_roller(seed)
    play, checked = on_a_random_map(GAMES[game], generator), 0
    for _ in range(50):
        attempt = play.advance(roller)
        if attempt.over:
            break
        for shown in attempt.asked:
            if shown.question.role == "intention" and not shown.answer:
                now = play.attempt(stop_at=shown.question.key)
                question = next(
                    each.question for each in now.asked if each.question.key == shown.question.key
                )
                for value in (question.default, shown.value):
                    question.check(value)
                    if question.kind != "next_attack":
                        for action in value if isinstance(value, list) else [value]:
                            check(now.fight, question.who, msgspec.to_builtins(action))
                checked += 1
        if generator.random() < 0.3:
            play_at_random(play, attempt, generator)
        elif attempt.complete:
            play.confirm(play.fingerprint(attempt))
        else:
            assert attempt.fault is None
            play.apply_defaults(attempt)
    assert checked
