"""Each reader, with its samples and with the first use that is made of what it has read."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import product
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from encounters.abilities import files
from encounters.archives.checking import check
from encounters.archives.reading import Archive
from encounters.imports.formats import recognition, templates
from encounters.imports.formats.decoding import text_of
from encounters.maps import importing
from encounters.text.translator import Translator
from encounters.visibility.cards import see_card
from encounters.visibility.lens import Identity, Lens, identities_of
from rules.engine.abilities.definitions import Ability, Trigger
from rules.engine.abilities.sentences import sentences
from rules.engine.game import AnyGame
from rules.engine.sample import in_words
from rules.engine.scripts.replay import replay
from rules.engine.scripts.script import Combatant, Script, read_script, set_up
from rules.engine.simulation.simulator import Simulator
from rules.engine.values import dice, expression
from rules.engine.values.text import Label, Refusal, Text, name_of
from rules.registry import GAMES
from tooling.compilation import ROOT

MOST_ROUNDS = 3
DICE_WORDS = {word: die for game in GAMES.values() for word, die in game.dice_words.items()}


@dataclass(frozen=True)
class Reader:
    read: Callable[[bytes], object]
    samples: Callable[[], Iterable[bytes]]

    def accepts(self, data: bytes) -> bool:
        try:
            self.read(data)
        except Refusal as refusal:
            _say(None, [refusal.reason])
            return False
        return True


def _say(game: AnyGame | None, messages: Iterable[Label]) -> None:
    for message in messages:
        Translator(game, "fr").say(message).encode()


def _store(value: object) -> None:
    assert b"\\u0000" not in msgspec.json.encode(value).replace(b"\\\\", b""), "PostgreSQL would refuse it"


def _files(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted((ROOT / "tests").glob(pattern))]


def _dice(data: bytes) -> None:
    text, roller = data.decode(errors="replace"), partial(Random(0).randint, 1)
    with suppress(Refusal):
        thrown, constant = dice.read_formula(text)
        assert dice.read_formula(dice.write_formula(thrown, constant)) == (thrown, constant)
        assert sum(thrown.worth(thrown.throw(roller))) <= thrown.highest
    with suppress(Refusal):
        dice.D100.read(text)
    msgspec.json.encode(expression.evaluate(text, roller, DICE_WORDS))


def _characters(game: AnyGame, data: bytes) -> None:
    reading = recognition.read(game, data)
    _say(game, reading.warnings)
    for draft in reading.drafts:
        _store([draft.name, draft.sheet, draft.start, draft.source, draft.warnings, draft.abilities])
        _say(game, draft.warnings)
        sheet = msgspec.convert(draft.sheet, game.sheet_type)
        game.enter(sheet, msgspec.convert(draft.start, game.start_type))
        game.derived(sheet, game.options_type())


def _character_samples(game: AnyGame) -> list[bytes]:
    stored = _files(f"encounters/imports/files/{game.id}-*", f"formats/*/{game.id}-characters.json")
    return [
        *stored,
        templates.as_csv(game, "en"),
        templates.as_csv(game, "fr"),
        templates.as_xlsx(game, "en"),
    ]


def _abilities(data: bytes) -> None:
    """They are read aloud, and then a hero and an enemy of the sample fight with them."""
    game = max(GAMES.values(), key=lambda game: f'"{game.id}"'.encode() in data)
    abilities = files.read(game, data)
    _store(abilities)
    for ability in abilities:
        _say(game, sentences(game.abilities.vocabulary, ability))
    held = {"abilities": [name_of(each.name) for each in abilities]}
    sheets = {each.player: in_words(each.sheet, name_of) for each in reversed(game.sample.characters)}
    cast = [Combatant(side, side, sheets[side == "party"] | held) for side in ("party", "foes")]
    script = Script(game.id, cast, ability=json.loads(msgspec.json.encode(abilities)))
    Simulator(set_up(script, GAMES), 0, MOST_ROUNDS).run(1)


def _ability_samples() -> Iterator[bytes]:
    operations: list[Any] = [
        {"heal": "1d4+1"},
        {"lose": [1, "2d6"], "who": "opponent"},
        {"effect": {"attack": 1}, "rounds": 2},
    ]
    for game in GAMES.values():
        for event, operation in product(game.abilities.vocabulary.events, operations):
            yield files.write(game, [Ability("Knack", triggers=[Trigger(event, do=[operation])])])
        for ability in (each for other in GAMES.values() for each in other.abilities.catalogue.values()):
            written: Any = replace(
                ability,
                name="Knack",
                text="",
                triggers=[replace(each, ask=name_of(each.ask)) for each in ability.triggers],
            )
            with suppress(Refusal):
                yield files.write(game, files.read(game, files.write(game, [written])))


def _map(data: bytes) -> None:
    plan, _tiles = importing.read("Vault.dd2vtt", data, None)
    msgspec.json.decode(msgspec.json.encode(plan), type=type(plan))


def _map_samples() -> list[bytes]:
    exports = import_module("tests.encounters.maps.exports")
    lights = [{"position": exports.points((3, 3))[0], "range": 4}]
    return [exports.vault(), exports.vault(image="", lights=lights)]


def _script(data: bytes) -> None:
    script = read_script(text_of(data))
    names = Lens({each.name: Identity(each.name, each.side) for each in script.combatant}, gm=True)
    try:
        result = replay(replace(script, rounds=min(script.last_round, MOST_ROUNDS)), GAMES)
    except Refusal as refusal:
        raise Refusal(Text("{reason}", {"reason": names.text(refusal.reason)})) from None
    for card in result.cards:
        see_card(Lens(identities_of(result.fight), gm=True), card)
    json.dumps(result.combatants())
    list(result.differences(script.expect) if script.expect else ())


READERS = {
    "dice": Reader(
        _dice, lambda: [b"(4d6kh3 + d%!) * 2 / 3 # might", b"(5d10+1)x2-1d4", b"open", b"94 + 37"]
    ),
    **{
        game.id: Reader(partial(_characters, game), partial(_character_samples, game))
        for game in GAMES.values()
    },
    "abilities": Reader(_abilities, _ability_samples),
    "maps": Reader(_map, _map_samples),
    "scripts": Reader(_script, partial(_files, "cases/*/*.toml")),
    "campaigns": Reader(lambda data: check(Archive(io.BytesIO(data))), partial(_files, "formats/*/*.zip")),
}
