import random

import pytest

from rules.anima.game import Anima
from rules.anima.sheet import Options
from tests.support.fights import play_at_random, sample_fight, seeded_roller, start


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("edition", ["first", "core_exxet"])
def test_random_play_goes_on_under_the_published_editions(edition, seed):
    fight = sample_fight(Anima())
    fight.options = Options(edition)
    generator, roller, play = random.Random(seed), seeded_roller(seed), start(fight)
    while not (attempt := play.advance(roller)).over and attempt.fight.round < 6:
        play_at_random(play, attempt, generator)
    assert any(fighter.status.hp < fighter.sheet.hp for fighter in play.load().present)
