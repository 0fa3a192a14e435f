"""Fights for tests that hold for every game: its sample cast, and random legal play."""

import random
from pathlib import Path

import msgspec

from rules.engine.play import checkpoint
from rules.engine.play.attempt import Attendance
from rules.engine.play.edits import Recruit, enlist
from rules.engine.play.play import Play, Position
from rules.engine.sample import in_words
from rules.engine.state.fight import Fight
from rules.engine.state.fighter import PARTY
from rules.engine.values import fields

CASES = sorted((Path(__file__).parent.parent / "cases").glob("*/*.toml"))


def case_name(path):
    return f"{path.parent.name}/{path.stem}"


def english(value):
    return in_words(value, lambda text: text.key)


def recruit(game, character, ids, **changes):
    details = {
        "name": english(character.name),
        "side": PARTY if character.player else "foes",
        "sheet": msgspec.convert(english(character.sheet), game.sheet_type),
        "start": msgspec.convert(english(character.start), game.start_type),
        "player": character.player,
        "origin": english(character.name),
    }
    return Recruit(ids, **(details | changes))


def sample_fight(game):
    """Every character of the game's sample, including those who only wait in the campaign."""
    fight = Fight(game, game.options_type(), game.agenda_type())
    for place, character in enumerate(game.sample.characters):
        enlist(fight, recruit(game, character, [f"f{place}x{copy}" for copy in range(character.copies or 1)]))
    return fight


def start(fight, table=None):
    sheets = fight.versions
    return Play(
        fight.game, Position(msgspec.Raw(checkpoint.save(fight))), sheets.__getitem__, table or Attendance()
    )


def seeded_roller(seed):
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


def random_value(field, generator):
    """What someone tapping at random would make of a form."""
    match field:
        case fields.Tiles():
            option = generator.choice([each for each in field.options if not each.barred] or field.options)
            return option.value | _table(option.fields, generator) if option.fields else option.value
        case fields.Actions():
            chosen = (random_value(slot, generator) for slot in field.slots)
            return [value for place, value in enumerate(chosen) if value and generator.random() < 0.9**place]
        case fields.Group():
            return _table(field.fields, generator)
        case fields.Targets():
            ids = [fighter.mention.id for fighter in field.fighters]
            some = generator.sample(ids, generator.randint(min(1, len(ids)), min(3, len(ids))))
            return some if field.many else next(iter(some), None)
        case fields.Chips() | fields.Counts():
            return [option.value for option in field.options if generator.random() < 0.4]
        case fields.Stepper():
            return generator.choice(
                [field.initial, generator.randint(max(field.low, -9), min(field.high, 12))]
            )
        case fields.Flag():
            return generator.random() < 0.2 or None
    return "something"


def _table(members, generator):
    table = {}
    for member in members:
        value = None if member.folded and generator.random() < 0.7 else random_value(member, generator)
        if value is not None:
            table |= {member.name: value} if member.name else value
    return table


def random_answer(question, generator):
    """A legal answer from the question's own form, or `None` if a few tries find none."""
    tries = (random_value(question.form(), generator) for _ in range(8))
    return next(((value,) for value in tries if question.accepts(value)), None)


def play_at_random(play, attempt, generator):
    """Do one thing that the table is waiting for."""
    if attempt.fault:
        raise attempt.fault
    unanswered = [asked for asked in attempt.asked if not asked.answer and generator.random() < 0.3]
    for shown in (attempt.awaited or unanswered)[:1]:
        asked = play.find(shown.question.key)
        if (answer := random_answer(asked.question, generator)) and generator.random() < 0.9:
            list(asked.question.preview(asked.question.read(*answer)))
            play.answer(asked, *answer)
            return
    if attempt.complete:
        play.confirm(play.fingerprint(attempt))
    else:
        assert attempt.awaited or attempt.seal, "the step waits for nothing"
        play.apply_defaults(attempt)
