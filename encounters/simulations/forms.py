from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from encounters.models import Simulation
from encounters.simulations.lineup import Group
from rules.engine.state.fight import MAX_FIGHTERS
from rules.engine.state.fighter import PARTY

SIZES = (200, 1000, 5000, 20_000)
USUAL_SIZE = 1000


class LineupForm(forms.Form):
    fights = forms.TypedChoiceField(label=gettext_lazy("Fights to play"), coerce=int)

    def __init__(self, groups: list[Group], data: QueryDict | None, last: Simulation | None) -> None:
        """It starts from the `last` run, so that one number at a time can be changed."""
        super().__init__(data, initial={"fights": last.fights if last else USUAL_SIZE}, label_suffix="")
        self.groups = groups
        size: Any = self.fields["fights"]
        size.choices = [(each, number_format(each, force_grouping=True)) for each in SIZES]
        tried = {key: number for key, _name, number in last.lineup} if last else {}
        for group in groups:
            self.fields[group.key] = forms.IntegerField(
                label=_("{name}, with the party").format(name=group.name)
                if group.side == PARTY
                else group.name,
                min_value=0,
                max_value=MAX_FIGHTERS,
                required=False,
                initial=tried.get(group.key, 0) if last else len(group.members),
            )

    def rows(self) -> list[tuple[forms.BoundField, int]]:
        return [(self[group.key], len(group.members)) for group in self.groups]

    def numbers(self) -> dict[str, int]:
        """An emptied field means none. A group that the page did not know of stays as it is."""
        return {
            group.key: (self.cleaned_data[group.key] or 0) if group.key in self.data else len(group.members)
            for group in self.groups
        }
