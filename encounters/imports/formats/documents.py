"""JSON: our own versioned format, and the objects of any other, which go to the game's readers."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from rules.engine.abilities.checking import read_abilities
from rules.engine.game import AnyGame
from rules.engine.importers.reader import Draft, check_count
from rules.engine.play.upgrades import CHARACTER
from rules.engine.values.fields import Json
from rules.engine.values.text import Refusal, _
from rules.engine.values.validation import convert
from rules.engine.values.words import tidy
from rules.registry import GAMES

FORMAT, VERSION = "riposte-characters", CHARACTER.version

_OPENING = re.compile(r'\s*(?:\{\s*(?:["\'}]|\w+\s*:|//|$)|\[\s*(?:[{"]|\]\s*$|\[\s*[\[{"]))')
_WRAPPING = re.compile(r"(?m)^ {0,40}(?:```|//|#).*")
_SPACE = re.compile(r"\s*")


class Entry(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    name: str
    system: str = ""
    role: Literal["player", "enemy"] | None = None
    sheet: dict[str, Any]
    start: dict[str, Any] = {}
    portrait: str = ""
    abilities: list[Json] = []
    version: int = VERSION
    """Its file's."""


def write(entries: Iterable[Entry]) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "characters": list(entries)}
    return msgspec.json.format(msgspec.json.encode(document), indent=1)


def json_in(text: str) -> str:
    """The text if it is JSON, without the comments or the fence that a chat put around it."""
    bare = _WRAPPING.sub("", text)
    return bare if _OPENING.match(bare) else ""


def objects(text: str) -> Iterator[Json]:
    """Each character of a document, which may be one, a list, or one a line as in Foundry's packs."""
    for document in _documents(text):
        content, version = document, VERSION
        if isinstance(document, dict):
            version = _version_of(document)
            listed = (value for name, value in document.items() if name.lower() in {"characters", "actors"})
            content = next(listed, document)
        entries = content if isinstance(content, list) else [content]
        check_count(len(entries))
        for entry in entries:
            is_older = version < VERSION and isinstance(entry, dict) and "sheet" in entry
            yield entry | {"version": version} if is_older else entry


def _documents(text: str) -> Iterator[Json]:
    decoder, position = json.JSONDecoder(object_pairs_hook=_members, strict=False), 0
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        try:
            document, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise Refusal(
                _(
                    "This JSON is damaged or cut short at line {line}, column {column}.",
                    line=error.lineno,
                    column=error.colno,
                )
            ) from None
        except (RecursionError, ValueError):
            raise Refusal(_("This JSON is nested too deep, or has an endless number.")) from None
        yield document


def _members(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    members = dict(pairs)
    if len(members) < len(pairs):
        for name, value in pairs:
            # A spreadsheet's export may repeat its placeholders, such as "-" and "0".
            if name[:1].isalpha() and type(value) in {int, float} and members[name] != value:
                raise Refusal(_("This JSON gives “{name}” twice, with different values.", name=tidy(name)))
    return members


def _version_of(document: dict[str, Json]) -> int:
    version: Json = document.get("version") if document.get("format") == FORMAT else VERSION
    if version not in [*range(1, VERSION + 1), *map(str, range(1, VERSION + 1))]:
        raise Refusal(
            _(
                "This file is in version {version} of the format, and this Riposte reads version {n}.",
                version=tidy(str(version)),
                n=VERSION,
            )
        )
    return int(version)


def read_own(game: AnyGame, value: Json) -> Iterator[Draft]:
    if not isinstance(value, dict) or "sheet" not in value:
        return
    try:
        entry = convert(value, Entry)
    except Refusal as refusal:
        name = tidy(str(value.get("name") or "?"))
        raise Refusal(_("“{name}”: {reason}", name=name, reason=refusal.reason)) from None
    if entry.system.strip().lower() not in {"", game.id}:
        other = GAMES[entry.system].name if entry.system in GAMES else tidy(entry.system)
        raise Refusal(
            _("“{name}” is a character of another game: {game}.", name=tidy(entry.name), game=other)
        )
    read = CHARACTER.upgrade({"sheet": entry.sheet, "start": entry.start}, entry.version, game.id)
    abilities = read_abilities(game.abilities, entry.abilities)
    player = None if entry.role is None else entry.role == "player"
    yield Draft(
        entry.name,
        read["sheet"],
        start=read["start"],
        player=player,
        portrait=entry.portrait,
        abilities=abilities,
    )
