"""Random characters, played at random and by default."""

import random

import pytest
from msgspec.structs import replace

from rules.engine.play.attempt import Attendance
from rules.engine.state.fighter import SheetVersion
from rules.engine.values.text import name_of
from rules.saga.abilities.catalogue import CATALOGUE
from tests.rules.saga.helpers import SAGA
from tests.support.boards import HALLS, lay
from tests.support.fights import play_at_random, sample_fight, seeded_roller, start

NAMES = [name_of(each.name) for each in CATALOGUE.values() if not each.everyone]


@pytest.mark.parametrize("seed", range(8))
def test_no_mix_of_abilities_crashes_or_proposes_what_is_illegal(seed):
    generator, roller, fight = random.Random(seed), seeded_roller(seed), sample_fight(SAGA)
    for fighter in fight.present:
        changes = {"abilities": generator.sample(NAMES, 35), "use_the_force": 10, "hp": 80, "force_points": 3}
        fighter.version = SheetVersion(replace(fighter.sheet, **changes))
        fighter.status.hp, fighter.status.force_points = 80, 3
    if seed % 2:
        lay(fight, places={each.id: (1 + n % 3, 1 + n // 3) for n, each in enumerate(fight.present)})
    play = start(fight, Attendance(attended=frozenset(each.id for each in fight.present if each.player)))
    play.terrains = lambda _key: HALLS
    for _move in range(120):
        if (attempt := play.advance(roller)).over:
            break
        assert attempt.fault is None
        for asked in attempt.asked[:1]:
            question = play.find(asked.question.key).question
            question.check(question.default)
        play_at_random(play, attempt, generator)
    assert play.load().round > 1
