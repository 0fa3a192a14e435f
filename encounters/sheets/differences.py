"""What has changed between two versions of a record, in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from msgspec import Struct

from encounters.sheets.abilities import AbilityNames
from encounters.sheets.merging import by_name
from encounters.sheets.outline import details, in_words
from encounters.sheets.specs import Spec, specs_of
from encounters.text.translator import Translator


@dataclass(frozen=True)
class Difference:
    """With no `before` it is added, and with no `after` removed."""

    title: str
    before: str
    after: str


def differences(translator: Translator, before: Struct, after: Struct, *above: str) -> Iterator[Difference]:
    for spec in specs_of(type(after)):
        was, now = getattr(before, spec.name), getattr(after, spec.name)
        if was == now:
            continue
        titles = (*above, translator.say(spec.title))
        if spec.notation or not isinstance(was, Struct | dict | list) or now is None:
            yield _changed(translator, spec, titles, was, now)
        elif isinstance(was, Struct):
            yield from differences(translator, was, now, *titles)
        elif isinstance(was, dict):
            for name in (name for name in was | now if was.get(name) != now.get(name)):
                title = translator.say((spec.choices or {}).get(name, name))
                yield _changed(translator, spec, (*titles, title), was.get(name), now.get(name))
        else:
            found = list(_entries(translator, spec, titles, was, now))
            yield from found or [Difference(" · ".join(titles), "", _("In another order"))]


def _changed(translator: Translator, spec: Spec, titles: tuple[str, ...], *values: Any) -> Difference:
    words = (each is not None and in_words(translator, spec, each) for each in values)
    return Difference(" · ".join(titles), *(each or "—" for each in words))


def _entries(
    translator: Translator, spec: Spec, titles: tuple[str, ...], before: list[Any], after: list[Any]
) -> Iterator[Difference]:
    """An entry with a name is the same one changed. Any other is added or removed."""
    title = " · ".join(titles)
    if all(hasattr(each, "name") for each in before + after):
        was, now = by_name(before), by_name(after)
        for key in was | now:
            if key in was and key in now:
                yield from differences(translator, was[key], now[key], *titles, key[0])
            else:
                entry = was.get(key) or now[key]
                words = " · ".join(filter(None, [entry.name, details(translator, entry)]))
                yield Difference(title, words if key in was else "", words if key in now else "")
        return
    old, new = (Counter(_entry(translator, spec, each) for each in side) for side in (before, after))
    yield from (Difference(title, each, "") for each in (old - new).elements())
    yield from (Difference(title, "", each) for each in (new - old).elements())


def _entry(translator: Translator, spec: Spec, entry: Any) -> str:
    if spec.names_abilities and translator.game:
        return AbilityNames(translator.game).shown(entry, translator)
    return in_words(translator, spec, entry) or "—"
