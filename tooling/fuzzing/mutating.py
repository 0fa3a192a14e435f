"""Random bytes seldom leave a file that can be parsed, so words and JSON values are changed too."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

import atheris

_NUMBERS = [0, -1, 1, 2, 0.5, 1e-9, 200, 9999, 2**31, -(2**63), 10**30, 1e308, float("inf"), float("nan")]
_WORDS = ["", " ", "-", "²", "٣", "½", "İ", "ß", "\0", "{x}", "%s", "0d0", "999d999", "9" * 5000, "(" * 2000]
_VALUES: list[Any] = [*_NUMBERS, *_WORDS, "\ud800", None, True, [], {}, [[]], [None], [{}], {"": None}]
_TOKEN = re.compile(rb"[0-9]+|[A-Za-z_]+|[^\w\s]")

_met = defaultdict[Any, deque[Any]](partial(deque, maxlen=200))
"""The values that have been seen under each key, in any sample."""


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    random = Random(seed)
    if random.random() < 0.9:
        with suppress(ValueError, IndexError, RecursionError):
            return _with_another_value(json.loads(data), random)[:longest]
    if random.random() < 0.6 and (tokens := list(_TOKEN.finditer(data))):
        old, other = random.choice(tokens), random.choice(tokens)[0]
        odd = str(random.choice([*_NUMBERS, *_WORDS])).encode()
        new = random.choice([odd, odd, other, other, old[0] + odd, (old[0] + b" ") * 2000])
        return (data[: old.start()] + new + data[old.end() :])[:longest]
    return bytes(atheris.Mutate(data, longest))


def _with_another_value(document: Any, random: Random) -> bytes:
    places = list(_places(document))
    (holder, key), (other, other_key) = random.choice(places), random.choice(places)
    _met[other_key].append(copy := json.loads(json.dumps(other[other_key])))
    match random.randrange(9):
        case 0:
            del holder[key]
        case 1:
            holder[key] = copy
        case 2:
            holder[key] = [holder[key]] * random.choice([1, 2, 50])
        case 3 | 4 | 5 if _met[key]:
            holder[key] = random.choice(_met[key])
        case 6 if isinstance(holder, dict):
            name = random.choice([name for name, values in _met.items() if values])
            holder[name] = random.choice(_met[name])
        case _:
            holder[key] = random.choice(_VALUES)
    return json.dumps(document).encode()


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
