"""Fields, filled in with an answer, as the widgets that one viewer is shown."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, starmap

from msgspec import Struct

from encounters.screens.forms import naming
from encounters.screens.forms.abridging import Abridgement
from encounters.visibility.lens import Lens, SeenFighter
from rules.engine.values import fields
from rules.engine.values.fields import Field, Json, LazyFields, Option
from rules.engine.values.text import Label

UNANSWERED = object()


class Pick(Struct):
    token: str
    label: Label
    checked: bool = False
    count: int = 0
    icon: str = ""
    hint: Label = ""
    cost: Label = ""
    barred: Label = ""
    blank: bool = False
    face: SeenFighter | None = None
    inner: "Widget | None" = None
    folded: bool = False
    """A target on the other side from those whom the action is meant for."""


class Widget(Struct):
    kind: str
    name: str
    label: Label = ""
    hint: Label = ""
    picks: list[Pick] = []
    value: str = ""
    limits: tuple[int, int, int] = (0, 0, 1)
    shown: list["Widget"] = []
    folded: list["Widget"] = []
    changed: bool = False
    """It holds something other than what it would at first, so its fold starts open."""
    sequence: bool = False
    """Each of its folded members shows only once the one before is filled."""
    against: str | None = None
    of: str = ""
    """The fighter whose spot on the map it holds."""

    @property
    def fold_label(self) -> Label:
        return self.folded[0].label if len(self.folded) == 1 or self.sequence else ""

    @property
    def unfolded(self) -> bool:
        return any(member.changed for member in self.folded)

    def submitted(self, targets: Collection[str] | None = None) -> Iterator[tuple[str, str]]:
        """What a browser would send for it, untouched. `targets` are those ticked beside it."""
        targets = set(self._ticked_targets()) if targets is None else targets
        if self.against is not None and not set(self.against.split()).issuperset(targets):
            return
        if self.kind == "deferred":
            yield naming.UNTOUCHED, self.name
        if self.value:
            yield self.name, self.value
        for pick in self.picks:
            if pick.count:
                yield f"{self.name}-{pick.token}", str(pick.count)
            elif pick.checked:
                yield self.name, pick.token
                yield from pick.inner.submitted() if pick.inner else ()
        for member in self.shown + self.folded:
            yield from member.submitted(targets)

    def part(self, name: str) -> "Widget | None":
        """The fields of one option, or of one fold."""
        if self.kind == "group" and name in {self.name, self.name + naming.FOLD}:
            return self if name == self.name else Widget("group", name, shown=self.folded)
        members = (*(pick.inner for pick in self.picks if pick.inner), *self.shown, *self.folded)
        return next(filter(None, (member.part(name) for member in members)), None)

    def _ticked_targets(self) -> Iterator[str]:
        for pick in self.picks:
            if pick.checked and pick.face:
                yield pick.token
            elif pick.checked and pick.inner:
                yield from pick.inner._ticked_targets()
        for member in self.shown + self.folded:
            yield from member._ticked_targets()


@dataclass(frozen=True)
class WidgetBuilder:
    lens: Lens
    health: Callable[[str], Label]
    abridgement: Abridgement | None = None

    def draw(self, field: Field, value: Json, path: str = naming.ROOT) -> Widget:
        widget = Widget("", path, self.lens.text(field.label), self.lens.text(field.hint))
        if field.against is not None and not self.lens.gm:
            widget.against = " ".join(filter(self.lens.sees, field.against))
        if self.abridgement:
            self.abridgement.note_drawn(field)
        given = value is not UNANSWERED and value is not None
        value = field.reword(value) if given and field.reword else value
        match field:
            case fields.Tiles():
                self._tiles(widget, field, value)
            case fields.Targets():
                self._targets(widget, field, value if given else [])
            case fields.Chips() | fields.Counts():
                self._several(widget, field, value if given else [])
            case fields.Spots():
                widget.kind, widget.of = "point" if field.point else "path", field.of.mention.id
                widget.value = " ".join(f"{x},{y}" for x, y in value) if given else ""
                widget.changed = bool(widget.value)
            case fields.Stepper():
                widget.kind, widget.limits = "stepper", (field.low, field.high, field.step)
                widget.value = str(value if given else field.initial).removesuffix(".0")
                widget.changed = given and value != field.initial
            case fields.Flag():
                widget.kind, widget.changed = "flag", given and bool(value)
                widget.value = "on" if widget.changed else ""
            case fields.Words():
                widget.kind, widget.limits = "words", (0, field.longest, 1)
                widget.value, widget.changed = value if given else "", given
            case fields.Group():
                self._members(widget, field.fields, _values(field.fields, value))
            case fields.Actions():
                widget.sequence = True
                self._members(widget, field.slots, _fill_slots(field.slots, value))
        return widget

    def untouched(self, members: Sequence[Field], path: str) -> Widget:
        return self._members(Widget("", path), members, [UNANSWERED] * len(members))

    def _members(self, widget: Widget, members: Sequence[Field], values: Sequence[Json]) -> Widget:
        widget.kind, folded = "group", dict[str, tuple[Field, Json]]()
        for place, (member, value) in enumerate(zip(members, values, strict=True)):
            if naming.is_offered(self.lens, member):
                path = naming.member_path(widget.name, place, member)
                if member.folded:
                    folded[path] = member, value
                else:
                    widget.shown.append(self.draw(member, value, path))
        if folded:
            widget.folded = self._fold(widget, folded)
        widget.changed = any(member.changed for member in widget.shown + widget.folded)
        return widget

    def _fold(self, group: Widget, folded: dict[str, tuple[Field, Json]]) -> list[Widget]:
        def drawn() -> list[Widget]:
            return [self.draw(member, value, path) for path, (member, value) in folded.items()]

        name, members = group.name + naming.FOLD, [member for member, _value in folded.values()]
        if not (self.abridgement and self.abridgement.defers(members, name, *folded)):
            return drawn()
        if not all(starmap(_is_blank, folded.values())) and any(each.changed for each in drawn()):
            return drawn()
        label = self.lens.text(members[0].label) if len(members) == 1 or group.sequence else ""
        return [Widget("deferred", name, label)]

    def _tiles(self, widget: Widget, field: fields.Tiles, value: Json) -> None:
        options = naming.offered_options(self.lens, field.options)
        first = next((option for option in options if not option.barred), options[0] if options else None)
        chosen = best_match(options, value) or first
        widget.kind, widget.changed = "chips" if field.compact else "tiles", chosen is not first
        for option in options:
            pick = self._pick(option, checked=option is chosen)
            if option.fields:
                pick.inner = inner = Widget("group", f"{widget.name}-{pick.token}")
                if (
                    not pick.checked
                    and self.abridgement
                    and self.abridgement.defers(option.fields, inner.name)
                ):
                    inner.shown = [Widget("deferred", inner.name)]
                else:
                    self._members(
                        inner, option.fields, _values(option.fields, value if pick.checked else None)
                    )
            widget.picks.append(pick)

    def _targets(self, widget: Widget, field: fields.Targets, value: Json) -> None:
        offered = naming.visible_targets(self.lens, field)
        chosen = [who for who in (value if isinstance(value, list) else [value]) if who in offered]
        widget.kind, widget.changed = "many_targets" if field.many else "target", bool(chosen)
        if not chosen and not field.optional:
            proposed = offered if field.proposed is None else (each.mention.id for each in field.proposed)
            chosen = list(islice(filter(self.lens.sees, proposed), 1))
        likely = [each.mention.id for each in field.proposed or () if each.mention.id in offered]
        offered = list(dict.fromkeys(likely + offered))
        if field.many:
            # The order in which they were named can matter to the rules, so the form keeps it.
            offered = list(dict.fromkeys(chosen + offered))
        for who in offered:
            face = self.lens.face(who)
            widget.picks.append(Pick(who, face.name, who in chosen, hint=self.health(who), face=face))
        if likely and not field.many:
            side = self.lens.identities[likely[0]].side
            for pick in widget.picks:
                pick.folded = not pick.checked and self.lens.identities[pick.token].side != side
        if field.optional and not field.many:
            widget.picks.append(Pick("", "", checked=not chosen))

    def _several(self, widget: Widget, field: fields.Chips | fields.Counts, chosen: list[Json]) -> None:
        widget.kind, widget.changed = "flags", bool(chosen)
        for option in naming.offered_options(self.lens, field.options):
            widget.picks.append(self._pick(option, checked=option.value in chosen))
            if isinstance(field, fields.Counts):
                widget.kind, widget.limits = "counts", (0, field.most, 1)
                widget.picks[-1].count = chosen.count(option.value)

    def _pick(self, option: Option, *, checked: bool) -> Pick:
        text = self.lens.text
        return Pick(
            naming.token(option),
            text(option.label),
            checked,
            icon=option.icon,
            hint=text(option.hint),
            cost=text(option.cost),
            barred=text(option.barred or ""),
            blank=option.value is None,
        )


def _is_blank(field: Field, value: Json) -> bool:
    """Whether it is sure to be drawn as it would be at first."""
    opens_on_nothing = isinstance(field, fields.Tiles) and field.options and field.options[0].value is None
    return value is UNANSWERED or (value is None and bool(opens_on_nothing))


def _values(members: Sequence[Field], table: Json) -> list[Json]:
    if not isinstance(table, dict):
        return [UNANSWERED] * len(members)
    return [table.get(member.name, UNANSWERED) if member.name else table for member in members]


def _fill_slots(slots: Sequence[fields.Tiles], actions: Json) -> list[Json]:
    """Each action goes in the first free slot that can hold it, after the action before it if one can."""
    if not isinstance(actions, list):
        return [UNANSWERED] * len(slots)
    values: list[Json] = [None] * len(slots)
    last = 0
    for action in actions:
        places = (*range(last, len(slots)), *range(last))
        free = (each for each in places if values[each] is None and best_match(slots[each].options, action))
        if (place := next(free, None)) is not None:
            values[place], last = action, place
    return values


def best_match(options: Sequence[Option], value: Json) -> Option | None:
    """The option that an answer came from, or that comes closest to saying all of it."""
    if not isinstance(value, dict):
        return next(
            (each for each in options if each.value == value and type(each.value) is type(value)), None
        )

    def fit(option: Option) -> tuple[int, int]:
        said = option.value.keys() | _names(option.fields)
        return sum(key in said for key in value if value[key]), -len(option.value.keys() - value.keys())

    # An option that only leads to others need not be opened if another says the answer itself.
    folders = [each for each in options if isinstance(each.fields, LazyFields) and not each.value]
    for candidates in ([each for each in options if not any(each is other for other in folders)], folders):
        if agreeing := [option for option in candidates if _agrees(option, value)]:
            return max(agreeing, key=fit) if len(agreeing) > 1 else agreeing[0]
    return None


def _agrees(option: Option, table: dict[str, Json]) -> bool:
    if not isinstance(option.value, dict) or any(
        table.get(key, own) != own for key, own in option.value.items()
    ):
        return False
    nested = [member for member in option.fields if isinstance(member, fields.Tiles) and not member.name]
    return all(any(each.value is None or _agrees(each, table) for each in tiles.options) for tiles in nested)


def _names(members: Sequence[Field]) -> set[str]:
    names = {member.name for member in members}
    for member in members:
        if not member.name and isinstance(member, fields.Group):
            names |= _names(member.fields)
        elif not member.name and isinstance(member, fields.Tiles):
            for option in member.options:
                names |= _names(option.fields) | set(option.value or ())
    return names
