"""The file in which GMs share abilities."""

import json
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from encounters.imports.formats.decoding import text_of
from encounters.imports.formats.documents import json_in
from encounters.models.formats import ABILITY
from rules.engine.abilities.checking import read_abilities
from rules.engine.abilities.definitions import Ability
from rules.engine.game import AnyGame
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _
from rules.engine.values.validation import convert
from rules.engine.values.words import tidy
from rules.registry import GAMES

FORMAT = "riposte-abilities"
MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 2**20


class _File(Struct):
    format: str
    version: int
    system: str
    abilities: list[Json]


def write(game: AnyGame, abilities: Sequence[Ability]) -> bytes:
    document = _File(FORMAT, ABILITY.version, game.id, list(abilities))
    return msgspec.json.format(msgspec.json.encode(document), indent=1)


def read(game: AnyGame, data: bytes) -> list[Ability]:
    if len(data) > MAX_BYTES:
        raise Refusal(_("An abilities file is at most {n} MB.", n=MAX_MEGABYTES))
    text = json_in(text_of(data)) if data else ""
    try:
        document = json.loads(text or "null")
    except (ValueError, RecursionError):
        raise Refusal(_("This abilities file is damaged or cut short.")) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(_("This is not an abilities file. Choose one that Riposte exported from this page."))
    ABILITY.steps_from(document.get("version"))
    try:
        file = convert(document, _File)
    except Refusal as refusal:
        raise Refusal(_("This abilities file cannot be read: {reason}", reason=refusal.reason)) from None
    if file.system.strip().lower() != game.id:
        other = GAMES[file.system].name if file.system in GAMES else tidy(ascii(file.system))
        raise Refusal(_("These abilities are for another game: {game}.", game=other))
    upgraded = [ABILITY.upgrade({"definition": each}, file.version, game.id) for each in file.abilities]
    return read_abilities(game.abilities, [each["definition"] for each in upgraded])
