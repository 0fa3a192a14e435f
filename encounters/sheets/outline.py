"""A record in words, for someone who may read it but not change it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from msgspec import Struct, inspect

from encounters.sheets.abilities import AbilityNames
from encounters.sheets.specs import Spec, specs_of
from encounters.text.translator import Translator
from rules.engine.abilities.definitions import Ability


@dataclass
class Outline:
    scores: list[tuple[str, str]] = field(default_factory=list)
    """Single values, with their titles."""
    lists: list[tuple[str, list[tuple[str, str]]]] = field(default_factory=list)
    """Under each title, the name and the details of each entry."""


def outline(translator: Translator, record: Struct, library: Sequence[Ability] = ()) -> Outline:
    found = Outline()
    for spec in specs_of(type(record)):
        value, title = getattr(record, spec.name), translator.say(spec.title)
        if value is None or value is False or (spec.folded and value == spec.default):
            continue
        if spec.names_abilities and translator.game:
            names = AbilityNames(translator.game, library)
            found.lists += [(title, [_ability(translator, names, each) for each in value])] if value else []
        elif spec.notation or not isinstance(value, Struct | dict | list | tuple):
            found.scores.append((title, in_words(translator, spec, value)))
        elif entries := [entry for entry in _entries(translator, spec, value) if any(entry)]:
            found.lists.append((title, entries))
    return found


def _ability(translator: Translator, names: AbilityNames, text: str) -> tuple[str, str]:
    ability = names.ability(text)
    return names.shown(text, translator), translator.say(ability.text) if ability else _(
        "A reminder: not played."
    )


def _entries(translator: Translator, spec: Spec, value: Any) -> list[tuple[str, str]]:
    if isinstance(value, dict):
        return [
            (translator.say((spec.choices or {}).get(name, name)), translator.say(amount))
            for name, amount in value.items()
        ]
    if isinstance(value, Struct):
        return [("", details(translator, value))]
    if isinstance(spec.type.item_type, inspect.StructType):
        return [(getattr(entry, "name", ""), details(translator, entry)) for entry in value]
    return [("", in_words(translator, spec, value))]


def details(translator: Translator, record: Struct) -> str:
    found = []
    for spec in specs_of(type(record)):
        value, title = getattr(record, spec.name), translator.say(spec.title)
        if spec.name == "name" or (value == spec.default and (spec.folded or not value)):
            continue
        words = in_words(translator, spec, value)
        if value is True:
            found.append(title)
        elif words:
            found.append(
                f"{title}\N{NBSP}{words}" if isinstance(value, int | float) else f"{title} ({words})"
            )
    return " · ".join(found)


def in_words(translator: Translator, spec: Spec, value: Any) -> str:
    if spec.notation:
        return spec.notation.write(value)
    if isinstance(value, Struct):
        return details(translator, value)
    if isinstance(value, dict):
        return ", ".join(f"{name} {amount}" for name, amount in _entries(translator, spec, value))
    if isinstance(value, list | tuple):
        return ", ".join(in_words(translator, spec, each) for each in value)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return translator.say((spec.choices or {}).get(str(value), value))
