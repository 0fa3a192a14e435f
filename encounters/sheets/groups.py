"""The parts of a generated form that hold other parts: records, and lists of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import NODEFAULT, inspect

from encounters.sheets import controls
from encounters.sheets.controls import Part, Source
from encounters.sheets.parsing import Mistake
from encounters.sheets.specs import Spec, specs_of
from rules.engine.values.text import Refusal
from rules.engine.values.validation import explain

_ROW_KEY = re.compile(r"n?[0-9]{1,15}")


class Group(Part):
    """A record. One that may be `None` has a tick, and counts only while that is ticked."""

    template = "sheets/group.html"

    def prepare(self) -> None:
        data = self.source.data
        self.enabled = not self.spec.optional or (
            self.value is not None if data is None else self.name in data
        )
        self.initial = self.initial_fields()
        self.parts = {
            spec.name: part_for(
                self.source, spec, f"{self.name}-{spec.name}", self.initial.get(spec.name, spec.default)
            )
            for spec in self.specs()
        }

    def specs(self) -> tuple[Spec, ...]:
        return specs_of(self.spec.type.cls)

    def initial_fields(self) -> dict[str, Any]:
        return {} if self.value is None else msgspec.structs.asdict(self.value)

    def read(self, data: QueryDict) -> Any:
        if not self.enabled or self.faulty:
            return None
        return self.build(self.initial | {name: part.value for name, part in self.parts.items()})

    def build(self, values: dict[str, Any]) -> Any:
        stored = {field.name: field.encode_name for field in self.spec.type.fields}
        try:
            return msgspec.convert(
                {stored[name]: value for name, value in values.items()}, self.spec.type.cls
            )
        except msgspec.ValidationError as error:
            raise Mistake(
                _("The rules cannot take this: %(cause)s") % {"cause": self.say(explain(error))}
            ) from None

    def refuse(self, refusal: Refusal) -> None:
        self.parts.get(refusal.field, self).error = self.say(refusal.reason)

    def faults(self) -> Iterator[Part]:
        yield from super().faults()
        if self.enabled:
            for part in self.parts.values():
                yield from part.faults()

    @property
    def shown(self) -> list[list[Part]]:
        return _by_rank([part for part in self.parts.values() if not part.spec.folded])

    @property
    def folded(self) -> list[list[Part]]:
        return _by_rank([part for part in self.parts.values() if part.spec.folded])

    @property
    def unfolds(self) -> bool:
        return any(part.faulty for parts in self.folded for part in parts)

    @property
    def tucked_away(self) -> list[str]:
        """The folded fields that hold something, so that it is not overlooked."""
        return [part.title for parts in self.folded for part in parts if part.value != part.spec.default]


class Pair(Group):
    """One entry of a dictionary."""

    def specs(self) -> tuple[Spec, ...]:
        kind = self.spec.type
        return Spec("name", _("Name"), kind.key_type, choices=self.spec.choices), Spec(
            "value", _("Value"), kind.value_type
        )

    def initial_fields(self) -> dict[str, Any]:
        return dict(zip(("name", "value"), self.value or (), strict=False))

    def build(self, values: dict[str, Any]) -> Any:
        return values["name"], values["value"]


class Rows(Part):
    """A list of records. Each row posts a key: its place in the initial list, or "n" and a number if new."""

    template = "sheets/rows.html"
    compact = False

    @property
    def most(self) -> int:
        return controls.most_rows(self.spec)

    def prepare(self) -> None:
        initial = {str(place): entry for place, entry in enumerate(self.entries())}
        data = self.source.data
        keys = initial if data is None else dict.fromkeys(filter(_ROW_KEY.fullmatch, data.getlist(self.name)))
        self.count = len(keys)
        # Some slack, so that a few rows too many are shown back and not lost.
        self.rows = {key: self.row(self.source, key, initial.get(key)) for key in list(keys)[: 2 * self.most]}

    def entries(self) -> list[Any]:
        return list(self.value or ())

    def row(self, source: Source, key: str, initial: Any) -> Group:
        return Group(source, Spec(key, "", self.spec.type.item_type), f"{self.name}-{key}", initial)

    @property
    def placeholder(self) -> str:
        """What the browser replaces by a new key. It differs at each depth, as rows may hold rows."""
        return f"__{self.name.count('-')}__"

    @property
    def blank(self) -> Group:
        return self.row(replace(self.source, data=None), self.placeholder, NODEFAULT)

    def read(self, data: QueryDict) -> Any:
        controls.check_length(self.count, self.most)
        return [row.value for row in self.rows.values()]

    def faults(self) -> Iterator[Part]:
        yield from super().faults()
        for row in self.rows.values():
            yield from row.faults()


class Pairs(Rows):
    compact = True

    def entries(self) -> list[Any]:
        return list((self.value or {}).items())

    def row(self, source: Source, key: str, initial: Any) -> Group:
        return Pair(
            source, Spec(key, "", self.spec.type, choices=self.spec.choices), f"{self.name}-{key}", initial
        )

    def read(self, data: QueryDict) -> Any:
        pairs = {}
        for row, pair in zip(self.rows.values(), super().read(data), strict=True):
            if pair and pair[0] in pairs:
                row.parts["name"].error = _("“%(name)s” is already in this list.") % {"name": pair[0]}
            elif pair:
                pairs[pair[0]] = pair[1]
        return pairs


_PARTS: dict[type, type[Part]] = {
    inspect.IntType: controls.NumberBox,
    inspect.FloatType: controls.NumberBox,
    inspect.StrType: controls.Box,
    inspect.BoolType: controls.Tick,
    inspect.LiteralType: controls.Choice,
    inspect.StructType: Group,
    inspect.DictType: Pairs,
}
_LISTS: dict[type, type[Part]] = {
    inspect.StrType: controls.Lines,
    inspect.LiteralType: controls.Choices,
    inspect.StructType: Rows,
}


def part_for(source: Source, spec: Spec, name: str, initial: Any) -> Part:
    kind: type[Part]
    if spec.notation:
        kind = controls.NotationBox
    elif spec.names_abilities:
        kind = controls.Abilities
    elif isinstance(spec.type, inspect.CollectionType):
        kind = _LISTS[type(spec.type.item_type)]
    elif isinstance(spec.type, inspect.BoolType) and spec.optional:
        kind = controls.YesOrNo
    else:
        kind = _PARTS[type(spec.type)]
    return kind(source, spec, name, initial)


def _by_rank(parts: list[Part]) -> list[list[Part]]:
    ranks = sorted({part.rank for part in parts})
    return [[part for part in parts if part.rank == rank] for rank in ranks]
