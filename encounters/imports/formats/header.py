"""A table's header row as columns. What a short header means depends on those to its left."""

import re
from collections.abc import Sequence

from encounters.imports.formats.columns import (
    Column,
    Headers,
    Step,
    address,
    is_list,
    singular,
    words_for,
)
from encounters.text.catalogue import LANGUAGES
from rules.engine.values.text import Label, Refusal, Text, _
from rules.engine.values.words import key

_WEAPON = re.compile(r"\b(?:(?:de l|d) )?(?:weapon|arme)\b")
_NAME = re.compile(r"|nom|name|main|primary|secondary|principale|secondaire|melee|ranged|a distance|de melee")
_ATTACK = re.compile(
    r"(?:bonu (?:d |a l )?|jet d )?(?:attaque|attack|atk|atq|att|to hit|toucher)(?: bonu| roll)?"
)
_DAMAGE = re.compile(r"damage|dmg|degat|dommage|dgt")


def read_header(headers: Headers, cells: Sequence[str], warnings: list[Text]) -> dict[int, Column]:
    header = _Header(headers)
    for place, cell in enumerate(cells):
        if not cell:
            continue
        column = header.exact(cell, place)
        if not column and (column := header.guess(cell, place)):
            warnings.append(
                _("The column “{header}” is read as “{field}”.", header=cell, field=_title(column))
            )
        if not column:
            warnings.append(_("The column “{header}” is not on the sheet, so it is left out.", header=cell))
        elif (twin := header.taken.get(address(column))) and not column[-1].spec.names_abilities:
            reason = _(
                "The columns “{one}” and “{other}” are the same. Remove or number one.", one=twin, other=cell
            )
            raise Refusal(reason)
        else:
            header.add(place, column, cell)
    return header.columns


def _title(column: Column) -> Label:
    field = column[-1].spec.title
    return _("{group}: {field}", group=column[0].spec.title, field=field) if column[1:] else field


class _Header:
    def __init__(self, headers: Headers) -> None:
        self.headers = headers
        self.columns: dict[int, Column] = {}
        self.taken: dict[object, str] = {}
        self._entries: dict[str, Step] = {}
        """The entry of each list that was named last."""

    def add(self, place: int, column: Column, cell: str) -> None:
        self.columns[place], self.taken[address(column)] = column, cell
        if is_list(column[0].spec):
            self._entries[column[0].spec.name] = column[0]

    def exact(self, cell: str, place: int) -> Column | None:
        column = self.headers.exact(cell)
        if not column:
            return None
        if is_list(column[0].spec):
            return column if re.search(r"\d", cell) else self._in_turn(column)
        # "Skill" after a weapon is the weapon's, and so is a second "Attack".
        previous = self.columns.get(place - 1)
        if previous and is_list(previous[0].spec):
            below = self.headers.member(previous[0], cell) or self._of_weapon(cell, None)
            own = below and self._is_titled(below, cell) and not self._is_titled(column, cell)
            if below and address(below) not in self.taken and (own or address(column) in self.taken):
                return below
        return column

    def _is_titled(self, column: Column, cell: str) -> bool:
        titles = (words_for(self.headers.game, column[-1].spec.title, language) for language in LANGUAGES)
        return key(cell) in map(key, titles)

    def _in_turn(self, column: Column) -> Column:
        """With no number, it is of the entry at hand, or of the next if that one has such a column."""
        spec = column[0].spec
        place = int(self._entries.get(spec.name, column[0]).place or 1)
        while address((Step(spec, place), *column[1:])) in self.taken:
            place += 1
        return Step(spec, place), *column[1:]

    def guess(self, cell: str, place: int) -> Column | None:
        numbered = re.fullmatch(r"(\D*?) ?(\d{1,3})\b(\D*)", cell)
        words, number = (f"{numbered[1]}{numbered[3]}", int(numbered[2])) if numbered else (cell, None)
        previous = self.columns.get(place - 1)
        if previous and previous[1:] and not number:
            column = self.headers.member(previous[0], words)
            if column and address(column) not in self.taken:
                return column
        if column := self._of_weapon(words, number):
            return column
        if not number and (path := self.headers.shorthand.figure(cell)):
            return self.headers.column_at(path)
        for entry in reversed(self._entries.values()):
            if column := self.headers.member(Step(entry.spec, number or entry.place), words):
                return column
        return self.headers.guess(cell)

    def _of_weapon(self, cell: str, number: int | None) -> Column | None:
        words, shorthand = singular(cell), self.headers.shorthand
        rest = " ".join(_WEAPON.sub("", words).split())
        if rest != words and _NAME.fullmatch(rest):
            field = "name"
        else:
            field = (
                shorthand.attack
                if _ATTACK.fullmatch(rest)
                else shorthand.damage * bool(_DAMAGE.fullmatch(rest))
            )
        if not (column := self.headers.column_at(f"weapons.{field}")):
            return None
        return (Step(column[0].spec, number), *column[1:]) if number else self._in_turn(column)
