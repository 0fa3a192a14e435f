import gc
import os
import threading

import pytest
from django.core.cache import cache
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.template.backends.jinja2 import Template
from django.test.signals import template_rendered
from django.utils import translation
from hypothesis.internal.conjecture import providers

from encounters.web import throttle
from tabletop.cli import ALLOCATIONS_BETWEEN_COLLECTIONS
from tests.support.servers import Riposte, running_postgres, running_redis
from tooling.compilation import compile_if_stale

gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
# Before any test module is imported, since Django reads the compiled catalogue only once.
compile_if_stale()
# Hypothesis mixes in the constants of whichever modules are loaded, so a seed would not fix its examples.
providers.is_local_module_file = lambda _path: False


@receiver(connection_created)
def spare_the_disk(connection, **_details):
    """The test database need not survive a power cut. Any other is opened as the server opens it."""
    if connection.settings_dict["NAME"] == connection.settings_dict["TEST"]["NAME"]:
        connection.connection.executescript("PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY")


@receiver(connection_created)
def refuse_queries_while_rendering(**_details):
    """A push is rendered before its command is committed, in a thread that could not see what it wrote."""
    assert not threading.current_thread().name.startswith("render")


def pytest_collection_finish():
    """As the server does: what is loaded by now lives for ever, and need not be searched for garbage."""
    gc.freeze()


def pytest_sessionfinish(session):
    """In CI everything is installed, so a skipped test is one that has silently stopped running."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which CI does not allow.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def response_context(monkeypatch):
    """Django's test client fills `response.context` from a signal that only Django's own templates send."""
    render = Template.render

    def signalling(template, context=None, request=None):
        context = {} if context is None else context
        if request is not None:
            template_rendered.send(sender=template, template=template.template, context=context)
        return render(template, context, request)

    monkeypatch.setattr(Template, "render", signalling)


@pytest.fixture(autouse=True)
def empty_caches():
    cache.clear()
    throttle.limiter.cache_clear()


@pytest.fixture
def start_server(tmp_path_factory):
    """Start a real `riposte serve` on fresh data. Keyword arguments go to `Riposte`."""
    servers = []

    def start(**options):
        options.setdefault("data", tmp_path_factory.mktemp("data"))
        servers.append(Riposte(**options))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def redis_url():
    with running_redis() as url:
        yield url


@pytest.fixture
def postgres_url():
    with running_postgres() as url:
        yield url


@pytest.fixture(autouse=True)
def in_english():
    """A request in French leaves its language active in the thread."""
    yield
    translation.deactivate()
