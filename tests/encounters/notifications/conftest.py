import pytest
from django.utils import timezone

from encounters.models import Notice
from encounters.notifications import outbound, sender
from tests.support.stand_in import ToLoopback, standing_in


@pytest.fixture
def service(monkeypatch):
    with standing_in() as service:
        monkeypatch.setattr(outbound.Session, "get_adapter", lambda _session, url: ToLoopback(service.port))
        yield service


@pytest.fixture
def send_all(service):
    """One look of the sender, as if every delay had passed."""

    def send_all():
        Notice.objects.exclude(due_at=None).update(due_at=timezone.now())
        for notice in sender.due():
            if sender.take(notice):
                sender.send(notice)

    return send_all
