import random

import pytest
from msgspec.structs import replace

from rules.engine.play.attempt import Attendance
from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import ScriptedReplies, read_script
from rules.engine.state import ammunition
from rules.engine.state.fighter import SheetVersion
from rules.registry import GAMES
from tests.support.fights import play_at_random, sample_fight, seeded_roller, start

GUNS = {
    "yuimen": 'weapons = [{ name = "gun", mastery = "ranged"COUNT }], spells = [{ name = "zap", damage = 1 }]'
    ", mana = 99",
    "anima": 'attack = 250, weapons = [{ name = "gun", kind = "fired", range = 100COUNT }]',
    "saga": 'weapons = [{ name = "gun", range = "rifle"COUNT }]'
    ', full_attack = [{ weapon = "gun" }, { weapon = "gun" }]',
    "pegasus": 'skills = { aim = 0 }, weapons = [{ name = "gun", skill = "aim", damage = "1"COUNT }]',
}
ATTACK = 'do = "attack", target = "Foe"'
AUTOFIRE = 'do = "area_attack", targets = ["Foe"], autofire = true'
FULL_ATTACK = 'do = "full_attack", target = "Foe"'


@pytest.fixture(autouse=True)
def middling_dice(monkeypatch):
    def faces(_replies, throw, name):
        return throw.dice.throw(lambda sides: max(1, sides // (2 if name == "Ann" else 4)))

    monkeypatch.setattr(ScriptedReplies, "faces", faces)


def shoot(game, count, action=ATTACK, left=None):
    """Whether Ann is refused, and what she has left."""
    sheet = GUNS[game].replace("COUNT", "" if count is None else f", ammunition = {count}")
    entering = "" if left is None else f"ammunition = {{ gun = {left} }}"
    script = f"""
        system = "{game}"
        [[combatant]]
        name = "Ann"
        side = "heroes"
        sheet = {{ {sheet} }}
        start = {{ {entering} }}
        turns = [[{{ {action} }}]]
        [[combatant]]
        name = "Foe"
        side = "foes"
        sheet = {{ hp = 5000 }}
    """
    result = replay(read_script(script), GAMES)
    return result.refused is not None, result.combatants()["Ann"]["ammunition"]


@pytest.mark.parametrize("game", GUNS)
def test_an_attack_spends_a_shot_and_needs_one(game):
    assert shoot(game, 3) == (False, {"gun": 2})
    assert shoot(game, 3, left=1) == (False, {"gun": 0})
    assert shoot(game, 3, left=0) == (True, {"gun": 0})
    assert shoot(game, 0) == (True, {"gun": 0})
    assert shoot(game, None, left=0) == (False, {})


@pytest.mark.parametrize(
    ("game", "action", "shots"),
    [("saga", AUTOFIRE, 10), ("saga", FULL_ATTACK, 2), ("anima", f"{ATTACK}, attacks = 3", 3)],
)
def test_an_action_needs_every_shot_that_it_spends(game, action, shots):
    assert shoot(game, shots, action) == (False, {"gun": 0})
    assert shoot(game, shots - 1, action) == (True, {"gun": shots - 1})


def test_a_spell_spends_no_arrow():
    assert shoot("yuimen", 0, 'do = "cast", target = "Foe"') == (False, {"gun": 0})
    assert shoot("yuimen", 2, 'do = "cast", target = "Foe"') == (False, {"gun": 2})


def short_of_everything(game):
    fight = sample_fight(game)
    for fighter in fight.present:
        weapons = [replace(each, ammunition=1) for each in fighter.sheet.weapons]
        fighter.version = SheetVersion(replace(fighter.sheet, weapons=weapons, hp=5000))
        fighter.status.hp = 5000
    return fight


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_default_uses_an_empty_weapon(game, seed):
    fight, generator, roller = short_of_everything(game), random.Random(seed), seeded_roller(seed)
    play = start(fight, Attendance(attended=frozenset(each.id for each in fight.present if each.player)))
    for step in range(70):
        attempt = play.advance(roller)
        if attempt.over:
            break
        for shown in attempt.asked:
            if shown.question.role == "intention" and not shown.question.afresh:
                question = play.find(shown.question.key).question
                assert question.accepts(question.default), question.default
        # Random play may flee before a shot is fired, so the defaults come first.
        if step > 30:
            play_at_random(play, attempt, generator)
        elif attempt.complete:
            play.confirm(play.fingerprint(attempt))
        else:
            play.apply_defaults(attempt)
    assert 0 in [n for each in play.fight.present for n in ammunition.remaining(each).values()]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_what_is_spent_stays_spent_after_the_fight_and_a_rest(game):
    fighter = next(each for each in short_of_everything(game).present if each.sheet.weapons)
    fighter.status.ammunition = spent = {fighter.sheet.weapons[0].name: 0}
    rested = game.rest(fighter.sheet, game.carry(fighter), 3)
    assert game.enter(fighter.sheet, rested).ammunition == spent
