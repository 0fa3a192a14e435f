"""Seeded random play, for every registered game."""

import random

import msgspec
import pytest

from rules.engine.play import checkpoint, edits
from rules.engine.play.attempt import Attendance
from rules.engine.play.play import Play, Position
from rules.engine.state.fighter import Effect
from rules.registry import GAMES
from tests.support.fights import play_at_random, random_answer, recruit, sample_fight, seeded_roller, start

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def attended(game):
    fight = sample_fight(game)
    return start(fight, Attendance(attended=frozenset(each.id for each in fight.present if each.player)))


def show(game, fight):
    """Ask the game everything that a screen asks."""
    game.phases(fight)
    for fighter in fight.present:
        assert fighter.status.state in game.states
        assert game.gauges(fighter)[0].name == "hp"
        game.intent(fight, fighter)
        game.tags(fight, fighter)
        game.report(fight, fighter)
        carried = msgspec.convert(msgspec.to_builtins(game.carry(fighter)), game.start_type)
        game.enter(fighter.sheet, game.rest(fighter.sheet, carried, 1))


def meddle(game, fight, generator):
    fighter = generator.choice(fight.present)
    match generator.choice(["add", "remove", "move", "wound", "effect", "skip", "intervene", "intervene"]):
        case "add":
            character = generator.choice(game.sample.characters)
            edits.add(fight, recruit(game, character, [f"late{len(fight.fighters)}"]))
        case "remove" if len(fight.present) > 2:
            edits.remove(fight, fighter)
        case "move":
            edits.move(fight, fighter, generator.choice([-2, -1, 1]))
        case "wound":
            edits.rewrite(
                fight, fighter, msgspec.structs.replace(fighter.status, hp=generator.randint(-1, 5))
            )
        case "effect":
            stat = generator.choice(list(game.effect_stats))
            edits.add_effect(fight, Effect(fighter.id, "Hex", {stat: -2}, 0, fight.round + 1, fighter.id))
        case "skip":
            edits.skip(fight)
        case "intervene" if offered := game.interventions(fight, fighter):
            intervention = generator.choice(offered)
            if answer := random_answer(intervention.question, generator):
                intervention.apply(intervention.question.check(*answer))


@pytest.mark.parametrize("seed", range(12))
def test_random_legal_fights_never_crash_or_stall(game, seed):
    generator, roller, play = random.Random(seed), seeded_roller(seed), attended(game)
    last_round, since = 0, 0
    for _ in range(300):
        attempt = play.advance(roller)
        if attempt.over:
            break
        fight = play.load()
        show(game, fight)
        last_round, since = fight.round, since + 1 if fight.round == last_round else 0
        assert since < 40 * len(fight.fighters), "the round never ends"
        if seed % 2 and generator.random() < 0.1:
            play.edit(lambda fight: meddle(game, fight, generator))
        else:
            play_at_random(play, attempt, generator)
    assert play.position.step > 1


@pytest.mark.parametrize("seed", range(3))
def test_a_fight_left_to_its_defaults_comes_to_an_end(game, seed):
    roller, play = seeded_roller(seed), start(sample_fight(game), Attendance(auto_confirm=True))
    while not (attempt := play.advance(roller)).over:
        assert attempt.fault is None
        assert attempt.fight.round < 300
        play.apply_defaults(attempt)
    assert not play.load().contested


@pytest.mark.parametrize("seed", range(4))
def test_undo_restores_the_fight_and_redoing_gives_the_same_result(game, seed):
    generator, roller, play = random.Random(seed), seeded_roller(seed), attended(game)
    for _ in range(80):
        attempt = play.advance(roller)
        if attempt.over:
            break
        if not attempt.complete:
            play_at_random(play, attempt, generator)
            continue
        before, shown = bytes(play.position.checkpoint), play.fingerprint(attempt)
        play.finished.clear()
        play.confirm(shown)
        after = bytes(play.position.checkpoint)
        play.advance(roller)
        play.undo([step.before for step in play.finished], edit=False)
        assert bytes(play.position.checkpoint) == before
        assert play.fingerprint(play.advance(roller)) == shown
        play.confirm(shown)
        assert bytes(play.position.checkpoint) == after


@pytest.mark.parametrize("seed", range(4))
def test_saving_and_loading_at_any_prompt_changes_nothing(game, seed):
    generator, roller, play = random.Random(seed), seeded_roller(seed), attended(game)
    for _ in range(80):
        attempt = play.advance(roller)
        if attempt.over:
            break
        stored = msgspec.json.decode(msgspec.json.encode(play.position), type=Position)
        reopened = Play(game, stored, play.sheets, play.attendance)
        assert checkpoint.save(reopened.load()) == bytes(play.position.checkpoint)
        assert reopened.fingerprint(reopened.attempt()) == play.fingerprint(attempt)
        play_at_random(play, attempt, generator)


def test_the_sample_has_derived_figures(game):
    for fighter in sample_fight(game).present:
        assert game.derived(fighter.sheet, game.options_type())
