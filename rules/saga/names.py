"""Abilities as stat blocks print them: "Multiattack Proficiency (Rifles) (2)"."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from rules.engine.abilities.definitions import id_of
from rules.engine.values.words import fold, outside_brackets

_TIMES = re.compile(r"[+x]? ?(-?[0-9]{1,7}) ?(?:d6|x)?")
_GROUP = re.compile(
    r"(?:armes?_)?(?:(?P<simple>simples?)|(?P<advanced>advanced(?:_melee)?|de_melee_avancees?)"
    r"|(?P<lightsaber>lightsab(?:er|re)s?|sabres?_lasers?)|(?P<pistol>pistol(?:et)?s?)"
    r"|(?P<rifle>rifles?|fusils?)|(?P<heavy>heavy|lourdes?))(?:_weapons?)?"
)


class Written(NamedTuple):
    name: str
    choice: str = ""
    times: int | None = None

    @property
    def id(self) -> str:
        return id_of(self.name)


@lru_cache(maxsize=4096)
def _split(text: str) -> Written:
    outline, choice, times = outside_brackets(text), "", None
    for bracket in re.finditer(r"\((_*)\)", outline):
        inside = text[slice(*bracket.span(1))].strip()
        if number := _TIMES.fullmatch(fold(inside)):
            times = int(number[1])
        else:
            choice = choice or inside
    return Written(text.partition("(")[0].strip(), choice, times)


def read(text: str, known: Container[str] = ()) -> Written:
    """Brackets that are part of a `known` name stay in it."""
    return Written(text.strip()) if id_of(text) in known else _split(text)


def bracketed(text: str) -> str:
    """All that follows the name, for a choice that may look like a number or hold brackets of its own."""
    return text.partition("(")[2].strip().removesuffix(")").strip()


def write(name: str, choice: str = "", times: int = 1) -> str:
    return name + (f" ({choice})" if choice else "") + (f" ({times})" if times != 1 else "")


@lru_cache(maxsize=1024)
def choice_id(choice: str) -> str:
    """A weapon group, however it is spelt. Anything else is a skill or a weapon's name."""
    group = _GROUP.fullmatch(id_of(choice))
    return group.lastgroup if group and group.lastgroup else id_of(choice)
