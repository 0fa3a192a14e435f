"""The health check, and the error pages that need more than a template."""

import sys

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.core.exceptions import DisallowedHost
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tabletop import database, outages, themes


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        # A real table, so that a database that was never migrated fails too.
        Session.objects.exists()
    except DatabaseError:
        database.drop_dead_connections()
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return bare_page(request, "unknown_host.html", status=400)
    return render(request, "400.html", status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if not outages.is_outage(error):
        return bare_page(request, "500.html", status=500)
    database.drop_dead_connections()
    advice = outages.advice(full_disk=outages.is_full_disk(error))
    if "HX-Request" in request.headers:
        return HttpResponse(advice, status=503, content_type="text/plain; charset=utf-8")
    return bare_page(request, "503.html", status=503, advice=advice)


def bare_page(request: HttpRequest, template: str, status: int, **context: str) -> HttpResponse:
    """A page that reads neither the session nor the database, as they may be what failed."""
    stranger = {"user": AnonymousUser(), "messages": [], "csrf_token": "", **themes.context(request)}
    return HttpResponse(render_to_string(template, stranger | context), status=status)
