"""A request can outlast what it works on: a fight may be deleted while its map is still being decoded."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, InterfaceError, OperationalError
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponseBase

from encounters.models import Batch, Campaign, Candidate, Character, Encounter, Seat

POSTGRESQL_FOREIGN_KEY_VIOLATION = "23503"

_NAMED_IN_ADDRESSES: dict[str, tuple[type[Model], str]] = {
    "campaign_id": (Campaign, "pk"),
    "encounter_id": (Encounter, "pk"),
    "character_id": (Character, "pk"),
    "seat_id": (Seat, "pk"),
    "uid": (Batch, "uid"),
    "candidate_id": (Candidate, "pk"),
}


class DeletedMeanwhileMiddleware:
    """Answers 404, as it would have a moment later, when a view fails because its subject has gone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        # In an outage, asking the database again would only double the wait.
        is_settled = isinstance(error, Http404 | PermissionDenied | OperationalError | InterfaceError)
        if not is_settled and (_lost_its_parent(error) or _names_a_missing_row(request)):
            raise Http404 from error


def _lost_its_parent(error: Exception) -> bool:
    return isinstance(error, IntegrityError) and (
        getattr(error.__cause__, "sqlite_errorname", None) == "SQLITE_CONSTRAINT_FOREIGNKEY"
        or getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_FOREIGN_KEY_VIOLATION
    )


def _names_a_missing_row(request: HttpRequest) -> bool:
    named = request.resolver_match.kwargs if request.resolver_match else {}
    being_erased = Encounter.objects.exclude(campaign__erase_at=None)
    if "encounter_id" in named and being_erased.filter(pk=named["encounter_id"]).exists():
        return True
    return any(
        not model._default_manager.filter(**{field: named[name]}).exists()
        for name, (model, field) in _NAMED_IN_ADDRESSES.items()
        if name in named
    )
