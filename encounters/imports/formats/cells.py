"""A cell's text to a sheet's value, and back."""

import re
from itertools import pairwise
from typing import Any

from msgspec import inspect

from encounters.imports.formats.columns import Step, singular, words_for
from encounters.sheets.specs import Spec
from encounters.text.catalogue import LANGUAGES
from rules.engine.game import AnyGame
from rules.engine.values.text import Refusal, _
from rules.engine.values.words import key, outside_brackets, read_decimal, read_whole, tidy

_YES = {"yes", "y", "true", "oui", "o", "vrai", "x", "1"}
_NO = {"no", "n", "false", "non", "faux", "0"}
_PLAYER = {"player", "player character", "pc", "pj", "joueur", "personnage joueur"}
_ENEMY = {"enemy", "enemy template", "npc", "pnj", "ennemi", "adversaire"}


def is_blank(text: str) -> bool:
    return text.strip(" -–—:=_\n\t").lower() in {"", "n/a", "s/o"}


def read(game: AnyGame, step: Step, text: str) -> Any:
    spec, kind = step.spec, step.spec.type
    if spec.notation:
        return spec.notation.read(text)
    if isinstance(kind, inspect.DictType):
        if step.place:
            return _scalar(game, spec, kind.value_type, text)
        return {
            _scalar(game, spec, kind.key_type, name): _scalar(game, spec, kind.value_type, value)
            for name, value in _pairs(text)
        }
    if spec.names_abilities:
        cuts = [-1, *(each.start() for each in re.finditer(r"[,;|\n]", outside_brackets(text))), len(text)]
        return list(filter(None, (" ".join(text[start + 1 : end].split()) for start, end in pairwise(cuts))))
    if isinstance(kind, inspect.ListType):
        return [
            _scalar(game, spec, kind.item_type, each) for each in re.split(r"[,;|\n]", text) if each.strip()
        ]
    return _scalar(game, spec, kind, text)


def _scalar(game: AnyGame, spec: Spec, kind: inspect.Type, text: str) -> Any:
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        digits = text.strip().removesuffix("%").removeprefix("'").strip()
        number = read_whole(digits) if isinstance(kind, inspect.IntType) else read_decimal(digits)
        if kind.ge is not None and kind.le is not None and not kind.ge <= number <= kind.le:
            raise Refusal(_("{n} is not between {least} and {most}.", n=number, least=kind.ge, most=kind.le))
        return number
    if isinstance(kind, inspect.BoolType):
        if key(text) not in _YES | _NO:
            raise Refusal(_("“{text}” is neither yes nor no.", text=tidy(text)))
        return key(text) in _YES
    if isinstance(kind, inspect.LiteralType):
        return _choice(game, spec, text)
    return " ".join(text.split())


def _choice(game: AnyGame, spec: Spec, text: str) -> Any:
    for name, (value, label) in spec.options.items():
        spellings = (name, *(words_for(game, label, language) for language in LANGUAGES))
        if singular(text) in map(singular, spellings):
            return value
    choices = [label for _value, label in spec.options.values()]
    raise Refusal(_("“{text}” is not among {choices}.", text=tidy(text), choices=choices))


def _pairs(text: str) -> list[tuple[str, str]]:
    pairs = []
    for entry in filter(str.strip, re.split(r"[;|\n]|,(?![0-9])", text)):
        if not (pair := re.fullmatch(r"(.*?[^\s:=])[ :=]+([-+−]?[0-9][0-9.,]* ?%?)", tidy(entry, 200))):
            raise Refusal(_("“{text}” is not a name followed by a number.", text=tidy(entry)))
        pairs.append((pair[1], pair[2]))
    if len(dict(pairs)) < len(pairs):
        raise Refusal(_("“{text}” names something twice.", text=tidy(text)))
    return pairs


def is_player(text: str) -> bool | None:
    return True if key(text) in _PLAYER else False if key(text) in _ENEMY else None


def write(game: AnyGame, spec: Spec, value: Any, language: str) -> str | float:
    french = language == "fr"
    if value is None:
        return ""
    if spec.notation:
        return spec.notation.write(value)
    if isinstance(value, bool):
        return (("no", "yes"), ("non", "oui"))[french][value]
    if isinstance(value, dict):
        return "; ".join(f"{name} {number}" for name, number in value.items())
    if isinstance(value, list):
        return ", ".join(str(write(game, spec, each, language)) for each in value)
    if spec.choices:
        return words_for(game, spec.options[str(value)][1], language)
    return value if isinstance(value, int | float) else str(value)
