import random

import pytest

from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import read_script
from rules.engine.values.glossary import rule_behind
from rules.engine.values.text import VERBATIM, Text
from rules.registry import GAMES
from tests.support.fights import CASES, play_at_random, sample_fight, seeded_roller, start


def cards_of(game):
    for path in CASES:
        if path.parent.name == game.id:
            yield from replay(read_script(path.read_text(encoding="utf-8")), GAMES).cards
    for seed in range(4):
        generator, roller, play = random.Random(seed), seeded_roller(seed), start(sample_fight(game))
        for _ in range(100):
            if not (attempt := play.advance(roller)).over:
                yield from attempt.fight.record.cards
                play_at_random(play, attempt, generator)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_modifier_that_the_rules_give_has_its_rule(game):
    modifiers = [modifier for card in cards_of(game) for roll in card.rolls for modifier in roll.modifiers]
    assert all(each.text for each in game.abilities.catalogue.values())
    labels = {modifier.label for modifier in modifiers if not modifier.ability}
    names = {label.key for label in labels if isinstance(label, Text)} - {VERBATIM}
    unexplained = rule_behind(game.glossary, "")
    assert names
    assert len(names) >= min(6, len(game.glossary))
    assert {name for name in names if rule_behind(game.glossary, name) == unexplained} == set()
