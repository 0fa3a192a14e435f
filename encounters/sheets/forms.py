"""A form for any record of the rules: a sheet, a start, a status or a game's options."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from msgspec import Struct, inspect

from encounters.sheets.abilities import AbilityNames
from encounters.sheets.controls import Source
from encounters.sheets.groups import Group
from encounters.sheets.specs import Spec
from encounters.text.translator import Translator
from rules.engine.abilities.definitions import Ability
from rules.engine.game import AnyGame

_type_info = cache(inspect.type_info)


class RecordForm:
    """Renders as its fields, with no `<form>` tag. The page needs css/sheets.css and js/sheets.js."""

    def __init__(
        self,
        game: AnyGame,
        shape: type[Struct],
        initial: Struct | None = None,
        data: QueryDict | None = None,
        prefix: str = "sheet",
        library: Sequence[Ability] = (),
    ) -> None:
        source = Source(Translator(game, get_language() or "en"), data, AbilityNames(game, library))
        self._root = Group(source, Spec(prefix, "", _type_info(shape)), prefix, initial)
        self.is_bound = data is not None

    def is_valid(self) -> bool:
        return self.is_bound and not self._root.faulty

    @property
    def record(self) -> Any:
        """What a valid form holds. Fields with no label keep their initial value."""
        return self._root.value

    @property
    def errors(self) -> dict[str, str]:
        """Each message, by the name of the control that it is about."""
        return {part.name: part.error for part in self._root.faults()}

    def first_error(self) -> tuple[str, str]:
        return next(iter(self.errors.items()))

    def first_mistake(self) -> str:
        """The first message with its field's title, to show away from that field."""
        part = next(self._root.faults())
        return " — ".join(filter(None, [part.title, part.error]))

    def __bool__(self) -> bool:
        """Whether there is anything to fill in."""
        return bool(self._root.parts)

    def __str__(self) -> SafeString:
        return SafeString(render_to_string("sheets/form.html", {"part": self._root}))

    def __html__(self) -> SafeString:
        return self.__str__()
