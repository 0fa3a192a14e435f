import pytest
from django.db import connection

from encounters.simulations.runner import Runner


@pytest.fixture
def runners(monkeypatch):
    """The runners that the pages have started. Each waits until the test calls its `run`."""
    started = []

    def hold(runner):
        started.append(runner)

    monkeypatch.setattr(Runner, "start", hold)
    # They then share the test's connection, and its transaction.
    monkeypatch.setattr(connection, "close", lambda: None)
    return started
