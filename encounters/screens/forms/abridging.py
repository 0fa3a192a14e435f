"""Which fields of a long form are left out of a push. The page fetches them as they are unfolded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from encounters.screens.forms import naming
from encounters.visibility.lens import Lens
from rules.engine.values import fields
from rules.engine.values.fields import Field, LazyFields

# In inputs, each of some 300 bytes.
LONG_FORM = 40
WORTH_DEFERRING = 3


@dataclass
class Abridgement:
    lens: Lens
    """Only what the viewer is offered counts, or a form's length would tell of hidden targets."""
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
        is_needed = self.needed and any(_role(each) in self.needed for each in _within(self.lens, members))
        return not is_needed and _reaches(self.lens, members, WORTH_DEFERRING)

    def note_drawn(self, drawn: Field) -> None:
        self.needed.discard(_role(drawn))


def abridgement_of(lens: Lens, form: Field, *, mapped: bool, wanted: str = "") -> Abridgement | None:
    """A short form needs none."""
    needed = {"target", "path"} if mapped else {"target"}
    return Abridgement(lens, wanted, needed) if _reaches(lens, [form], LONG_FORM) else None


def _role(member: Field | None) -> str:
    if isinstance(member, fields.Targets) and not member.many:
        return "target"
    return "path" if isinstance(member, fields.Spots) and not member.point else ""


def _reaches(lens: Lens, members: Sequence[Field], inputs: int) -> bool:
    return any(
        total >= inputs for total in accumulate(_inputs(lens, each) for each in _within(lens, members))
    )


def _inputs(lens: Lens, member: Field | None) -> int:
    match member:
        case None:
            return LONG_FORM
        case fields.Tiles() | fields.Chips() | fields.Counts():
            return len(naming.offered_options(lens, member.options))
        case fields.Targets():
            return len(naming.visible_targets(lens, member))
    return not isinstance(member, fields.Group | fields.Actions)


def _within(lens: Lens, members: Sequence[Field]) -> Iterator[Field | None]:
    """Each offered field at any depth, and `None` for those that have not been made."""
    if isinstance(members, LazyFields):
        yield None
        return
    for member in members:
        if not naming.is_offered(lens, member):
            continue
        yield member
        if isinstance(member, fields.Tiles):
            for option in naming.offered_options(lens, member.options):
                yield from _within(lens, option.fields) if option.fields else ()
        elif isinstance(member, fields.Group | fields.Actions):
            yield from _within(lens, member.fields if isinstance(member, fields.Group) else member.slots)
