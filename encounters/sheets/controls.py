"""The single controls of a generated form. Each reads its own value, or says what is wrong with it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import NODEFAULT, inspect

from encounters.sheets.abilities import AbilityNames
from encounters.sheets.parsing import Mistake, read_number, read_words, write_number
from encounters.sheets.specs import Spec
from encounters.text.translator import Translator
from rules.engine.values.text import Refusal

MAX_ROWS = 100
_MAX_VISIBLE_LINES = 14


@dataclass(frozen=True)
class Source:
    """What the parts of one form share. With no `data`, they show their initial values."""

    translator: Translator
    data: QueryDict | None
    abilities: AbilityNames


class Part(ABC):
    template: str
    rank = 2
    """Boxes come first, then ticks, then whatever takes a whole line."""

    def __init__(self, source: Source, spec: Spec, name: str, initial: Any) -> None:
        self.source, self.spec, self.name = source, spec, name
        self.say = source.translator.say
        self.title, self.hint = self.say(spec.title), self.say(spec.hint)
        self.value = None if initial is NODEFAULT else initial
        self.error = ""
        self.prepare()
        if source.data is not None:
            try:
                self.value = self.read(source.data)
            except Mistake as mistake:
                self.error = str(mistake)
            except Refusal as refusal:
                self.refuse(refusal)

    @abstractmethod
    def prepare(self) -> None:
        """Work out what to show. `value` is still the initial one."""

    @abstractmethod
    def read(self, data: QueryDict) -> Any: ...

    def refuse(self, refusal: Refusal) -> None:
        self.error = self.say(refusal.reason)

    def faults(self) -> Iterator["Part"]:
        if self.error:
            yield self

    @property
    def faulty(self) -> bool:
        return any(self.faults())


class Box(Part):
    """A value that is typed. Left empty, it takes its default, which the placeholder shows."""

    template = "sheets/box.html"
    rank = 0
    wide = True

    def prepare(self) -> None:
        if self.source.data is not None:
            # PostgreSQL cannot store a null character.
            self.text = str(self.source.data.get(self.name, "")).replace("\0", "")
        else:
            self.text = "" if self.value is None else self.write(self.value)

    def read(self, data: QueryDict) -> Any:
        if text := self.text.strip():
            return self.parse(text)
        if self.spec.optional:
            return None
        if self.spec.default is NODEFAULT:
            raise Mistake(_("This cannot be empty."))
        return self.spec.default

    @property
    def placeholder(self) -> str:
        return "" if self.spec.optional or self.spec.default is NODEFAULT else self.write(self.spec.default)

    def write(self, value: Any) -> str:
        return str(value)

    def parse(self, text: str) -> Any:
        return read_words(text, self.spec.type)


class NumberBox(Box):
    wide = False

    @property
    def keypad(self) -> bool:
        """A phone's keypad has no minus sign."""
        return self.spec.type.ge is not None and self.spec.type.ge >= 0

    def write(self, value: float) -> str:
        return write_number(value)

    def parse(self, text: str) -> float:
        return read_number(text, self.spec.type)


class NotationBox(Box):
    def prepare(self) -> None:
        assert self.spec.notation
        worded = self.spec.notation.worded
        self.notation = worded(self.say) if worded else self.spec.notation
        if self.notation.multiline:
            self.template, self.rank = "sheets/lines.html", 2
        super().prepare()

    def write(self, value: Any) -> str:
        return self.notation.write(value)

    def parse(self, text: str) -> Any:
        return self.notation.read(text.replace("\r\n", "\n"))


class Lines(Box):
    """A list of words, one on each line."""

    template = "sheets/lines.html"
    rank = 2

    def prepare(self) -> None:
        self.hint = self.hint or _("One on each line")
        super().prepare()

    def write(self, value: list[str]) -> str:
        return "\n".join(value)

    def read(self, data: QueryDict) -> list[str]:
        lines = [line.strip() for line in self.text.splitlines() if line.strip()]
        check_length(len(lines))
        return [read_words(line, self.spec.type.item_type) for line in lines]


class Abilities(Lines):
    """Shown in the reader's language, and read in any. The sheet's own list has a search box."""

    def prepare(self) -> None:
        self.names, self.translator = self.source.abilities, self.source.translator
        self.as_stored = {self.write([each]): each for each in self.value or ()}
        if not self.spec.folded:
            self.template = "sheets/abilities.html"
            self.hint = self.hint or _("One on each line. One taken twice ends with (2).")
        super().prepare()

    def write(self, value: list[str]) -> str:
        return "\n".join(self.names.shown(each, self.translator) for each in value)

    def read(self, data: QueryDict) -> list[str]:
        return [self.as_stored.get(line) or self.names.stored(line) for line in super().read(data)]

    @property
    def lines(self) -> list[str]:
        return [line.strip() for line in self.text.splitlines() if line.strip()][:MAX_ROWS]

    @property
    def rows(self) -> int:
        return min(len(self.lines) + 2, _MAX_VISIBLE_LINES)

    @property
    def suggestions(self) -> Iterator[tuple[str, str]]:
        return self.names.suggestions(self.translator)

    @property
    def reminders(self) -> list[str]:
        return [line for line in self.lines if not self.names.ability(line)]

    @property
    def rules(self) -> list[tuple[str, str]]:
        return [
            (line, self.say(ability.text)) for line in self.lines if (ability := self.names.ability(line))
        ]


class Tick(Part):
    template = "sheets/tick.html"
    rank = 1

    def prepare(self) -> None:
        self.value = bool(self.value)

    def read(self, data: QueryDict) -> bool:
        return self.name in data


class Choice(Part):
    template = "sheets/choice.html"
    rank = 0

    def prepare(self) -> None:
        self.choices = {key: (value, self.say(label)) for key, (value, label) in self.offered().items()}

    def offered(self) -> dict[str, tuple[Any, Any]]:
        return {"": (None, "—"), **self.spec.options} if self.spec.optional else self.spec.options

    @property
    def options(self) -> list[tuple[str, str, bool]]:
        return [(key, label, self.holds(value)) for key, (value, label) in self.choices.items()]

    def holds(self, value: Any) -> bool:
        return bool(value == self.value)

    def read(self, data: QueryDict) -> Any:
        return self.chosen(str(data.get(self.name, "")))

    def chosen(self, key: str) -> Any:
        if key not in self.choices:
            raise Mistake(_("Choose among those offered."))
        return self.choices[key][0]


class YesOrNo(Choice):
    """A `bool | None`, for which a tick has too few states."""

    def offered(self) -> dict[str, tuple[Any, Any]]:
        return {"": (None, "—"), "yes": (True, _("Yes")), "no": (False, _("No"))}


class Choices(Choice):
    template = "sheets/choices.html"
    rank = 2

    def offered(self) -> dict[str, tuple[Any, Any]]:
        return self.spec.options

    def holds(self, value: Any) -> bool:
        return value in (self.value or ())

    def read(self, data: QueryDict) -> list[Any]:
        ticked = [self.chosen(key) for key in dict.fromkeys(data.getlist(self.name))]
        # Those that were there keep their order, so that an untouched form changes nothing.
        kept = [value for value in self.value or () if value in ticked]
        return kept + [value for value in ticked if value not in kept]


def most_rows(spec: Spec) -> int:
    """A list of records may state a limit of its own."""
    stated = getattr(spec.type, "max_length", None) if isinstance(spec.type, inspect.ListType) else None
    return stated or MAX_ROWS


def check_length(count: int, most: int = MAX_ROWS) -> None:
    if count > most:
        raise Mistake(_("At most %(most)s entries; this has %(n)s.") % {"most": most, "n": count})
