"""What a record's annotations say about each of its fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, inspect

from rules.engine.values.schema import Notation
from rules.engine.values.text import Label, Text


@dataclass(frozen=True)
class Spec:
    name: str
    title: Label
    type: Any
    """One of `msgspec.inspect`'s types, without its `| None`."""
    default: Any = NODEFAULT
    optional: bool = False
    hint: Text | None = None
    choices: Mapping[str, Text] | None = None
    notation: Notation | None = None
    folded: bool = False
    names_abilities: bool = False
    after: str = ""

    @property
    def options(self) -> dict[str, tuple[Any, Label]]:
        """A `Literal`'s values, in a list or a table too, with their labels, in the order of `choices`."""
        literal = getattr(self.type, "item_type", getattr(self.type, "key_type", self.type))
        values = {str(value): value for value in literal.values}
        labels = self.choices or {}
        return {key: (values[key], labels.get(key, key)) for key in (*labels, *values) if key in values}


@cache
def specs_of(shape: type[Struct]) -> tuple[Spec, ...]:
    """The labelled fields, the name first."""
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    specs: list[Spec] = []
    for spec in filter(None, map(_spec, info.fields)):
        specs.insert([each.name for each in specs].index(spec.after) + 1 if spec.after else len(specs), spec)
    return tuple(sorted(specs, key=lambda spec: spec.name != "name"))


def _spec(field: inspect.Field) -> Spec | None:
    notes = field.type
    if not isinstance(notes, inspect.Metadata) or "title" not in (notes.extra_json_schema or {}):
        return None
    types = notes.type.types if isinstance(notes.type, inspect.UnionType) else (notes.type,)
    (kind,) = (each for each in types if not isinstance(each, inspect.NoneType))
    return Spec(
        field.name,
        Text((notes.extra_json_schema or {})["title"]),
        kind,
        field.default if field.default_factory is NODEFAULT else field.default_factory(),
        optional=len(types) > 1,
        **(notes.extra or {}),
    )
