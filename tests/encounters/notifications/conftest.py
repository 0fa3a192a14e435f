"""A stand-in, on loopback, for the push services and for Discord. No request leaves the machine."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.utils import timezone
from requests.adapters import HTTPAdapter

from encounters.models import Notice
from encounters.notifications import outbound, sender


@pytest.fixture
def service(monkeypatch):
    """Keeps what it `got`, and gives the status and headers in `answers` before it goes back to 201."""
    service = SimpleNamespace(got=[], answers=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            status, headers = service.answers.pop(0) if service.answers else (201, {})
            service.got.append(
                SimpleNamespace(path=self.path, headers=self.headers, body=body, status=status)
            )
            self.send_response(status)
            for name, value in {**headers, "Content-Length": "0"}.items():
                self.send_header(name, value)
            self.end_headers()

        def log_message(self, *_arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:

        class ToLoopback(HTTPAdapter):
            def send(self, request, **options):
                request.url = f"http://127.0.0.1:{server.server_port}{urlsplit(request.url).path}"
                return super().send(request, **options | {"proxies": {}})

        monkeypatch.setattr(outbound.Session, "get_adapter", lambda _session, url: ToLoopback())
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield service
        server.shutdown()


@pytest.fixture
def send_all(service):
    """One look of the sender, as if every delay had passed."""

    def send_all():
        Notice.objects.exclude(due_at=None).update(due_at=timezone.now())
        for notice in sender.due():
            if sender.take(notice):
                sender.send(notice)

    return send_all
