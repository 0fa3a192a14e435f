"""Gear changes hands at random, in the middle of a fight."""

import random
from contextlib import suppress
from functools import partial

import msgspec
import pytest

from rules.engine.play import handing
from rules.engine.values.text import Refusal
from rules.registry import GAMES
from tests.rules.test_ammunition import short_of_everything
from tests.support.fights import play_at_random, seeded_roller, start


def hand_something_over(generator, fight):
    giver, receiver = generator.sample(fight.present, 2)
    if things := [each for each in fight.game.gear.things(giver) if each.quantity]:
        thing = generator.choice(things)
        handing.hand_over(fight, giver, receiver, thing, generator.randint(1, thing.quantity))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_fight_goes_on_and_every_sheet_stays_sound(game, seed):
    generator, roller, play = random.Random(seed), seeded_roller(seed), start(short_of_everything(game))
    for _step in range(40):
        with suppress(Refusal):
            play.edit(partial(hand_something_over, generator))
        if (attempt := play.advance(roller)).over:
            break
        play_at_random(play, attempt, generator)
    for fighter in play.fight.present:
        assert msgspec.convert(msgspec.to_builtins(fighter.sheet), game.sheet_type) == fighter.sheet
