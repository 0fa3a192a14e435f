"""The columns of a table of characters, which follow from the labels of a game's sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import inspect

from encounters.sheets.specs import Spec, specs_of
from encounters.text.catalogue import LANGUAGES
from encounters.text.translator import Translator
from rules.engine.game import AnyGame
from rules.engine.importers.shorthand import SCORE
from rules.engine.values.text import Label, Refusal, _
from rules.engine.values.words import key, tidy

NAME = Spec("name", "Name", inspect.StrType())
ROLE = Spec("role", "Role", inspect.StrType())
_SCORE = Spec(SCORE, _("Attack score"), inspect.IntType())

# A table is read in either language whatever the language of the page, so these are not in a catalogue.
_FRENCH = {"Name": "Nom", "Role": "Rôle"}
_ALSO = {
    "name": ("character", "character name", "personnage", "nom du personnage"),
    "hp": ("pv", "pdv", "points de vie", "hit points", "life", "vie", "hp max", "pv max", "max hp"),
}
_SMALL_WORDS = {"de", "d", "la", "l", "du", "des", "a", "of", "the"}


@dataclass(frozen=True)
class Step:
    spec: Spec
    place: int | str | None = None
    """Which entry of a list, counted from 1, or which key of a table."""


Column = tuple[Step, ...]


def words_for(game: AnyGame, label: Label, language: str) -> str:
    if isinstance(label, str):
        return _FRENCH.get(label, label) if language == "fr" else label
    return Translator(game, language).say(label)


def title(game: AnyGame, column: Column, language: str) -> str:
    steps = (f"{words_for(game, step.spec.title, language)} {step.place or ''}".strip() for step in column)
    return (" : " if language == "fr" else ": ").join(steps)


def _fields(shape: Any) -> tuple[Spec, ...]:
    return specs_of(shape)


def members(spec: Spec) -> tuple[Spec, ...]:
    """The fields of a record, or of each record of a list."""
    kind = getattr(spec.type, "item_type", spec.type)
    return _fields(kind.cls) if isinstance(kind, inspect.StructType) and not spec.notation else ()


def is_list(spec: Spec) -> bool:
    return isinstance(spec.type, inspect.ListType) and bool(members(spec))


def roots(game: AnyGame) -> tuple[Spec, ...]:
    return (NAME, ROLE, *_fields(game.sheet_type))


def every_column(specs: tuple[Spec, ...], above: Column = ()) -> Iterator[Column]:
    """Every column, with one entry for each list."""
    for spec in specs:
        column = (*above, Step(spec, 1 if is_list(spec) else None))
        yield from every_column(members(spec), column) if members(spec) else [column]


def address(column: Column) -> tuple[tuple[str, int | str | None], ...]:
    return tuple((step.spec.name, step.place) for step in column)


def path_of(column: Column) -> str:
    return ".".join(step.spec.name for step in column)


def singular(text: str) -> str:
    return re.sub(r"(?<=\w\w)s\b", "", key(text))


class Headers:
    """Finds the column that a header names: by label in either language, or by field name."""

    def __init__(self, game: AnyGame) -> None:
        self.game, self.shorthand = game, game.shorthand
        self._spellings: dict[int, set[str]] = {}
        self._all = list(every_column(roots(game)))
        self.exact = cache(self._exact)

    def spellings(self, spec: Spec) -> set[str]:
        if id(spec) not in self._spellings:
            titles = [words_for(self.game, spec.title, language) for language in LANGUAGES]
            short = [re.split(r"[,(]", each)[0] for each in titles]
            short += re.findall(r"\(([A-Z]{2,3})\)", " ".join(titles))
            self._spellings[id(spec)] = set(
                map(singular, (spec.name, *titles, *short, *_ALSO.get(spec.name, ())))
            )
        return self._spellings[id(spec)]

    def _exact(self, header: str) -> Column | None:
        if path := self.shorthand.headers.get(singular(header)):
            return self.column_at(path)
        found = list(self._matches(roots(self.game), singular(header), header))
        # A label may be another field's name, or its short form: the label as written comes first.
        titled = (
            each for each in found if key(header) in {key(title(self.game, each, one)) for one in LANGUAGES}
        )
        return next(titled, None) or next(iter(found), None)

    def _matches(self, specs: tuple[Spec, ...], words: str, header: str) -> Iterator[Column]:
        for spec in specs:
            for spelling in sorted(self.spellings(spec)):
                if words == spelling or words.startswith(f"{spelling} "):
                    yield from self._within(spec, words[len(spelling) + 1 :], header)

    def _within(self, spec: Spec, rest: str, header: str) -> Iterator[Column]:
        place = None
        if is_list(spec):
            numbered = re.fullmatch(r"(\d{1,3})(?: (.*))?|(.*) (\d{1,3})", rest)
            place = int(numbered[1] or numbered[4]) if numbered else 1
            rest = (numbered[2] or numbered[3] or "" if numbered else rest) or singular(members(spec)[0].name)
        if members(spec):
            yield from ((Step(spec, place), *below) for below in self._matches(members(spec), rest, header))
        elif not rest:
            yield (Step(spec),)
        elif isinstance(spec.type, inspect.DictType) and (named := re.search(r"[:.] *(\S.*)", header)):
            yield (Step(spec, tidy(named[1])),)

    def member(self, group: Step, header: str) -> Column | None:
        """For a header that is only a label's end, such as "Damage" after "Weapon"."""
        found = self._matches(members(group.spec), singular(header), header)
        return next(((group, *below) for below in found), None)

    def column_at(self, path: str) -> Column | None:
        if path == f"weapons.{SCORE}" and (name := self.column_at("weapons.name")):
            return name[0], Step(_SCORE)
        return next((each for each in self._all if path_of(each) == path), None)

    def guess(self, header: str) -> Column | None:
        """For a label's end or its initials. No entry of a list is begun by such a guess."""
        words = singular(header)
        found = [each for each in self._all if not is_list(each[0].spec) and words in self._short_forms(each)]
        found = [each for each in found if len(each) == min(map(len, found))]
        if len(found) > 1:
            reason = _(
                "The column “{header}” could be “{one}” or “{other}”. Give it its full name.",
                header=tidy(header),
                one=_("{group}: {field}", group=found[0][0].spec.title, field=found[0][-1].spec.title),
                other=_("{group}: {field}", group=found[1][0].spec.title, field=found[1][-1].spec.title),
            )
            raise Refusal(reason)
        return found[0] if found else None

    def _short_forms(self, column: Column) -> set[str]:
        last = self.spellings(column[-1].spec)
        if len(column) == 1:
            return {each[:length] for each in last for length in (3, 4) if " " not in each}
        initials = {"".join(word[0] for word in each.split() if word not in _SMALL_WORDS) for each in last}
        return last | {f"{group} {end}" for group in self.spellings(column[0].spec) for end in initials}
