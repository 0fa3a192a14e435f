"""Which fields of a long form are left out of a push. The page fetches them as they are unfolded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from rules.engine.values import fields
from rules.engine.values.fields import Field, LazyFields

# In inputs, each of some 300 bytes.
LONG_FORM = 40
WORTH_DEFERRING = 3


@dataclass
class Abridgement:
    wanted: str = ""
    """The name of a deferred part that a page is now asking for."""
    needed: set[str] = field(default_factory=set)
    """A tap on the map fills in the form's first target or path, whichever action is chosen."""

    def defers(self, members: Sequence[Field], *paths: str) -> bool:
        """`paths` are the names under which the members would be drawn."""
        if any(f"{self.wanted}-".startswith(f"{path}-") for path in paths):
            return False
        if isinstance(members, LazyFields):
            return True
        is_needed = self.needed and any(_role(each) in self.needed for each in _within(members))
        return not is_needed and _reaches(members, WORTH_DEFERRING)

    def note_drawn(self, drawn: Field) -> None:
        self.needed.discard(_role(drawn))


def abridgement_of(form: Field, *, mapped: bool, wanted: str = "") -> Abridgement | None:
    """A short form needs none."""
    needed = {"target", "path"} if mapped else {"target"}
    return Abridgement(wanted, needed) if _reaches([form], LONG_FORM) else None


def _role(member: Field | None) -> str:
    if isinstance(member, fields.Targets) and not member.many:
        return "target"
    return "path" if isinstance(member, fields.Spots) and not member.point else ""


def _reaches(members: Sequence[Field], inputs: int) -> bool:
    return any(total >= inputs for total in accumulate(map(_inputs, _within(members))))


def _inputs(member: Field | None) -> int:
    match member:
        case None:
            return LONG_FORM
        case fields.Tiles() | fields.Chips() | fields.Counts():
            return len(member.options)
        case fields.Targets():
            return len(member.fighters)
    return not isinstance(member, fields.Group | fields.Actions)


def _within(members: Sequence[Field]) -> Iterator[Field | None]:
    """Each field at any depth, and `None` for those that have not been made."""
    if isinstance(members, LazyFields):
        yield None
        return
    for member in members:
        yield member
        if isinstance(member, fields.Tiles):
            for option in member.options:
                yield from _within(option.fields) if option.fields else ()
        elif isinstance(member, fields.Group | fields.Actions):
            yield from _within(member.fields if isinstance(member, fields.Group) else member.slots)
