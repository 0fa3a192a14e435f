"""A submitted form, as the JSON answer that it stands for."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict

from encounters.screens.forms import naming
from encounters.screens.forms.widgets import Widget, WidgetBuilder
from encounters.text import typed
from encounters.visibility.lens import Lens
from rules.engine.board.routes import MAX_WAYPOINTS
from rules.engine.state.layout import OFF_THE_MAP
from rules.engine.values import fields
from rules.engine.values.fields import Field, Json, Option
from rules.engine.values.geometry import Cell
from rules.engine.values.text import Objection, Refusal, _

_CELL = re.compile(r"([0-9]{1,4}),([0-9]{1,4})")


def cells(data: QueryDict, name: str, most: int = MAX_WAYPOINTS) -> list[Cell]:
    """Written as "3,4 5,4"."""
    found = [_CELL.fullmatch(word) for word in str(data.get(name, "")).split()]
    if len(found) > most:
        raise Refusal(_("Pick at most {most} places on the map.", most=most), name)
    if not all(found):
        raise Refusal(OFF_THE_MAP, name)
    return [(int(cell[1]), int(cell[2])) for cell in found if cell]


@dataclass(frozen=True)
class Reader:
    lens: Lens
    data: QueryDict
    sources: list[dict[str, tuple[Field, str]]] = dataclasses.field(default_factory=lambda: [{}])
    """For each action read, the field and the input that each of its keys came from."""

    def read(self, field: Field, path: str = naming.ROOT) -> Json:
        if field.gm and not self.lens.gm:
            return self._refuse_if_given(path)
        match field:
            case fields.Tiles():
                return self._tiles(field, path)
            case fields.Targets():
                return self._targets(field, path)
            case fields.Chips():
                return [self._option(field.options, token, path).value for token in self.data.getlist(path)]
            case fields.Counts():
                return self._counts(field, path)
            case fields.Spots():
                return cells(self.data, path, 1 if field.point else MAX_WAYPOINTS) or None
            case fields.Stepper():
                value = (typed.number if field.decimal else typed.integer)(
                    self.data, path, field.low, field.high
                )
                return field.initial if value is None else value
            case fields.Words():
                return typed.words(self.data, path, field.longest) or None
            case fields.Group():
                return self._table(field.fields, path)
            case fields.Actions():
                return self._actions(field, path)
        return bool(self.data.get(path))

    def _actions(self, field: fields.Actions, path: str) -> list[Json]:
        actions, reader = [], self._completed(field.slots, path)
        for place, slot in enumerate(field.slots):
            if (action := reader.read(slot, naming.member_path(path, place, slot))) is not None:
                actions.append(action)
                self.sources.append({})
        return actions

    def _refuse_if_given(self, path: str) -> None:
        if self._holds(path):
            raise Refusal(_("That is for the GM to decide."))

    def _table(self, members: Sequence[Field], path: str) -> dict[str, Json]:
        table, reader = dict[str, Json](), self._completed(members, path)
        for place, member in enumerate(members):
            inner = naming.member_path(path, place, member)
            if member.gm or naming.is_offered(self.lens, member):
                # A field that is not offered against the chosen target is disabled, and so not sent.
                value = reader.read(member, inner) if member.against is None or reader._holds(inner) else None
                self.sources[-1][member.name] = member, inner
                if value is not None:
                    table |= {member.name: value} if member.name else value
        return table

    def _completed(self, members: Sequence[Field], path: str) -> "Reader":
        """With what a deferred part would have sent, had the page fetched it."""
        untouched = self.data.getlist(naming.UNTOUCHED)
        if path not in untouched and path + naming.FOLD not in untouched:
            return self
        group = WidgetBuilder(self.lens, lambda _who: "").untouched(members, path)
        # A fold's fields that depend on the target stay out, since the target may have changed beside them.
        sent = (
            group.submitted()
            if path in untouched
            else Widget("group", path, shown=group.folded).submitted([""])
        )
        data = self.data.copy()
        for name, value in sent:
            data.appendlist(name, value)
        return dataclasses.replace(self, data=data)

    def _holds(self, path: str) -> bool:
        return any(name == path or name.startswith(f"{path}-") for name in self.data)

    def _tiles(self, field: fields.Tiles, path: str) -> Json:
        token = str(self.data.get(path, ""))
        if not token and not field.options:
            return None
        option = self._option(field.options, token, path)
        return option.value | self._table(option.fields, f"{path}-{token}") if option.fields else option.value

    def _option(self, options: Sequence[Option], token: str, path: str) -> Option:
        for option in naming.visible_options(self.lens, options):
            if naming.token(option) == token:
                if option.barred and not self.lens.gm:
                    raise Objection(option.barred, path)
                return option
        raise Refusal(_("Pick one of these."), path)

    def _targets(self, field: fields.Targets, path: str) -> Json:
        chosen = list(dict.fromkeys(filter(None, self.data.getlist(path))))
        # The same words for a hidden fighter as for one that never was.
        if not set(chosen) <= set(naming.visible_targets(self.lens, field)) or not (chosen or field.optional):
            raise Refusal(_("Pick a target that is still in the fight."), path)
        return chosen if field.many else next(iter(chosen), None)

    def _counts(self, field: fields.Counts, path: str) -> list[Json]:
        return [
            option.value
            for option in naming.visible_options(self.lens, field.options)
            for _dose in range(typed.integer(self.data, f"{path}-{naming.token(option)}", 0, field.most) or 0)
        ]
