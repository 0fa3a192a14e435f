import random
from functools import partial

import msgspec
import pytest

from encounters.text.translator import Translator
from rules.engine.abilities.checking import MAX_ABILITIES, read_abilities, read_ability
from rules.engine.abilities.library import abilities_in, version_of
from rules.engine.abilities.sentences import sentences
from rules.engine.play.attempt import Attendance
from rules.engine.play.edits import change_library
from rules.engine.state.fighter import SheetVersion
from rules.engine.values.text import Refusal
from rules.registry import GAMES
from tests.support.fights import english, play_at_random, sample_fight, seeded_roller, start


def nested(depth):
    return {"not": nested(depth - 1)} if depth else "wounded"


def does(operation):
    return {"triggers": [{"on": "hits", "do": [operation]}]}


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"modifiers": [{"to": "luck", "add": 1}]}, "“modifiers.1.to”, there is no statistic “luck”"),
        ({"modifiers": [{"to": "force", "add": "lots"}]}, "modifiers.1.add"),
        ({"modifiers": [{"to": "force", "add": 10**6}]}, "modifiers.1.add"),
        ({"modifiers": [{"to": "force", "add": []}]}, "modifiers.1.add"),
        ({"modifiers": [{"to": "force"}]}, "“add” is missing"),
        ({"modifiers": [{"to": "force", "add": 1}] * 21}, "at most 20"),
        ({"when": [{"not": "raining"}]}, "no condition “raining”"),
        ({"when": [{}]}, "when.1"),
        ({"when": ["weapon"]}, "when.1.weapon"),
        ({"when": ["not"]}, "when.1.not"),
        ({"when": [{"wounded": False}]}, "when.1.wounded"),
        ({"when": [nested(6)]}, "nested at most 5"),
        ({"when": [nested(300)]}, "nested at most 5"),
        ({"triggers": [{"on": "dawn"}]}, "no event “dawn”"),
        (does({"who": "self", "explode": 1}), "no operation “explode”"),
        (does({"heal": 1, "lose": 1}), "no field “lose”"),
        (does({"heal": -1}), "do.1.heal"),
        (does({"heal": True}), "do.1.heal"),
        (does({"lose": "d"}), "not a dice formula"),
        (does({"lose": "500d6"}), "at most 100 dice"),
        (does({"lose": 1, "who": "all"}), "do.1.who"),
        (does({"effect": {"luck": 1}}), "no statistic “luck”"),
        (does({"effect": {"force": 1}, "rounds": -1}), "do.1.rounds"),
        ({"uses": -1}, "uses"),
        ({"text": {"is": "text", "key": "{x}"}}, "text"),
        ({"text": "\0"}, "not text"),
        ({"colour": "red"}, "no field “colour”"),
    ],
)
def test_a_bad_definition_is_refused_by_its_name_and_field(fields, named):
    with pytest.raises(Refusal) as caught:
        read_ability(GAMES["yuimen"].abilities, {"name": "Odd"} | fields)
    said = Translator(None, "en").say(caught.value.reason)
    assert "“Odd”" in said
    assert named in said


@pytest.mark.parametrize("names", [["Rage", "rage"], [f"n{n}" for n in range(MAX_ABILITIES + 1)]])
def test_namesakes_and_too_many_are_refused(names):
    with pytest.raises(Refusal):
        read_abilities(GAMES["yuimen"].abilities, [{"name": name} for name in names])


def random_ability(words, name, generator):
    pick, few = generator.choice, lambda make: [make() for _ in range(generator.randint(0, 2))]

    def argument(word):
        if word.choices:
            return pick(list(word.choices))
        return {
            "condition": condition,
            "conditions": lambda: few(condition),
            "dice": lambda: pick([0, 3, 500, "1d6", "2d4-9"]),
            "statistics": lambda: {pick(list(words.statistics)): pick([-200, -2, 3, 200])},
            "bonuses": lambda: few(modifier),
            "nothing": lambda: True,
            "name": lambda: "axe",
            "ability": lambda: "A0",
        }.get(word.takes, lambda: pick([0, 1, 5]))()

    def condition():
        chosen = pick(list(words.conditions))
        return {chosen: argument(words.conditions[chosen])}

    def trigger():
        on = pick([*words.events, "round_start", "hits", "hurt"])

        def operation():
            chosen = pick(
                [name for name, word in words.operations.items() if not word.events or on in word.events]
            )
            who = {"who": pick(["self", "opponent"])} if chosen in {"heal", "lose", "effect"} else {}
            return {chosen: argument(words.operations[chosen])} | who

        return {"on": on, "when": few(condition)[:1], "do": [operation(), *few(operation)]}

    def modifier():
        add = pick([-200, -3, 2, 200, *words.quantities])
        return {"to": pick(list(words.statistics)), "add": add, "when": few(condition)[:1]}

    return {
        "name": name,
        "everyone": generator.random() < 0.3,
        "option": generator.random() < 0.3,
        "uses": pick([None, None, 0, 1, 3]),
        "modifiers": few(modifier),
        "triggers": few(trigger),
    }


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_random_abilities_never_crash_or_stall_a_fight(game, seed):
    generator, roller, fight = random.Random(seed), seeded_roller(seed), sample_fight(game)
    names = [f"A{n}" for n in range(6)]
    written = [random_ability(game.abilities.vocabulary, name, generator) for name in names]
    fight.library = version_of(read_abilities(game.abilities, written))
    for fighter in fight.present:
        fighter.version = SheetVersion(
            msgspec.structs.replace(fighter.sheet, abilities=generator.sample(names, 3))
        )
    play = start(fight, Attendance(attended=frozenset(each.id for each in fight.present if each.player)))
    last_round, since = 0, 0
    for ability in abilities_in(fight.library):
        assert all(Translator(game, "fr").say(each) for each in sentences(game.abilities.vocabulary, ability))
    for _ in range(120):
        attempt = play.advance(roller)
        if attempt.over:
            break
        last_round, since = play.fight.round, since + 1 if play.fight.round == last_round else 0
        assert since < 20 * len(fight.fighters), "the round never ends"
        if generator.random() < 0.05:
            rewritten = [random_ability(game.abilities.vocabulary, name, generator) for name in names[:4]]
            play.edit(partial(change_library, library=version_of(read_abilities(game.abilities, rewritten))))
        else:
            play_at_random(play, attempt, generator)
    assert play.position.step > 0


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_copy_of_any_built_in_ability_is_a_valid_one(game):
    for ability in game.abilities.catalogue.values():
        triggers = [msgspec.structs.replace(each, ask=english(each.ask)) for each in ability.triggers]
        copy = msgspec.structs.replace(
            ability, name="Copy", text=english(ability.text), triggers=triggers, alias=""
        )
        assert read_ability(game.abilities, msgspec.to_builtins(copy)).id == "copy"


def test_a_bonus_may_depend_on_the_statistic_that_it_changes():
    fight = sample_fight(GAMES["saga"])
    circle = {
        "name": "Circle",
        "everyone": True,
        "modifiers": [{"to": "feint", "add": 1, "when": [{"not": "denied"}], "whom": "opponent"}],
    }
    fight.library = version_of(read_abilities(fight.game.abilities, [circle]))
    attacker, target = fight.present[0], fight.present[-1]
    assert 0 < fight.game.odds_rules.plain_attack(fight, attacker, target).odds(fight).hit < 1
