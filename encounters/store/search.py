"""Lists of characters that may be too long to show, as after importing a whole bestiary."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import QueryDict

from encounters.models import Character
from rules.engine.values.words import fold

MAX_LISTED = 100
FEWEST_TO_SEARCH = 12


@dataclass(frozen=True)
class Shortlist:
    characters: list[Character]
    total: int
    left_out: int
    """How many more match."""
    none_match: bool

    @property
    def is_searchable(self) -> bool:
        return self.total >= FEWEST_TO_SEARCH


def shortlist(
    characters: QuerySet[Character],
    query: QueryDict,
    is_picked: Callable[[Character], object] = lambda _character: False,
) -> Shortlist:
    """Those whose name has every word sought. The picked stay too, so that a search drops no count."""
    words = fold(query.get("find", "")).split()
    everyone = list(characters.only("campaign", "uid", "name").prefetch_related(None).select_related(None))
    found = [each for each in everyone if all(word in fold(each.name) for word in words)]
    shown = {each.pk for each in (*found[:MAX_LISTED], *filter(is_picked, everyone))}
    return Shortlist(
        list(characters.filter(pk__in=shown)),
        total=len(everyone),
        left_out=sum(each.pk not in shown for each in found),
        none_match=bool(words) and not found,
    )
